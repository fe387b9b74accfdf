/* The three problems, from memory. Input arrays are borrowed for the call only. */
#pragma once

#include <gridrec/common.h>

G_BEGIN_DECLS

/* A solved rectangle of pieces or crossings. */
typedef struct GridrecGrid GridrecGrid;

/* Assembles `count` pieces. `labels` holds four sides a piece, counter-clockwise; 0 is straight.
 * The lowest-numbered corner goes to the top left. The caller owns the result. O(count). */
GRIDREC_API GridrecGrid *gridrec_jigsaw_assemble(const uint32_t *labels, size_t count,
                                                 const GridrecProgress *progress, GError **error);

/* Maps a city of size × size crossings, numbered from 1. `streets` holds 2·size·(size − 1)
 * pairs. The caller owns the result, the smallest of the eight maps. O(size²). */
GRIDREC_API GridrecGrid *gridrec_ninja_map(const uint32_t *streets, size_t size,
                                           const GridrecProgress *progress, GError **error);

/* Counts the fillings of a domino board. `cells` holds it row by row: 0 for an empty cell, else
 * the number of the chip that covers it. Returns the count in decimal, "0" included, for the
 * caller to g_free(). O(rows · columns), then a search of microseconds for 28 chips.
 * 120 chips have too many fillings to count, and only `progress` ends such a call. */
GRIDREC_API char *gridrec_domino_count(const uint32_t *cells, size_t rows, size_t columns,
                                       const GridrecProgress *progress, GError **error);

/* The grid's height. O(1). */
GRIDREC_API size_t gridrec_grid_rows(const GridrecGrid *grid);

/* The grid's width. O(1). */
GRIDREC_API size_t gridrec_grid_columns(const GridrecGrid *grid);

/* The piece or crossing in a cell, numbered from 1; 0 outside the grid. O(1). */
GRIDREC_API uint32_t gridrec_grid_at(const GridrecGrid *grid, size_t row, size_t column);

/* Which side of the piece in a cell lies at the top, 0 to 3; always 0 for a crossing. O(1). */
GRIDREC_API unsigned gridrec_grid_turn(const GridrecGrid *grid, size_t row, size_t column);

/* Frees a grid, or nothing if it is NULL. O(1). */
GRIDREC_API void gridrec_grid_free(GridrecGrid *grid);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GridrecGrid, gridrec_grid_free)

G_END_DECLS
