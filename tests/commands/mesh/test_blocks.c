#include "mesh/cover.h"
#include "mesh/interfaces.h"
#include "support/support.h"

#include <gridrec/mesh.h>

#include <math.h>

enum { ROUNDS = 40 };

static Cell corner_offset(uint32_t corner)
{
    return (Cell){.at = {(int32_t)corner & 1, (int32_t)corner >> 1 & 1, (int32_t)corner >> 2}};
}

/* Unit cells in a box, shuffled and each turned at random. `picture`, unless NULL, has a '.' for
 * each cell that is left out, first axis fastest. A ring is closed along the first axis. */
typedef struct {
    uint32_t dimensions;
    Cell size;
    const char *picture;
    bool is_ring;
} Plan;

static Mesh make_mesh(Plan plan, GRand *rand)
{
    const Cell shape = cell_add(plan.size, (Cell){.at = {!plan.is_ring, 1, plan.dimensions == 3}});
    const size_t places = cell_volume(plan.size);
    Mesh mesh = {.dimensions = plan.dimensions, .node_count = cell_volume(shape)};
    mesh.points = array_new(double, 3 * mesh.node_count, NULL);
    mesh.corners = array_new(uint32_t, places << plan.dimensions, NULL);
    require(mesh.points && mesh.corners);
    Cell at = {0};
    for (size_t i = 0; i < mesh.node_count; i++, cell_advance(&at, shape))
        for (size_t axis = 0; axis < MAX_AXES; axis++)
            mesh.points[3 * cell_index(at, shape) + axis] = at.at[axis];

    g_autofree uint32_t *order = random_order(rand, places);
    for (size_t i = 0; i < places; i++) {
        const int32_t index = (int32_t)order[i] - 1;
        if (plan.picture && plan.picture[index] == '.')
            continue;
        const int32_t line = index / plan.size.row;
        const Cell place = {
            .at = {index % plan.size.row, line % plan.size.column, line / plan.size.column}};
        const uint32_t corners = 1U << plan.dimensions;
        const uint32_t flips = random_below(rand, corners);
        const uint32_t turn = random_below(rand, plan.dimensions);
        uint32_t *nodes = mesh_corners(&mesh, mesh.cell_count++);
        for (uint32_t corner = 0; corner < corners; corner++) {
            const uint32_t turned = (corner << turn | corner >> (plan.dimensions - turn)) % corners;
            Cell node = cell_add(place, corner_offset(turned ^ flips));
            node.row %= shape.row;
            nodes[corner] = (uint32_t)cell_index(node, shape);
        }
    }
    return mesh;
}

/* A sheet or a solid by turns, with about one cell in six left out. */
static Mesh make_holed_mesh(uint32_t round, GRand *rand)
{
    char picture[27] = {'#'};
    for (size_t i = 1; i < sizeof picture; i++)
        picture[i] = random_below(rand, 6) ? '#' : '.';
    return make_mesh(round % 2 ? (Plan){3, {.at = {3, 3, 3}}, picture, false}
                               : (Plan){2, {.at = {5, 5, 1}}, picture, false},
                     rand);
}

static MeshBlocks split(const Mesh *mesh)
{
    MeshBlocks blocks = {0};
    require(mesh_split(mesh, (Orientation){0}, &blocks, &NO_MONITOR, NULL));
    return blocks;
}

static bool has_node(const Mesh *mesh, size_t cell, uint32_t node)
{
    bool has = false;
    for (uint32_t corner = 0; corner < 1U << mesh->dimensions; corner++)
        has |= mesh_corners(mesh, cell)[corner] == node;
    return has;
}

/* By looking at every other cell. */
static Vertex find_beyond(const Mesh *mesh, size_t cell, uint32_t side)
{
    for (size_t other = 0; other < mesh->cell_count; other++) {
        bool has_side = other != cell;
        for (uint32_t corner = 0; corner < 1U << mesh->dimensions; corner++)
            if ((corner >> side / 2 & 1) == side % 2)
                has_side &= has_node(mesh, other, mesh_corners(mesh, cell)[corner]);
        if (has_side)
            return (Vertex)other + 1;
    }
    return NO_VERTEX;
}

static uint32_t node_at(const MeshBlock *block, Cell place)
{
    for (size_t axis = 0; axis < MAX_AXES; axis++)
        require(place.at[axis] >= 0 && place.at[axis] < block->shape.at[axis]);
    return block->nodes[cell_index(place, block->shape)];
}

START_TEST(cells_meet_where_they_share_a_side)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        g_auto(Mesh) mesh = make_holed_mesh(round, rand);
        g_auto(Graph) graph = {0};
        require(mesh_join_cells(&mesh, &graph, &NO_MONITOR, NULL));
        for (uint32_t cell = 0; cell < mesh.cell_count; cell++)
            for (uint32_t side = 0; side < 2 * mesh.dimensions; side++)
                require(graph_neighbour(&graph, cell + 1, side) == find_beyond(&mesh, cell, side));
    }
}
END_TEST

static void expect_refusal(const uint32_t *cells, size_t count, const char *message)
{
    g_auto(Mesh) mesh = {0};
    g_auto(Graph) graph = {0};
    g_autoptr(GError) error = NULL;
    require(mesh_of_arrays(&mesh, (MeshArrays){cells, count, 4, NULL, 8}, NULL));
    require(!mesh_join_cells(&mesh, &graph, &NO_MONITOR, &error));
    require(error->code == GRIDREC_ERROR_NO_SOLUTION);
    ck_assert_str_eq(error->message, message);
}

START_TEST(a_third_or_repeated_cell_is_named)
{
    expect_refusal(
        (uint32_t[]){0, 1, 2, 3, 0, 1, 4, 5, 1, 0, 6, 7}, 3,
        "cell 2: found a third face on the edge with nodes 0 and 1, expected two at most");
    expect_refusal((uint32_t[]){0, 1, 2, 3, 2, 1, 0, 3}, 2,
                   "cell 1: found a repeated cell; the first is at cell 0");
}
END_TEST

START_TEST(a_box_takes_whole_rows_and_gives_them_back)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    g_auto(Mesh) mesh = make_mesh((Plan){2, {.at = {4, 3, 1}}, "###########.", false}, rand);
    g_auto(Splitter) splitter = {.boxer.mesh = &mesh};
    Boxer *boxer = &splitter.boxer;
    boxer->taken = bits_new(mesh.cell_count, NULL);
    boxer->poses = array_new(Pose, mesh.cell_count, NULL);
    require(boxer->taken && boxer->poses &&
            mesh_join_cells(&mesh, &boxer->graph, &NO_MONITOR, NULL));
    bits_add(boxer->taken, NO_VERTEX);
    uint32_t first = 0;
    while (!has_node(&mesh, first, 0))
        first++;
    require(box_is_corner(boxer, first));

    /* Upright, the first axis is y. */
    const Cell sizes[2] = {{.at = {3, 3, 1}}, {.at = {4, 2, 1}}};
    for (uint32_t order = 0; order < 2; order++) {
        box_grow(boxer, box_start(boxer, upright_pose(&mesh, first), order));
        require(cell_equal(boxer->size, sizes[order]));
        require(count_bits((uint32_t)boxer->taken[0]) == 1 + cell_volume(sizes[order]));
        box_release(boxer);
        require(boxer->taken[0] == 1);
    }
}
END_TEST

START_TEST(a_full_box_is_one_block_along_x_y_and_z)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        Plan plan = {.dimensions = 2 + round % 2, .size.layer = 1};
        for (uint32_t axis = 0; axis < plan.dimensions; axis++)
            plan.size.at[axis] = g_rand_int_range(rand, 1, 5);
        g_auto(Mesh) mesh = make_mesh(plan, rand);
        g_auto(MeshBlocks) blocks = split(&mesh);
        require(blocks.count == 1 && blocks.components == 1 && blocks.items->seams == 0);
        require(cell_equal(block_cell_shape(blocks.items), plan.size));
        for (uint32_t node = 0; node < mesh.node_count; node++)
            require(blocks.items->nodes[node] == node);
    }
}
END_TEST

START_TEST(plain_shapes_get_the_fewest_blocks)
{
    static const struct {
        const char *picture;
        size_t blocks, components;
    } shapes[] = {{"#..#..###", 2, 1}, {"###.#..#.", 2, 1}, {".#.###.#.", 3, 1},
                  {"#.#####.#", 3, 1}, {"####.####", 4, 1}, {"#.#.#.#.#", 5, 5}};
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_auto(Mesh) mesh = make_mesh((Plan){2, {.at = {3, 3, 1}}, shapes[i].picture, false}, rand);
        g_auto(MeshBlocks) blocks = split(&mesh);
        ck_assert_uint_eq(blocks.count, shapes[i].blocks);
        ck_assert_uint_eq(blocks.components, shapes[i].components);
    }
}
END_TEST

START_TEST(blocks_hold_each_cell_once_with_its_nodes)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);
    for (uint32_t round = 0; round < ROUNDS / 4; round++) {
        g_auto(Mesh) mesh = make_holed_mesh(round, rand);
        g_auto(MeshBlocks) blocks = split(&mesh);
        uint64_t seen = 0;
        for (const MeshBlock *block = blocks.items; block < blocks.items + blocks.count; block++) {
            const Cell shape = block_cell_shape(block);
            Cell place = {0};
            for (size_t i = 0; i < cell_volume(shape); i++, cell_advance(&place, shape)) {
                const uint32_t cell = block->cells[cell_index(place, shape)];
                require(cell < mesh.cell_count && !bits_has(&seen, cell));
                bits_add(&seen, cell);
                for (uint32_t corner = 0; corner < 1U << mesh.dimensions; corner++)
                    require(has_node(&mesh, cell,
                                     node_at(block, cell_add(place, corner_offset(corner)))));
            }
        }
        require(count_bits((uint32_t)seen) == mesh.cell_count);
    }
}
END_TEST

/* Walks both ranges, and returns the faces in one. */
static size_t check_interface(const MeshBlocks *blocks, const MeshInterface *interface)
{
    const BlockRange *ranges = interface->ranges;
    const Cell span = cell_subtract(ranges[0].last, ranges[0].first);
    const Cell shape = cell_add(span, (Cell){.at = {1, 1, 1}});
    Cell offset = {0};
    Cell image = {0};
    for (size_t i = 0; i < cell_volume(shape); i++, cell_advance(&offset, shape)) {
        image = ranges[1].first;
        for (size_t axis = 0; axis < MAX_AXES; axis++) {
            const size_t other = interface->axes[axis];
            image.at[other] += ranges[1].last.at[other] < ranges[1].first.at[other]
                                   ? -offset.at[axis]
                                   : offset.at[axis];
        }
        require(node_at(&blocks->items[ranges[0].block], cell_add(ranges[0].first, offset)) ==
                node_at(&blocks->items[ranges[1].block], image));
    }
    require(cell_equal(image, ranges[1].last));
    return cell_volume((Cell){.at = {MAX(span.row, 1), MAX(span.column, 1), MAX(span.layer, 1)}});
}

START_TEST(interfaces_hold_each_face_between_blocks)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(6);
    for (uint32_t round = 0; round < ROUNDS / 4; round++) {
        g_auto(Mesh) mesh = make_holed_mesh(round, rand);
        g_auto(MeshBlocks) blocks = split(&mesh);
        g_auto(MeshInterfaces) interfaces = {0};
        require(mesh_find_interfaces(&mesh, &blocks, &interfaces, NULL));
        g_autofree size_t *owner = g_new0(size_t, mesh.cell_count);
        for (size_t i = 0; i < blocks.count; i++)
            for (size_t k = 0; k < cell_volume(block_cell_shape(&blocks.items[i])); k++)
                owner[blocks.items[i].cells[k]] = i;
        size_t between = 0;
        for (size_t cell = 0; cell < mesh.cell_count; cell++) {
            for (uint32_t side = 0; side < 2 * mesh.dimensions; side++) {
                const Vertex other = find_beyond(&mesh, cell, side);
                between += other && owner[other - 1] < owner[cell];
            }
        }
        size_t listed = 0;
        for (size_t i = 0; i < interfaces.count; i++)
            listed += check_interface(&blocks, &interfaces.items[i]);
        ck_assert_uint_eq(listed, between);
    }
}
END_TEST

START_TEST(a_ring_is_one_block_with_a_seam)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(7);
    g_auto(Mesh) mesh = make_mesh((Plan){2, {.at = {6, 2, 1}}, NULL, true}, rand);
    g_auto(MeshBlocks) blocks = split(&mesh);
    g_auto(MeshInterfaces) interfaces = {0};
    require(blocks.count == 1 && cell_equal(blocks.items->shape, (Cell){.at = {7, 3, 1}}));
    require(blocks.items->seams == 3);
    require(mesh_find_interfaces(&mesh, &blocks, &interfaces, NULL) && interfaces.count == 1);
    require(check_interface(&blocks, interfaces.items) == 2);
}
END_TEST

START_TEST(faces_of_one_name_join_into_a_patch)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(8);
    g_auto(Mesh) mesh = make_mesh((Plan){2, {.at = {2, 3, 1}}, NULL, false}, rand);
    g_auto(MeshBlocks) blocks = split(&mesh);
    g_auto(MeshPatches) patches = {0};
    /* Node 4x + y is at (x, y), so the last face is inside the block. */
    const BoundaryFace faces[] = {{1, {2, 3}}, {0, {2, 1}}, {0, {0, 1}}, {0, {5, 6}}};
    require(mesh_find_patches(&mesh, &blocks, faces, G_N_ELEMENTS(faces), &patches, NULL));
    require(patches.count == 2 && patches.strays == 1);
    for (int32_t i = 0; i < 2; i++) {
        require(patches.items[i].name == (uint32_t)i);
        require(cell_equal(patches.items[i].range.first, (Cell){.column = 2 * i}));
        require(cell_equal(patches.items[i].range.last, (Cell){.column = 2 + i}));
    }
}
END_TEST

static bool lie_within(const Mesh *mesh, size_t a, size_t b, double tolerance)
{
    double square = 0;
    for (size_t axis = 0; axis < MAX_AXES; axis++)
        square += pow(mesh->points[3 * a + axis] - mesh->points[3 * b + axis], 2);
    return square <= tolerance * tolerance;
}

START_TEST(a_node_is_welded_if_an_earlier_one_stays_near_it)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(9);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        g_auto(Mesh) mesh = make_mesh((Plan){3, {.at = {3, 3, 3}}, NULL, false}, rand);
        /* Quarters are exact, so that some gaps equal the tolerance. */
        const double tolerance = round % 4 / 4.0;
        for (size_t i = 0; i < 3 * mesh.node_count; i++)
            mesh.points[i] = g_rand_int_range(rand, -4, 4) / 4.0;
        const size_t corners = mesh.cell_count << mesh.dimensions;
        g_autofree uint32_t *before = g_memdup2(mesh.corners, corners * sizeof *before);
        g_autofree uint32_t *twin = g_new0(uint32_t, mesh.node_count);
        require(mesh_weld(&mesh, tolerance, twin, &NO_MONITOR, NULL));
        for (uint32_t node = 0; node < mesh.node_count; node++) {
            bool has_near = false;
            for (size_t other = 0; other < node; other++)
                has_near |= !twin[other] && lie_within(&mesh, node, other, tolerance);
            require(has_near == (twin[node] != 0));
            require(lie_within(&mesh, node, welded_node(twin, node), tolerance));
        }
        for (size_t i = 0; i < corners; i++)
            require(mesh.corners[i] == welded_node(twin, before[i]) && !twin[mesh.corners[i]]);
    }
}
END_TEST

/* Four squares without points, whose nodes are far apart in number. */
START_TEST(sparse_nodes_in_either_order_are_one_block)
{
    enum { GAP = 100000000 };
    uint32_t cells[] = {0, 1, 4, 3, 1, 2, 5, 4, 3, 4, 7, 6, 4, 5, 8, 7};
    uint32_t tensor[G_N_ELEMENTS(cells)];
    for (uint32_t i = 0; i < G_N_ELEMENTS(cells); i++)
        tensor[binary_corner(i)] = cells[i] *= GAP;
    g_auto(Mesh) mesh = {0};
    require(mesh_of_arrays(&mesh, (MeshArrays){cells, 4, 4, NULL, MAX_NODES}, NULL));
    require(mesh.node_count == 9);
    for (size_t i = 0; i < 2; i++) {
        g_autoptr(GridrecBlocks) blocks =
            gridrec_mesh_split(i ? tensor : cells, 4, 4, NULL, MAX_NODES, NULL, NULL);
        require(blocks && gridrec_blocks_count(blocks) == 1);
        require(gridrec_blocks_size(blocks, 0, 0) == 3 && gridrec_blocks_size(blocks, 0, 1) == 3);
        require(gridrec_blocks_nodes(blocks, 0)[4] == 4 * GAP);
    }
    require(!gridrec_mesh_split(cells, 4, 4, NULL, (size_t)8 * GAP, NULL, NULL));
}
END_TEST

SUITE(sparse_nodes_in_either_order_are_one_block, cells_meet_where_they_share_a_side,
      a_third_or_repeated_cell_is_named, a_box_takes_whole_rows_and_gives_them_back,
      a_full_box_is_one_block_along_x_y_and_z, plain_shapes_get_the_fewest_blocks,
      blocks_hold_each_cell_once_with_its_nodes, interfaces_hold_each_face_between_blocks,
      a_ring_is_one_block_with_a_seam, faces_of_one_name_join_into_a_patch,
      a_node_is_welded_if_an_earlier_one_stays_near_it)
