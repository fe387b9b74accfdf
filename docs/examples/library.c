/* cc library.c $(pkg-config --cflags --libs gridrec) */
#include <gridrec/gridrec.h>
#include <stdio.h>

static int report(const GError *error)
{
    fprintf(stderr, "%s\n", error->message);
    return error->code;
}

int main(void)
{
    g_autoptr(GError) error = NULL;

    const uint32_t edges[] = {0, 1, 1, 2, 3, 4, 4, 5, 0, 3, 1, 4, 2, 5};
    g_autoptr(GridrecLayout) layout = gridrec_recover(edges, 7, 6, NULL, NULL, NULL, &error);
    if (!layout)
        return report(error);
    printf("vertex 5 is at %zu, %zu\n", gridrec_layout_position(layout, 5, 0),
           gridrec_layout_position(layout, 5, 1));

    const uint32_t sides[] = {0, 0, 0, 7, 0, 7, 0, 0};
    g_autoptr(GridrecGrid) grid = gridrec_jigsaw_assemble(sides, 2, NULL, &error);
    if (!grid)
        return report(error);
    printf("the jigsaw is %zu wide\n", gridrec_grid_columns(grid));

    const uint32_t chips[] = {0, 1, 1, 0, 0, 2, 3, 0, 4, 2, 3, 5, 4, 6, 6, 5};
    g_autofree char *count = gridrec_domino_count(chips, 4, 4, NULL, &error);
    if (!count)
        return report(error);
    printf("the board has %s fillings\n", count);

    const uint32_t quads[] = {0, 1, 4, 3, 5, 4, 1, 2};
    g_autoptr(GridrecBlocks) blocks = gridrec_mesh_split(quads, 2, 4, NULL, 6, NULL, &error);
    if (!blocks)
        return report(error);
    printf("the mesh is %zu block\n", gridrec_blocks_count(blocks));

    const char *options[] = {"repair", "lattice=square", "no-wrap", "dims=2", NULL};
    const char ladder[] = "a b\nb c\nd e\ne f\na d\nb e\nc f\na e\n";
    g_autoptr(GridrecAnswer) answer =
        gridrec_solve_text("recover", "ladder", ladder, sizeof ladder - 1, options, NULL, &error);
    if (!answer || gridrec_answer_verdict(answer))
        return report(answer ? gridrec_answer_verdict(answer) : error);
    g_autoptr(GridrecTable) dropped = gridrec_answer_table(answer, GRIDREC_FIELD_DROPPED, &error);
    if (!dropped)
        return report(error);
    printf("repair drops %zu edge\n", dropped->rows);
    return 0;
}
