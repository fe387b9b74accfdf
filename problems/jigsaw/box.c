/* Which side meets which in a box, and the faults that change it. */
#include "box.h"

static int32_t side_at(const Box *box, int32_t sheet, Cell cell, Direction direction)
{
    return 4 * ((sheet * box->rows + cell.row) * box->columns + cell.column) + (int32_t)direction;
}

/* Even pieces lead down, odd ones to the right. */
static int32_t met_on_stairs(const Box *box, int32_t side)
{
    const int32_t piece = side / 4;
    const Direction direction = (Direction)(side % 4);
    const int32_t other = direction == (piece % 2 ? RIGHT : DOWN) ? piece + 1
                          : direction == (piece % 2 ? UP : LEFT)  ? piece - 1
                                                                  : NONE;
    return other >= 0 && other < box->rows * box->columns ? 4 * other + (int32_t)opposite(direction)
                                                          : NONE;
}

static int32_t met_among_spares(const Box *box, int32_t first, int32_t side)
{
    const Direction direction = (Direction)(side % 4);
    if (box->spares == 1 || direction == UP || direction == DOWN)
        return NONE;
    const int32_t next = modulo(side / 4 - first + (direction == RIGHT ? 1 : -1), box->spares);
    return 4 * (first + next) + (int32_t)opposite(direction);
}

int32_t box_met_by(const Box *box, int32_t side)
{
    for (size_t i = 0; i < box->change_count; i++)
        if (box->changes[i][0] == side)
            return box->changes[i][1];
    if (box->variant == STAIRCASE)
        return met_on_stairs(box, side);
    const int32_t first_spare = box->sheets * box->rows * box->columns;
    if (side / 4 >= first_spare)
        return met_among_spares(box, first_spare, side);

    const Direction direction = (Direction)(side % 4);
    const int32_t row = side / 4 / box->columns;
    const int32_t sheet = box->sheets == 1 ? 0 : row / box->rows;
    const Cell cell = {.row = row - sheet * box->rows, .column = side / 4 - row * box->columns};
    Cell next = cell_step(cell, direction);
    const bool is_torus = box->variant == TORUS || (box->variant == PUZZLE_AND_TORUS && sheet == 1);
    next.row = is_torus ? modulo(next.row, box->rows) : next.row;
    next.column =
        is_torus || box->variant == CYLINDER ? modulo(next.column, box->columns) : next.column;
    if (next.row >= 0 && next.row < box->rows && next.column >= 0 && next.column < box->columns)
        return side_at(box, sheet, next, opposite(direction));

    if (box->variant == FOLDED && direction == DOWN)
        return side_at(box, 0, (Cell){.row = cell.row, .column = box->columns - 1 - cell.column},
                       DOWN);

    /* Square sheets fan out round their top left corners, each one's top on the next one's left. */
    const bool is_fan = box->variant == CONE || box->variant == DOUBLE_COVER;
    if (is_fan && direction == UP)
        return side_at(box, (sheet + 1) % box->sheets, (Cell){.row = cell.column}, LEFT);
    if (is_fan && direction == LEFT)
        return side_at(box, (sheet + box->sheets - 1) % box->sheets, (Cell){.column = cell.row},
                       UP);
    return NONE;
}

static void change(Box *box, int32_t side, int32_t met)
{
    box->changes[box->change_count][0] = side;
    box->changes[box->change_count++][1] = met;
}

static void join(Box *box, int32_t a, int32_t b)
{
    change(box, a, b);
    change(box, b, a);
}

static void cut(Box *box, int32_t side)
{
    const int32_t met = box_met_by(box, side);
    if (met == NONE)
        return;
    change(box, side, NONE);
    change(box, met, NONE);
}

static void cut_out(Box *box, int32_t piece)
{
    for (int32_t direction = UP; direction < DIRECTIONS; direction++)
        cut(box, 4 * piece + direction);
}

static void damage_at_random(Box *box, Random *random)
{
    Cell inner = {.row = 1 + (int32_t)random_up_to(random, (uint32_t)MAX(box->rows - 2, 1))};
    inner.column = 1 + (int32_t)random_up_to(random, (uint32_t)MAX(box->columns - 2, 1));
    const int32_t first = side_at(box, 0, inner, UP);
    const int32_t side = first + (int32_t)random_up_to(random, 4);
    if (box->variant == STRAIGHT_INSIDE) {
        cut(box, side);
    } else if (box->variant == LABEL_ON_BORDER) {
        const Cell bottom = {.row = box->rows - 1, .column = inner.column};
        join(box, side_at(box, 0, bottom, DOWN), side_at(box, 0, cell_step(bottom, RIGHT), DOWN));
    } else if (box->variant == CROSSED) {
        const int32_t met[2] = {box_met_by(box, first + DOWN), box_met_by(box, first - 4 + DOWN)};
        join(box, first + DOWN, met[1]);
        join(box, first - 4 + DOWN, met[0]);
    } else if (box->variant == HOLE || box->variant == L_SHAPE) {
        box->removed = box->variant == HOLE ? first / 4 : 0;
        cut_out(box, box->removed);
    } else if (box->variant == MIRRORED) {
        box->flipped = first / 4;
    }
}

static int32_t border_length(const Box *box, Direction border)
{
    return border == UP || border == DOWN ? box->columns : box->rows;
}

/* The sides of a border count from its top or its left. */
static int32_t border_side(const Box *box, Direction border, int32_t index)
{
    const Cell cell = {.row = border == UP     ? 0
                              : border == DOWN ? box->rows - 1
                                               : index,
                       .column = border == LEFT    ? 0
                                 : border == RIGHT ? box->columns - 1
                                                   : index};
    return side_at(box, 0, cell, border);
}

/* Successive places take the borders in turn, and move along them. */
static void damage_border(Box *box, uint64_t place)
{
    Direction border = (Direction)(place % DIRECTIONS);
    const bool needs_two = box->variant == BORDER_PAIR || box->variant == BORDER_ENDS;
    if (needs_two && border_length(box, border) == 1)
        border = (Direction)((border + 1) % DIRECTIONS);
    const int32_t length = border_length(box, border);
    const int32_t index = (int32_t)(place / DIRECTIONS % (uint64_t)MAX(length - needs_two, 1));
    const int32_t side = border_side(box, border, index);
    if (box->variant == BORDER_PAIR) {
        join(box, side, border_side(box, border, index + 1));
    } else if (box->variant == BORDER_ENDS) {
        join(box, border_side(box, border, 0), border_side(box, border, length - 1));
    } else {
        box->spares = 1;
        join(box, side, 4 * box->rows * box->columns);
    }
}

/* One row or one column closes on itself. */
static void close_line(Box *box, uint64_t place)
{
    const int32_t line = (int32_t)(place % (uint64_t)(box->rows + box->columns));
    const Direction border = line < box->rows ? LEFT : UP;
    const int32_t index = line < box->rows ? line : line - box->rows;
    join(box, border_side(box, border, index), border_side(box, opposite(border), index));
}

/* Counts through the right sides and then the lower ones that have a neighbour, from the last.
 * With a margin of 1, the next row or column has such a side too. */
static int32_t seam_at(const Box *box, uint64_t place, int32_t margin)
{
    const int32_t upright = (box->rows - margin) * (box->columns - 1);
    const int32_t count = upright + (box->rows - 1) * (box->columns - margin);
    const int32_t seam = count - 1 - (int32_t)(place % (uint64_t)count);
    const bool is_upright = seam < upright;
    const int32_t index = is_upright ? seam : seam - upright;
    const int32_t width = box->columns - (is_upright ? 1 : margin);
    return side_at(box, 0, (Cell){.row = index / width, .column = index % width},
                   is_upright ? RIGHT : DOWN);
}

static void cross_seams(Box *box, int32_t side)
{
    const int32_t parallel = side + 4 * (side % 4 == RIGHT ? box->columns : 1);
    const int32_t met[2] = {box_met_by(box, side), box_met_by(box, parallel)};
    join(box, side, met[1]);
    join(box, parallel, met[0]);
}

void box_damage(Box *box, uint64_t place, Random *random)
{
    const int32_t area = box->rows * box->columns;
    const int32_t piece = area - 1 - (int32_t)(place % (uint64_t)area);

    /* The corners keep their order while the fault moves, so that a solution meets it in every
     * place, whichever corner it starts from. */
    box->first_corner = box->variant < EACH_CORNER ? NONE : 0;
    switch (box->variant) {
    case EACH_CORNER:
        box->first_corner = (int32_t)(place % 4);
        break;
    case BORDER_PAIR:
    case BORDER_ENDS:
    case BUMP:
        damage_border(box, place);
        break;
    case BORDER_ACROSS:
        close_line(box, place);
        break;
    case CUT_SEAM:
        cut(box, seam_at(box, place, 0));
        break;
    case CROSSED_SEAMS:
        cross_seams(box, seam_at(box, place, 1));
        break;
    case FLIPPED_PIECE:
        box->flipped = piece;
        break;
    case MISSING_PIECE:
    case LOOSE_PIECE:
        box->removed = box->variant == MISSING_PIECE ? piece : NONE;
        cut_out(box, piece);
        break;
    case LEFTOVERS:
        box->spares = 1 + (int32_t)(place % MOST_LEFTOVERS);
        break;
    case FOLDED:
        /* Unfolded, it is a rectangle of twice the area, which the spares seem to supply. */
        box->spares = place % 2 ? 0 : area;
        break;
    default:
        damage_at_random(box, random);
    }
}
