/* A chart's points with a board of their cells, on which the layer tells the grids apart; and the
 * state of local growth, in which a patch is a set of points with cells of its own. */
#pragma once

#include "core/frontier.h"
#include "lattice/board.h"
#include "points/frame.h"
#include "points/points.h"

/* A cell that has a point waiting for it. */
typedef struct {
    double cost;
    Cell cell;
} Offer;

typedef struct {
    uint32_t count;
    uint32_t looks, extras; /* cells that were searched, and the other points that lay in them */
} Patch;

typedef struct {
    const Chart *chart;
    KdTree tree; /* the chart's, with a search path of its own */
    Board board;
    Budget *budget;

    const Cell *given; /* by point: those with a layer are not checked; may be NULL */
    Patch *patches;
    uint32_t patch_count;
    uint32_t regrown; /* the points that rival seeds have been allowed */
    double clutter;   /* strays for each cell in and round the patches; 0 until all are grown */

    Frontier frontier;
    uint32_t examined; /* the trail up to here has had its empty neighbours predicted */
    Offer *offers;     /* a heap */
    size_t offer_count;
} Sheet;

/* In sheet.c. */
bool sheet_init(Sheet *sheet, const Chart *chart, Budget *budget, GError **error);
/* Takes over a board of the same chart, unless that is all zero. */
bool sheet_init_on(Sheet *sheet, const Chart *chart, Board *board, Budget *budget, GError **error);
void sheet_clear(Sheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

/* Takes all the points off the board. They keep their last cells. */
void sheet_empty(Sheet *sheet);

static inline Vector sheet_point(const Sheet *sheet, Vertex point)
{
    return kdtree_point(&sheet->tree, point);
}

static inline Team *sheet_team(const Sheet *sheet)
{
    return sheet->budget->monitor->team;
}

static inline bool sheet_is_given(const Sheet *sheet, Vertex point)
{
    return sheet->given && sheet->given[point].layer;
}

static inline Cell cell_moved(Cell cell, int32_t rows, int32_t columns)
{
    return (Cell){.at = {cell.row + rows, cell.column + columns, cell.layer}};
}

/* The eight cells round one, in order; the even ones share its row or column. */
enum { RING = 8 };

static inline Cell cell_on_ring(Cell cell, uint32_t index, int32_t distance)
{
    static const int32_t rows[RING] = {0, 1, 1, 1, 0, -1, -1, -1};
    return cell_moved(cell, distance * rows[index], distance * rows[(index + 2) % RING]);
}

static inline uint32_t sheet_count_ring(const Sheet *sheet, Cell cell)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < RING; i++)
        count += board_at(&sheet->board, cell_on_ring(cell, i, 1)) != NO_VERTEX;
    return count;
}

static inline void sheet_put(Sheet *sheet, Vertex point, Cell cell)
{
    board_put(&sheet->board, point, (Position){.cell = cell});
    sheet->patches[cell.layer].count++;
}

static inline void sheet_remove(Sheet *sheet, Vertex point)
{
    sheet->patches[board_cell(&sheet->board, point).layer].count--;
    board_remove(&sheet->board, point);
}

/* In predict.c. None of them uses the point in the cell itself, and each is false if the placed
 * points do not suffice. */

/* By the parallelograms that three neighbours leave open. It has no sigma. */
bool predict_quickly(const Sheet *sheet, Cell cell, Frame *frame);

/* By a fit to every `stride`th cell round `centre`. */
bool predict(Sheet *sheet, Cell cell, Cell centre, int32_t stride, Frame *frame);

/* By a fit round the cell, as wide as it takes. */
bool predict_anywhere(Sheet *sheet, Cell cell, Frame *frame);

Hit frame_locate(const Sheet *sheet, const Frame *frame, Vertex point);

/* The points within `reach` rows and columns; none if they are a cloud. */
size_t frame_gather(Sheet *sheet, const Frame *frame, double reach, Hit hits[MOST_FOUND]);

/* Whether a quick prediction, if need be straight on from a placed point, finds nothing but that
 * one's patch within `reach` of a cell. */
bool is_barren(Sheet *sheet, Vertex anchor, Cell cell, double reach);

/* In grow.c. */

/* Whether a point is likelier the cell's own than a stray. `prior` is the cell's chance of having
 * one. */
bool is_credible(const Sheet *sheet, Cell cell, double error, double sigma, double prior);

/* Grows on from the points that were put since the last call, until the board has `most` points. */
bool sheet_grow(Sheet *sheet, uint32_t most, GError **error);

/* Holds each point against all its neighbours, and takes off those that do not fit. Each one that
 * stays gets its error. Then, in all rounds but the last, the empty cells look for points again. */
bool sheet_polish(Sheet *sheet, float *errors, uint32_t round, bool *has_changed, GError **error);

/* In seed.c. Finds and grows all the patches that are too regular to be chance. */
bool find_patches(Sheet *sheet, GError **error);

/* In bridge.c. Joins patches and lone points across gaps. */
bool bridge_gaps(Sheet *sheet, GError **error);

typedef struct {
    const Lattice *lattice;
    Cell steps[2]; /* to its next row and column, in the patch's coordinates */
    bool is_tied;  /* with another lattice */
} Axes;

/* In axes.c. Picks one of the lattices for the points of a patch, and the way it lies. */
bool choose_axes(Sheet *sheet, const Vertex *points, uint32_t count, const GPtrArray *lattices,
                 Axes *axes, GError **error);
