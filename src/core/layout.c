#include "core/layout.h"

#include "base/halves.h"

enum { PREFETCH_DISTANCE = 32 };

Layout *layout_new(uint32_t rows, uint32_t columns, uint32_t side_bits, GError **error)
{
    Port *cells = array_new(Port, (size_t)rows * columns, error);
    if (!cells)
        return NULL;
    Layout *layout = g_new(Layout, 1);
    *layout = (Layout){cells, rows, columns, side_bits};
    return layout;
}

static inline bool sides_fit(const Port *slots, Port top, const Port around[DIRECTIONS])
{
    bool fit = true;
#pragma GCC unroll 4
    for (Direction direction = UP; direction < DIRECTIONS; direction++) {
        const Port other = around[direction];
        const Port expected = other ? port_facing(other, opposite(direction)) : NO_VERTEX;
        fit &= slots[port_facing(top, direction)] == expected;
    }
    return fit;
}

/* The vertices around a cell are distinct, so if each is a neighbour and the degree is right,
 * there is no other neighbour. */
static inline bool neighbours_fit(const Port *own, const Port around[DIRECTIONS])
{
    bool fit = true;
    int surplus = 0;
#pragma GCC unroll 4
    for (Direction direction = UP; direction < DIRECTIONS; direction++) {
        const Port other = around[direction];
        fit &= (own[0] == other) | (own[1] == other) | (own[2] == other) | (own[3] == other);
        surplus += (own[direction] != NO_VERTEX) - (other != NO_VERTEX);
    }
    return fit && surplus == 0;
}

/* The index of the first wrong cell from `begin` up to `end`, or `end`. */
static size_t first_misfit(const Layout *layout, const Graph *graph, size_t begin, size_t end)
{
    const Port *const cells = layout->cells;
    const Port *const slots = graph->slots;
    const size_t columns = layout->columns;
    const size_t last_row = (layout->rows - 1) * columns;
    const uint32_t side_bits = layout->side_bits;
    size_t column = begin % columns;
    for (size_t i = begin; i < end; i++) {
        if (i + PREFETCH_DISTANCE < end)
            __builtin_prefetch(slots + (size_t)(cells[i + PREFETCH_DISTANCE] >> side_bits) * 4);
        const Port around[DIRECTIONS] = {
            [UP] = i >= columns ? cells[i - columns] : NO_VERTEX,
            [LEFT] = column > 0 ? cells[i - 1] : NO_VERTEX,
            [DOWN] = i < last_row ? cells[i + columns] : NO_VERTEX,
            [RIGHT] = column + 1 < columns ? cells[i + 1] : NO_VERTEX,
        };
        const bool fits = side_bits ? sides_fit(slots, cells[i], around)
                                    : neighbours_fit(slots + (size_t)cells[i] * 4, around);
        if (cells[i] == NO_VERTEX || !fits)
            return i;
        column = column + 1 < columns ? column + 1 : 0;
    }
    return end;
}

typedef struct {
    const Layout *layout;
    const Graph *graph;
} Check;

static bool range_fits(size_t begin, size_t end, const void *data)
{
    const Check *check = data;
    return first_misfit(check->layout, check->graph, begin, end) == end;
}

Fault layout_check(const Layout *layout, const Graph *graph)
{
    const size_t count = (size_t)layout->rows * layout->columns;
    if (work_in_halves(count, range_fits, &(Check){layout, graph}))
        return (Fault){.kind = FAULT_NONE};

    const size_t at = first_misfit(layout, graph, 0, count);
    const Vertex vertex = layout->cells[at] >> layout->side_bits;
    return (Fault){
        .kind = vertex ? FAULT_MISFIT : FAULT_EMPTY_CELL,
        .vertex = vertex,
        .cell = {(int32_t)(at / layout->columns), (int32_t)(at % layout->columns)},
    };
}

size_t gridrec_grid_rows(const GridrecGrid *grid)
{
    return grid->rows;
}

size_t gridrec_grid_columns(const GridrecGrid *grid)
{
    return grid->columns;
}

static Port port_in(const Layout *layout, size_t row, size_t column)
{
    const bool is_inside = row < layout->rows && column < layout->columns;
    return is_inside ? layout->cells[row * layout->columns + column] : NO_VERTEX;
}

uint32_t gridrec_grid_at(const GridrecGrid *grid, size_t row, size_t column)
{
    return port_in(grid, row, column) >> grid->side_bits;
}

unsigned gridrec_grid_turn(const GridrecGrid *grid, size_t row, size_t column)
{
    return port_in(grid, row, column) & ((1U << grid->side_bits) - 1);
}

void gridrec_grid_free(GridrecGrid *grid)
{
    if (grid)
        array_free(grid->cells);
    g_free(grid);
}
