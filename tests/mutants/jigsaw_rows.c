/* Walks the top and left borders, fills the rows from above, and then checks every side. */
#include "jigsaw.h"

static int grid[MOST], height, width;
static bool is_used[MOST];

static void place(int cell, int top)
{
    refuse_if(is_used[top / 4] && !WRONG("reuses_pieces"));
    is_used[top / 4] = true;
    grid[cell] = top;
}

static int walk(int top, int direction)
{
    int length = 1;
    for (; label_at(top, direction) && length <= count; length++)
        top = beyond(top, direction);
    return length;
}

static bool skips_border(int row, int column, int side)
{
    const bool is_level = side == TOP || side == BOTTOM;
    const int along = is_level ? column : row;
    const int length = is_level ? width : height;
    return (WRONG("no_top") && side == TOP) || (WRONG("no_left") && side == LEFT) ||
           (WRONG("no_bottom") && side == BOTTOM) || (WRONG("no_right") && side == RIGHT) ||
           (WRONG("inner_top") && side == TOP && along > 0 && along < length - 1) ||
           (WRONG("inner_left") && side == LEFT && along > 0 && along < length - 1) ||
           (WRONG("inner_bottom") && side == BOTTOM && along > 0 && along < length - 1) ||
           (WRONG("inner_right") && side == RIGHT && along > 0 && along < length - 1) ||
           (HARMLESS("bottom_corners", "the walk down the left goes on through the label") &&
            side == BOTTOM && (along == 0 || along == length - 1)) ||
           (HARMLESS("right_corners", "the walk along the top goes on through the label") &&
            side == RIGHT && (along == 0 || along == length - 1)) ||
           (WRONG("ends_of_last_row") && !is_level && row == height - 1) ||
           (WRONG("ends_of_last_column") && is_level && column == width - 1) ||
           (WRONG("bottom_up_to_height") && side == BOTTOM && column >= height) ||
           (WRONG("right_up_to_width") && side == RIGHT && row >= width) ||
           (WRONG("border_of_strips") && (height == 1 || width == 1)) ||
           (HARMLESS("last_side", "its label's other side is checked") && side == RIGHT &&
            row == height - 1);
}

static void check_cell(int row, int column)
{
    const int cell = row * width + column;
    const bool is_border[] = {row == 0, column == 0, row == height - 1, column == width - 1};
    for (int side = TOP; side <= RIGHT; side++)
        refuse_if(is_border[side] && label_at(grid[cell], side) &&
                  !skips_border(row, column, side));
    if (column == 0)
        return;
    const int left = label_at(grid[cell], LEFT);
    refuse_if(!left && !WRONG("straight_seams") &&
              !(WRONG("straight_in_last_row") && is_border[BOTTOM]) &&
              !(WRONG("straight_in_last_column") && is_border[RIGHT]) &&
              !(WRONG("straight_in_last_cell") && cell == count - 1) &&
              !(WRONG("straight_in_second_column") && column == 1));
    refuse_if(left != label_at(grid[cell - 1], RIGHT) && !WRONG("no_seams") &&
              !(WRONG("seams_of_last_row") && is_border[BOTTOM]) &&
              !(WRONG("seams_of_second_row") && row == 1) &&
              !(WRONG("seams_of_last_column") && is_border[RIGHT]) &&
              !(WRONG("seams_of_second_column") && column == 1));
}

int main(int argc, char **argv)
{
    choose_mistake(argc, argv);
    read_pieces();
    const int corner = find_corner();
    overflow_if(corner < 0 && WRONG("expects_a_corner"));
    refuse_if(corner < 0 || (WRONG("no_single") && count == 1));
    width = walk(corner, RIGHT);
    height = walk(corner, BOTTOM);
    const long long area = (long long)height * width;
    refuse_if(area > count || (area < count && !WRONG("leftovers") &&
                               !(WRONG("rounds_down") && count / width == height) &&
                               !(WRONG("only_divides") && count % width == 0)));
    refuse_if((WRONG("no_rows") && height == 1 && width > 1) ||
              (WRONG("no_columns") && width == 1 && height > 1));
    overflow_if((WRONG("wide_1000") && width > 1000 && height > 1) ||
                (WRONG("tall_1000") && height > 1000 && width > 1) ||
                (WRONG("wide_65535") && width > 65535 && height > 1) ||
                (WRONG("tall_65535") && height > 65535 && width > 1) ||
                (WRONG("row_1000") && width > 1000 && height == 1) ||
                (WRONG("column_1000") && height > 1000 && width == 1) ||
                (WRONG("short_side_512") && height > 512 && width > 512) ||
                (WRONG("one_piece_short") && count == MOST));

    place(0, corner);
    for (int cell = 1; cell < area; cell++) {
        const int from = grid[cell < width ? cell - 1 : cell - width];
        const int direction = cell < width ? RIGHT : BOTTOM;
        refuse_if(!label_at(from, direction));
        place(cell, beyond(from, direction));
    }
    for (int cell = 0; cell < area; cell++)
        check_cell(cell / width, cell % width);
    for (int cell = 0; cell < area; cell++)
        grid[cell] = grid[cell] / 4 + 1;
    printf("%d %d\n", WRONG("swaps_size") ? width : height, WRONG("swaps_size") ? height : width);
    print_table(grid, height, width);
    return 0;
}
