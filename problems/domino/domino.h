/* Domino: lay a full set over the chips of a board so that it shows 2x2 squares of one number. */
#pragma once

#include "core/names.h"
#include "core/walk.h"
#include "solutions.h"

extern const Command DOMINO_COMMAND;
extern const Kit DOMINO_KIT;

enum {
    MAX_BOARD_SIDE = 1000,
    MAX_NUMBERS = 15,
    MAX_CHIPS = MAX_NUMBERS * (MAX_NUMBERS + 1) / 2,
    MAX_CELLS = 2 * MAX_CHIPS,
    MAX_SQUARES = MAX_CELLS / 4,
};

/* The covered cells are the vertices of a graph, numbered from 1 in reading order. */
typedef struct {
    uint32_t rows, columns;
    uint8_t *vertex_at; /* row by row; NO_VERTEX for an empty cell */
    uint32_t cell_count;
    Cell cells[MAX_CELLS + 1];
    uint8_t partner[MAX_CELLS + 1]; /* the other half of the cell's chip */
    Names chips;
    uint8_t first_half[MAX_CHIPS]; /* by chip */
    uint32_t numbers;              /* 7 for a double-six set */
    bool is_outline;               /* the chips are for the search to find */
    bool is_spaced;                /* its rows were written as separated names */
} Figure;

/* The board's split into 2x2 squares, numbered from 0. */
typedef struct {
    uint32_t count;
    uint8_t of_cell[MAX_CELLS + 1];
    Cell corner[MAX_SQUARES]; /* top left */
} Squares;

typedef struct {
    uint64_t classes; /* fillings, apart from renaming the numbers */
    uint8_t number_of_cell[MAX_CELLS +
                           1];      /* the first filling found, or the latest if each is visited */
    uint8_t partner[MAX_CELLS + 1]; /* its chips */
} Fillings;

/* What to do with the fillings. */
typedef struct {
    bool wants_one;
    bool (*visit)(const Fillings *fillings, void *data,
                  GError **error); /* one a class; may be NULL */
    void *data;
    Budget budget;
} SearchOptions;

/* figure.c. Cells are added in reading order. */
bool figure_init(Figure *figure, uint32_t rows, uint32_t columns, GError **error);
void figure_clear(Figure *figure);
bool figure_add_cell(Figure *figure, Cell cell, Text chip, GError **error);
Vertex figure_at(const Figure *figure, Cell cell);

/* If a chip lacks its second half, `*lone_half` is the first; else it is left alone. */
bool figure_finish(Figure *figure, Vertex *lone_half, GError **error);

/* read.c */
bool domino_read(Figure *figure, Tokenizer *input, bool is_outline, GError **error);
bool domino_take(Figure *figure, NumberTable board, GError **error);

/* squares.c */
bool domino_find_squares(const Figure *figure, Squares *squares, const Monitor *monitor,
                         GError **error);

/* solve.c. The filling is verified. */
bool domino_solve(const Figure *figure, const Squares *squares, SearchOptions *options,
                  Fillings *fillings, GError **error);

/* The number of fillings, in decimal. The caller frees it. */
char *domino_count(const Figure *figure, const Fillings *fillings);

typedef struct {
    Solutions solutions;
    bool is_outline;

    Figure figure;
    Squares squares;
    Fillings fillings;
} DominoState;

/* A solution's cell holds its chip, from 1, above its pips. */
enum { PIP_BITS = 4, PIP_MASK = (1 << PIP_BITS) - 1 };

/* write.c */
extern const Format DOMINO_FORMATS[];

/* draw.c */
bool domino_draw(const Run *run, Output *picture, GError **error);
