/* Tells a grid from a scan: lines whose points keep their distance, but know nothing of the other
 * lines. Such points are more regular than strewn ones, and a model can bend to meet them. So where
 * the points slip along sharp lines, it takes more to show columns: the lines must slip alike, or
 * one surface must place the points better than their neighbours on the line do. */
#include "points/explanation.h"
#include "points/surface.h"

/* How far a point lies from where its two neighbours on a line put it, in steps. */
typedef struct {
    double along, across;
    double off_middle; /* along the line too, but for one who knows no cells */
} Slip;

typedef struct {
    Slip mean;       /* of their sizes */
    double unshared; /* likewise, of the difference from the slip along the next line */
    uint32_t samples, pairs, irregular;
} Slips;

/* Returns how many cells on the line's next point lies; 0 if none is near. */
static int32_t find_next(const Board *board, Cell cell, Cell way, Vertex *next)
{
    for (int32_t cells = 1; cells <= 2 * WINDOW; cells++)
        if ((*next = board_at(board, cell_add(cell, cell_times(way, cells)))))
            return cells;
    return 0;
}

static bool find_slip(const Sheet *sheet, Cell cell, Cell way, Slip *slip)
{
    const Vertex point = board_at(&sheet->board, cell);
    Vertex before = NO_VERTEX;
    Vertex after = NO_VERTEX;
    const int32_t back = find_next(&sheet->board, cell, cell_times(way, -1), &before);
    const int32_t ahead = find_next(&sheet->board, cell, way, &after);
    if (!point || !back || !ahead)
        return false;
    const Vector start = sheet_point(sheet, before);
    const Vector step =
        vector_times(vector_subtract(sheet_point(sheet, after), start), 1.0 / (back + ahead));
    const Vector offset = vector_subtract(sheet_point(sheet, point), start);
    const double square = vector_dot(step, step);
    const double place = vector_dot(offset, step) / square;
    *slip = (Slip){place - back, vector_length(vector_cross(offset, step)) / square,
                   place - (back + ahead) / 2.0};
    return square > 0;
}

static Slips measure_slips(const Sheet *sheet, Cell way)
{
    const Board *board = &sheet->board;
    Slips slips = {0};
    Slip *mean = &slips.mean;
    for (uint32_t i = 0; i < board->count; i += 1 + board->count / COST_SAMPLES) {
        const Cell cell = board_cell(board, board->trail[i]);
        Slip own;
        Slip next;
        if (!find_slip(sheet, cell, way, &own))
            continue;
        slips.samples++;
        slips.irregular += fabs(own.along) > LEAST_SIGMA;
        mean->along += (fabs(own.along) - mean->along) / slips.samples;
        mean->across += (own.across - mean->across) / slips.samples;
        mean->off_middle += (fabs(own.off_middle) - mean->off_middle) / slips.samples;
        if (find_slip(sheet, cell_moved(cell, !way.row, way.row), way, &next))
            slips.unshared += (fabs(own.along - next.along) - slips.unshared) / ++slips.pairs;
    }
    return slips;
}

/* The evidence that a surface tells where the points lie along their lines, against gaps that each
 * miss their mean by `deviation` on average. */
static double weigh_surface(const Sheet *sheet, Cell shape, Cell way, double deviation)
{
    const Board *board = &sheet->board;
    Surface surface = {.degree = 3};
    if (!surface_fit(&surface, sheet, (Cell){0}, shape))
        return -INFINITY;
    Tracer tracer;
    tracer_init(&tracer, &surface);
    double errors = 0;
    double cells = 0;
    for (const Vertex *point = board->trail; point < board->trail + board->count; point++) {
        const Cell cell = board_cell(board, *point);
        const Frame frame = tracer_frame(&tracer, cell);
        const Vector step =
            vector_move(vector_times(frame.steps[0], way.row), frame.steps[1], way.column);
        errors +=
            fabs(vector_dot(vector_subtract(sheet_point(sheet, *point), frame.origin), step)) /
            vector_dot(step, step);
        const int32_t ahead = find_next(board, cell, way, &(Vertex){0});
        cells += MAX(ahead, 1);
    }
    return board->count * log(deviation * board->count / errors) -
           terms_up_to(surface.degree) * (1 + log(board->count) / 2) -
           cost_of_choice(board->count, cells) + log1p(cells) / 2;
}

/* Of the grid on the board, with lines along `way`. */
static bool is_scan(const Inquiry *inquiry, Cell shape, Cell way)
{
    const Slips slips = measure_slips(&inquiry->sheet, way);
    const double ratio = slips.mean.along / MAX(slips.mean.across, EXACT_SIGMA);
    /* Only one axis is in question. */
    const double needed = evidence_needed(inquiry) / 2;
    const bool are_lines_sharp = ratio > 1 && slips.samples * log((ratio + 1 / ratio) / 2) > needed;
    const bool do_lines_agree =
        slips.pairs && slips.samples * log(slips.mean.along / slips.unshared) > needed;
    /* The middle of two gaps varies less than each does. */
    return are_lines_sharp && 2 * slips.irregular > slips.samples && !do_lines_agree &&
           weigh_surface(&inquiry->sheet, shape, way, G_SQRT2 * slips.mean.off_middle) < needed;
}

bool explanation_drop_scans(Explanation *explanation, Inquiry *inquiry, GError **error)
{
    /* Chance can make any short step of the lattice the one along the lines. */
    static const Cell ways[] = {{.row = 1}, {.column = 1}, {.at = {1, 1}}, {.at = {1, -1}}};
    Sheet *sheet = &inquiry->sheet;
    bool has_dropped = false;
    for (const SheetGrid *grid = explanation->grids;
         grid < explanation->grids + explanation->grid_count; grid++) {
        const Vertex *members = explanation->members + grid->first;
        explanation_load_part(explanation, members, grid->count, (Cell){0}, sheet);
        bool is_dropped = false;
        for (size_t i = 0; i < G_N_ELEMENTS(ways) && !is_dropped; i++)
            is_dropped = is_scan(inquiry, grid->shape, ways[i]);
        for (uint32_t i = 0; is_dropped && i < grid->count; i++)
            explanation->cells[members[i]].layer = 0;
        has_dropped |= is_dropped;
    }
    return !has_dropped || explanation_group(explanation, sheet, error);
}
