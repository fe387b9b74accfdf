/* Says why a puzzle is impossible.
 *
 * In a rectangle, four pieces meet at each inner point, and one or two at each point of the border.
 * If every point is like that, each connected component is a rectangle, a ring or a torus. So the
 * cause is a bad point, a second component, or the lack of a corner. */
#include "puzzle.h"

#include "core/walk.h"

enum { MAX_FAN = MAX_FAULTY };

/* The pieces around one point, in order. */
typedef struct {
    Vertex pieces[MAX_FAN];
    size_t count;
    bool is_closed; /* else it starts and ends at straight sides, or is longer than MAX_FAN */
} Fan;

/* A graph in which one piece is taken to be flipped over. */
typedef struct {
    const Graph *graph;
    Vertex flipped;
} View;

static Port side_beside(View view, Port side, bool is_forward)
{
    return port_facing(side, is_forward != (piece_of(side) == view.flipped) ? LEFT : RIGHT);
}

/* The fan at the point between `side` and the next side of its piece. */
static Fan fan_at(View view, Port side)
{
    const Port *met = view.graph->slots;
    Port first = side;
    for (size_t i = 0; i < MAX_FAN && met[first]; i++)
        first = side_beside(view, met[first], false);

    Fan fan = {0};
    for (side = first; side && !fan.is_closed && fan.count < MAX_FAN;) {
        fan.pieces[fan.count++] = piece_of(side);
        side = met[side_beside(view, side, true)];
        fan.is_closed = side == first;
    }
    return fan;
}

static bool is_regular(const Fan *fan)
{
    return fan->is_closed ? fan->count == 4 : fan->count <= 2;
}

static bool find_bad_fan(View view, Vertex piece, Fan *fan)
{
    for (Port side = piece << PIECE_SIDE_BITS; piece_of(side) == piece; side++) {
        *fan = fan_at(view, side);
        if (!is_regular(fan))
            return true;
    }
    return false;
}

/* Whether flipping the piece mends all the points around it and around its neighbours. */
static bool is_mirrored(const Graph *graph, Vertex piece)
{
    Fan fan;
    bool is_mended = !find_bad_fan((View){graph, piece}, piece, &fan);
    for (uint32_t side = 0; side < PIECE_SIDES && is_mended; side++) {
        const Vertex neighbour = graph_neighbour(graph, piece, side);
        is_mended = !neighbour || !find_bad_fan((View){graph, piece}, neighbour, &fan);
    }
    return is_mended;
}

static bool blame_fan(const Graph *graph, const Fan *fan, Faulty *faulty, GError **error)
{
    for (size_t i = 0; i < fan->count; i++) {
        if (is_mirrored(graph, fan->pieces[i])) {
            *faulty = (Faulty){{fan->pieces[i]}};
            return fail_unsolvable(
                error, "piece %u is mirrored: it fits only if it is flipped over", fan->pieces[i]);
        }
    }

    memcpy(faulty->vertices, fan->pieces, sizeof fan->pieces);
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < fan->count; i++)
        g_string_append_printf(list, i ? ", %u" : "%u", fan->pieces[i]);
    if (fan->is_closed || fan->count > 4)
        return fail_unsolvable(
            error,
            "the pieces do not lie flat: %s%zu corners meet at one point instead of 4 (pieces %s)",
            fan->is_closed ? "" : "at least ", fan->count, list->str);
    if (fan->count == 3)
        return fail_unsolvable(error,
                               "there is a hole, or the outline is no rectangle: pieces %s make an "
                               "inward corner",
                               list->str);
    return fail_unsolvable(error, "a straight side lies inside, between pieces %u and %u",
                           MIN(fan->pieces[0], fan->pieces[3]),
                           MAX(fan->pieces[0], fan->pieces[3]));
}

/* Fails if the piece is at a bad point. */
static bool check_piece(const Graph *graph, Vertex piece, Faulty *faulty, GError **error)
{
    Fan fan;
    if (piece == NO_VERTEX)
        return true;
    if (graph_has_edge(graph, piece, piece)) {
        *faulty = (Faulty){{piece}};
        return fail_unsolvable(error, "piece %u has the same label on two of its sides", piece);
    }
    return !find_bad_fan((View){graph, NO_VERTEX}, piece, &fan) ||
           blame_fan(graph, &fan, faulty, error);
}

static bool check_around(const Graph *graph, Vertex piece, Faulty *faulty, GError **error)
{
    bool is_fine = check_piece(graph, piece, faulty, error);
    for (uint32_t side = 0; side < PIECE_SIDES && is_fine; side++)
        is_fine = check_piece(graph, graph_neighbour(graph, piece, side), faulty, error);
    return is_fine;
}

static bool check_pieces_of_degree(const Graph *graph, uint32_t least, uint32_t most,
                                   Faulty *faulty, GError **error)
{
    for (Vertex piece = 1; piece <= graph->order; piece++) {
        const uint32_t degree = graph_degree(graph, piece);
        if (degree >= least && degree <= most && !check_piece(graph, piece, faulty, error))
            return false;
    }
    return true;
}

static bool check_connected(const Graph *graph, const Monitor *monitor, Faulty *faulty,
                            GError **error)
{
    g_auto(Walk) walk = {0};
    if (!walk_init(&walk, graph, monitor, error) || !walk_from(&walk, 1, error))
        return false;
    Vertex other = 1;
    while (other <= graph->order && bits_has(walk.seen, other))
        other++;
    if (walk.count == graph->order)
        return true;
    *faulty = (Faulty){{other}};
    return fail_unsolvable(
        error,
        "a second puzzle is in the box: the component with piece 1 has %zu of the %u "
        "pieces, and nothing joins it to piece %u",
        walk.count, graph->order, other);
}

void jigsaw_explain(const Graph *pieces, Fault fault, const Monitor *monitor, Faulty *faulty,
                    GError **error)
{
    /* Cheapest first: looking at every inner point costs several times the placement. */
    if (!check_around(pieces, fault.vertex, faulty, error) ||
        !check_connected(pieces, monitor, faulty, error) ||
        !check_pieces_of_degree(pieces, 0, 3, faulty, error))
        return;
    if (fault.kind != FAULT_NONE && !check_pieces_of_degree(pieces, 4, 4, faulty, error))
        return;

    const Vertex edge_piece = graph_least_degree(pieces, 3);
    if (graph_degree(pieces, edge_piece) == PIECE_SIDES)
        fail_unsolvable(error, "there is no border: piece 1 and all the others have four labels, "
                               "so they close up like a torus");
    else
        fail_unsolvable(error,
                        "there is no corner piece: the border through piece %u closes into "
                        "a ring",
                        edge_piece);
}
