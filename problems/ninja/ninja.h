/* Ninja Map: the streets of a square city, with its crossings numbered at random, give its map. */
#pragma once

#include "core/placement.h"
#include "solutions.h"

extern const Command NINJA_COMMAND;
extern const Kit NINJA_KIT;

enum { MAX_CITY_SIZE = 10000 };

typedef struct {
    Graph graph;
    Team *team;
    uint32_t size;
    Vertex crowded; /* the first crossing to get a fifth street, which the graph lacks */
} City;

static inline size_t city_street_count(size_t size)
{
    return 2 * size * (size - 1);
}

/* city.c */
bool city_init(City *city, uint32_t size, Team *team, GError **error);
void city_clear(City *city);

/* The index of the first number that is no crossing, or `count`. */
size_t city_find_unknown(const City *city, const uint32_t *numbers, size_t count);
void city_add_streets(City *city, const Vertex *ends, size_t count);

/* read.c */
bool ninja_read(City *city, Tokenizer *input, GError **error);
bool ninja_take(City *city, NumberTable streets, const Monitor *monitor, GError **error);

/* solve.c */
Grid *ninja_solve(const City *city, const Monitor *monitor, Faulty *faulty, GError **error);

/* explain.c: always sets the error. `fault` is where the placement stopped, if it ran. */
void ninja_explain(const City *city, Fault fault, Faulty *faulty, GError **error);

/* draw.c */
bool ninja_draw(const Run *run, Output *picture, GError **error);
