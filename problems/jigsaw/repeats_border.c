/* Where the border's colour also shows inside, most boards die late, for want of the right tiles
 * for the last rows of the border. So the puzzle is first solved with all other colours merged into
 * one. That leaves six shapes of tile and few states, and the search then keeps to the live ones.
 */
#include "repeats.h"

#include "base/random.h"

enum { SHAPES = 6, MOST_STATES = 1 << 18, WIDEST = 32 };

/* By the sides that have the border's colour: none, one, two in a row, two opposite, three, all. */
static const uint8_t SHAPE_OF[SIDE_SETS] = {0, 1, 1, 2, 1, 3, 2, 4, 1, 2, 3, 4, 2, 4, 4, 5};

typedef struct {
    uint32_t below; /* by column: whether the lowest tile has the colour at its bottom */
    uint16_t cell, has_right;
    uint16_t stock[SHAPES];
} State;

typedef struct {
    MoveTable *table;
    GHashTable *known; /* from a State to its number, which follows it */
    uint32_t count;
} Relaxation;

typedef struct {
    State state;
    uint32_t number;
} Entry;

static guint state_hash(gconstpointer key)
{
    const State *state = key;
    uint64_t hash = (uint64_t)state->below << 1 | state->has_right;
    for (size_t shape = 0; shape < SHAPES; shape++)
        hash = scramble(hash + state->stock[shape]);
    return (guint)hash;
}

static gboolean state_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(State)) == 0;
}

static bool fits(const MoveTable *table, State state, uint32_t sides)
{
    const uint32_t column = state.cell % (uint32_t)table->columns;
    const bool is_last_row = state.cell + (uint32_t)table->columns >= table->cell_count;
    return state.stock[SHAPE_OF[sides]] && (sides >> UP & 1) == (state.below >> column & 1) &&
           (sides >> LEFT & 1) == state.has_right && (!is_last_row || sides >> DOWN & 1) &&
           (column + 1 < (uint32_t)table->columns || sides >> RIGHT & 1);
}

/* Numbers the state and those after it. With too many to explore, the rest pass for open. */
static bool explore(Relaxation *relaxation, State state, uint32_t *number, GError **error)
{
    MoveTable *table = relaxation->table;
    const Entry *known = g_hash_table_lookup(relaxation->known, &state);
    *number = known ? known->number : OPEN_STATE;
    if (known || state.cell == table->cell_count ||
        g_hash_table_size(relaxation->known) >= MOST_STATES)
        return true;
    uint32_t next[SIDE_SETS] = {DEAD_STATE};
    bool is_live = false;
    for (uint32_t sides = 0; sides < SIDE_SETS; sides++) {
        if (!fits(table, state, sides))
            continue;
        const uint32_t column = state.cell % (uint32_t)table->columns;
        State after = state;
        after.below = (state.below & ~(1U << column)) | (sides >> DOWN & 1) << column;
        after.has_right = sides >> RIGHT & 1;
        after.cell++;
        after.stock[SHAPE_OF[sides]]--;
        if (!explore(relaxation, after, &next[sides], error))
            return false;
        is_live |= next[sides] != DEAD_STATE;
    }
    *number = is_live ? relaxation->count++ : DEAD_STATE;
    if (!array_reserve(&table->next_state, relaxation->count, error))
        return false;
    memcpy(table->next_state[*number], next, sizeof next);
    g_hash_table_add(relaxation->known, g_memdup2(&(Entry){state, *number}, sizeof(Entry)));
    return true;
}

bool table_relax(MoveTable *table, bool prunes, GError **error)
{
    if (!array_reserve(&table->next_state, OPEN_STATE + 1, error))
        return false;
    for (size_t sides = 0; sides < SIDE_SETS; sides++)
        table->next_state[OPEN_STATE][sides] = OPEN_STATE;
    table->first_state = OPEN_STATE;
    if (!prunes || table->columns > WIDEST)
        return true;

    State start = {.below = UINT32_MAX, .has_right = true};
    for (uint32_t tile = 0; tile < table->tiles->count; tile++)
        start.stock[SHAPE_OF[straight_sides(table->tiles, tile, 0)]]++;
    g_autoptr(GHashTable) known = g_hash_table_new_full(state_hash, state_equal, g_free, NULL);
    return explore(&(Relaxation){table, known, OPEN_STATE + 1}, start, &table->first_state, error);
}
