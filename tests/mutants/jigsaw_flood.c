/* Gives coordinates breadth first from a corner, and then checks that they fill a rectangle. */
#include "jigsaw.h"

typedef struct {
    int top, row, column;
    bool is_placed;
} Piece;

static Piece pieces[MOST];
static int queue[MOST], grid[MOST], reached, height, width;

static void reach(Piece piece)
{
    Piece *known = &pieces[piece.top / 4];
    if (known->is_placed) {
        refuse_if(!WRONG("trusts_placed_pieces") &&
                  ((known->top != piece.top &&
                    !HARMLESS("any_turn", "unproved, but no small rewired puzzle shows it")) ||
                   (known->row != piece.row && !WRONG("any_row")) ||
                   (known->column != piece.column &&
                    !HARMLESS("any_column", "likewise; a row that closes is met from the left"))));
        return;
    }
    refuse_if(piece.row < 0 || piece.column < 0);
    *known = piece;
    queue[reached++] = piece.top / 4;
    height = piece.row < height ? height : piece.row + 1;
    width = piece.column < width ? width : piece.column + 1;
}

static void check_straight_sides(const Piece *piece)
{
    const bool is_border[] = {piece->row == 0, piece->column == 0, piece->row == height - 1,
                              piece->column == width - 1};
    if (WRONG("straight_inside") || (WRONG("straight_by_top") && is_border[TOP]) ||
        (WRONG("straight_by_left") && is_border[LEFT]) ||
        (WRONG("straight_by_bottom") && is_border[BOTTOM]) ||
        (WRONG("straight_by_right") && is_border[RIGHT]))
        return;
    for (int side = TOP; side <= RIGHT; side++)
        refuse_if(!label_at(piece->top, side) && !is_border[side] &&
                  !(WRONG("straight_level") && side % 2 == 0) &&
                  !(WRONG("straight_upright") && side % 2 == 1));
}

int main(int argc, char **argv)
{
    choose_mistake(argc, argv);
    read_pieces();
    const int corner = find_corner();
    refuse_if(corner < 0);
    reach((Piece){corner, 0, 0, true});
    for (int i = 0; i < reached; i++) {
        const Piece here = pieces[queue[i]];
        for (int side = TOP; side <= RIGHT; side++)
            if (label_at(here.top, side))
                reach((Piece){beyond(here.top, side), here.row + (side == BOTTOM) - (side == TOP),
                              here.column + (side == RIGHT) - (side == LEFT), true});
    }
    const long long area = (long long)height * width;
    refuse_if(reached < count && !WRONG("leftovers") &&
              !(WRONG("one_leftover") && reached == count - 1));
    refuse_if(area != reached && !HARMLESS("any_area", "a gap has a straight side beside it"));
    for (int i = 0; i < reached; i++)
        check_straight_sides(&pieces[queue[i]]);
    for (int i = 0; i < reached; i++) {
        int *cell = &grid[pieces[queue[i]].row * width + pieces[queue[i]].column];
        refuse_if(*cell &&
                  !HARMLESS("overlaps", "without a gap, the area leaves no piece to overlap"));
        *cell = queue[i] + 1;
    }
    printf("%d %d\n", height, width);
    print_table(grid, height, width);
    return 0;
}
