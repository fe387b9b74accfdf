/* What the files of the points' reader share. */
#pragma once

#include "points/read/read.h"

/* A dialect's columns are those of x, y and z, and then this one. */
enum { NAME_COLUMN = MAX_AXES };

enum {
    FORM_IN_SPACE = 1 << 0,
    FORM_TITLED = 1 << 1,    /* the coordinates were found by their titles */
    FORM_COMMENTED = 1 << 2, /* the header is the comment above the first row */
};

static inline uint32_t dialect_dimensions(const Dialect *dialect)
{
    return dialect->form & FORM_IN_SPACE ? 3 : 2;
}

/* In form.c. */

extern const Syntax POINT_SYNTAXES[];

/* `data` is the PointTableOptions. */
bool judge_point_table(const Sample *sample, const void *data, Dialect *dialect, GError **error);

/* Whether the titles of x and y are those of a longitude and a latitude. */
bool titles_are_geographic(const Row *header, const Dialect *dialect);

/* Splits a comment into `width` titles. The count is 0 if it has another number of them. */
bool split_commented_header(Row *header, Text comment, Syntax syntax, size_t width, GError **error);

/* In coordinates.c. */

/* What the numbers so far show of how they are written. */
typedef struct {
    char mark;        /* a point or a comma; 0 until one is met */
    bool is_decimal;  /* the mark cannot be one that groups thousands */
    bool has_whole;   /* a number other than 0 has no mark */
    Place place;      /* of the first number with the mark */
    Excerpt spelling; /* of that number */
} Notation;

/* Then no number with a decimal point, or with no mark, can tell anything new. */
static inline bool notation_is_plain(const Notation *notation)
{
    return notation->mark == '.' && notation->is_decimal;
}

bool read_coordinates(const Row *row, const Dialect *dialect, const Tokenizer *input,
                      Notation *notation, double *coordinates, GError **error);

/* After the last row. Fails if the points would lie otherwise, had the mark grouped thousands. */
bool notation_settle(const Notation *notation, char delimiter, const Tokenizer *input,
                     GError **error);
