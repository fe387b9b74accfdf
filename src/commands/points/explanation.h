/* An explanation gives some of a chart's points a cell in a grid, and calls the others strays.
 *
 * Several are proposed, each by fitting a model, and the one that costs least is chosen. A cost is
 * the length of the code, in natural units, that would tell the points to someone who knows the
 * method: the models' parameters, which cells have points, how far off those lie, and the strays.
 */
#pragma once

#include "points/sheet.h"

typedef struct {
    Model model;
    double cost;    /* of the parameters */
    bool is_joined; /* from patches, so that no one model spans it */

    /* Once the explanation is settled: */
    const Lattice *lattice;
    uint32_t first, count; /* among the members */
    Cell shape, lanes;     /* the rows and columns of its box, and those without a point */
} SheetGrid;

/* Starts as all zero. */
typedef struct {
    Cell *cells;   /* by point; the layer is the grid's number from 1, and 0 for a stray */
    float *errors; /* likewise, in steps */
    float *costs;  /* likewise, of its place once its cell is known */
    SheetGrid *grids;
    uint32_t grid_count;

    Vertex *members; /* grid by grid */
    uint32_t placed;
    bool is_plain; /* it leaves nothing that another model could explain better */
    bool is_of_clusters;
    const char *doubt; /* what would settle a tie within it; or NULL */
    double cost;

    Board board; /* a chart's best inherits the contest's, since new memory is slow to get */
} Explanation;

/* What the proposals for one chart share. */
typedef struct {
    Sheet sheet;
    const PointsOptions *options;
    const GPtrArray *lattices;
    double chances;  /* the logarithm of the number of places in which a grid was looked for */
    bool is_cluster; /* of a larger set, which has proposals of its own */

    /* By point: the number of the evenly spaced block that it lies in, apart from all other points;
     * 0 for none. May be NULL. */
    uint32_t *block_of;
    double cost_of_outlines; /* of the clusters' cells, once that is known; else 0 */
} Inquiry;

/* A small set hears every rival. A large one, or a cluster, stops at a plain explanation. */
static inline bool is_hasty(const Inquiry *inquiry)
{
    return inquiry->is_cluster || inquiry->sheet.tree.count > SMALL_SHEET;
}

/* explanation.c */

bool explanation_init(Explanation *explanation, const Sheet *sheet, GError **error);
void explanation_clear(Explanation *explanation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Explanation, explanation_clear)

/* Its number is then `grid_count`. */
bool explanation_add_grid(Explanation *explanation, Model model, double cost, GError **error);

/* Lists the members, and drops the grids that have too few. */
bool explanation_group(Explanation *explanation, const Sheet *sheet, GError **error);

/* Puts its points, and no others, on the sheet's board. */
void explanation_load(const Explanation *explanation, Sheet *sheet);

/* Likewise some of them, with their cells counted from `origin`. */
void explanation_load_part(const Explanation *explanation, const Vertex *points, uint32_t count,
                           Cell origin, Sheet *sheet);

/* Gives each grid its lattice, and cells from 0 along that lattice's axes. */
bool explanation_settle(Explanation *explanation, Inquiry *inquiry, GError **error);

/* cost.c */

/* The scale that fits the errors of some points best, if a model has taken up `fitted` of them. */
double fit_sigma(const float *errors, const Vertex *points, uint32_t count, uint32_t fitted);

/* A floor for sigma that goes by the distance to the point's neighbour. With one in steps alone,
 * exact points would be cheaper in needlessly small cells. */
double least_sigma(const Sheet *sheet, Vertex point, double area);

/* Of a point that lies `error` steps off, in a cell of that area. */
double cost_of_place(double error, double sigma, double area, uint32_t dimensions);

/* Of `count` numbers that so many points of that sigma have fixed. */
double cost_of_parameters(uint32_t count, uint32_t points, double sigma);

/* Of telling which of `total` things are the `chosen` ones, and their number. */
double cost_of_choice(double chosen, double total);

/* Of a point that is strewn at random, as densely as the points round it are. */
double cost_of_stray(const Sheet *sheet, Vertex point);

/* Of telling the strays from so many placed points. */
double cost_of_naming_strays(const Sheet *sheet, uint32_t placed);

/* Of which cells of a grid's box have a point. Its members are on the board. */
double cost_of_cells(const Sheet *sheet, const Vertex *members, const SheetGrid *grid);

/* Of a grid's place and steps. */
double cost_of_frame(const Sheet *sheet, uint32_t points, double sigma);

/* The mean cost of the places of every `stride`th point, by fits that leave it out. Parallelograms
 * would not do: they are blind to a lane that was closed up. */
double cost_by_neighbours(Sheet *sheet, const Vertex *points, uint32_t count, uint32_t stride,
                          double *sigma);

/* The evidence, as a logarithm of odds, that tells a grid from chance. */
double evidence_needed(const Inquiry *inquiry);

/* Sets the cost of a settled explanation. It is infinite if chance explains the points as well. */
void explanation_price(Explanation *explanation, Inquiry *inquiry);

/* The proposals. Each leaves the explanation without grids if its model does not fit. */

/* smooth.c: one surface for the whole sheet. Unless it `is_thorough`, it tries only one seed. */
bool propose_smooth(Inquiry *inquiry, bool is_thorough, Explanation *explanation, GError **error);

/* separable.c: straight lines at any gaps, in several variants. */
enum { SEPARABLE_VARIANTS = 6 };
bool propose_separable(Inquiry *inquiry, Explanation variants[SEPARABLE_VARIANTS], GError **error);

/* patches.c: local growth, which keeps what `start` has placed, unless that is NULL. */
bool propose_patches(Inquiry *inquiry, const Explanation *start, Explanation *explanation,
                     GError **error);

/* clusters.c: the points of each cluster that lies apart get their own number, from 1. */
uint32_t *find_clusters(Sheet *sheet, uint32_t *count, GError **error);

/* solid.c: whether the points repeat along three directions, so that no sheet stands out. */
bool is_solid(KdTree *tree);

/* doubts.c: makes strays of the outer lines that strays explain about as well. It is then to be
 * settled again. */
bool explanation_trim(Explanation *explanation, Sheet *sheet, bool *has_changed, GError **error);

/* Likewise of a grid's points that might as well have the next cell. The explanation is on the
 * board. Returns their number. */
uint32_t withdraw_doubtful(Explanation *explanation, const SheetGrid *grid, Sheet *sheet);

/* scan.c: makes strays of the grids that are only lines of irregularly spaced points. */
bool explanation_drop_scans(Explanation *explanation, Inquiry *inquiry, GError **error);

/* window.c: keeps only the window of the wanted size that holds the most points. */
bool explanation_cut_window(Explanation *explanation, Inquiry *inquiry, GError **error);

/* choose.c: the best explanation of a chart's points, which may have no grids. Its cost is set if
 * there were rivals, or if it `needs_cost`. */
bool explain_chart(const Chart *chart, const PointsOptions *options, const GPtrArray *lattices,
                   Budget *budget, bool needs_cost, Explanation *best, GError **error);

/* describe.c: a grid's missing cells and empty lanes. The board has users' cells. */
bool list_missing_cells(Sheet *sheet, const Component *component, const Vertex *members,
                        GridFit *fit, GError **error);

/* Likewise its pitch and angle. Threads may share the sheet. */
void measure_spacing(const Sheet *sheet, const Vertex *members, uint32_t count, GridFit *fit);
