/* Plain solutions that make the one mistake named by their argument. The test finds the names in
 * the source: WRONG must be caught, and HARMLESS gives the reason why no legal input shows it. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *mistake = "";

#define WRONG(name) (mistake[0] == (name)[0] && strcmp(mistake, name) == 0)
#define HARMLESS(name, reason) WRONG(name)

static inline void choose_mistake(int argc, char **argv)
{
    mistake = argc > 1 ? argv[1] : "";
}

static inline int read_number(void)
{
    int number = 0;
    if (scanf("%d", &number) != 1)
        exit(1);
    return number;
}

/* Stands for an array that is too short, whose overflow might go unnoticed in a real program. */
static inline void overflow_if(bool is_beyond)
{
    if (is_beyond)
        exit(1);
}

static inline void print_table(const int *cells, int rows, int columns)
{
    for (int cell = 0; cell < rows * columns; cell++)
        printf("%d%c", cells[cell], (cell + 1) % columns ? ' ' : '\n');
}
