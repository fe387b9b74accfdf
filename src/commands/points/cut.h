/* The places of the points along one axis, cut into lines. */
#pragma once

#include "points/sheet.h"

typedef struct {
    double value;
    Vertex point;
} Shadow;

typedef struct {
    uint32_t count;
    double mean, squares;
    int32_t number;
} Line;

/* One axis. */
typedef struct {
    Shadow *sorted;
    uint32_t count;
    double floor;      /* of a line's deviation */
    double least_gap;  /* closer lines are one that is ragged */
    uint32_t *line_of; /* by point */
    Line *lines;
    uint32_t line_count;
    double variance; /* of a typical line */
    double pitch;    /* the commonest gap */
    bool is_even;
    Vector along;
} Cut;

/* Welford's update. */
void line_add(Line *line, double value);

/* Of so many values, as an unordered set, anywhere on that length. */
double cost_as_strewn(uint32_t count, double length);

/* False if the values show no lines. */
bool cut_where_cheapest(Cut *cut);

/* Cuts into `wanted` lines of at most `longest` points by least squares. No line has two points of
 * one line of `other`, unless that is NULL. Leaves no lines if that cannot be. */
bool cut_into(Cut *cut, uint32_t wanted, uint32_t longest, const Cut *other, GError **error);

/* The gap before a line. */
double cut_gap_before(const Cut *cut, uint32_t line);

/* How many pitches a gap is; 0 if that is no whole number. */
int32_t cut_multiple_of(const Cut *cut, double gap, double pitch);

/* Finds the typical variance and the commonest gap, and numbers the lines. `room` holds a number
 * for each. */
void cut_number_lines(Cut *cut, bool has_lanes, double *room);

/* A ragged line, such as a table's first column, has a variance of its own where that saves more
 * than it costs; so has a sharp one among ragged ones. */
double cut_line_variance(const Cut *cut, const Line *line);

double cost_of_lines(const Cut *cut);

/* Drops the lines of so few points that strays may have made them. Such a point's line is then
 * past the last. */
void cut_drop_lone_lines(Cut *cut);
