/* Everything that the commands compute.
 *
 * Each gridrec_solve_ function runs a command on one kind of input, at the cost that the command
 * has. All arguments are borrowed for the call, and the caller owns the answer.
 *
 * `options` is NULL, or a list that ends with NULL. It holds the command's long options without
 * their dashes, such as "repair" or "lattice=king", except "output", "format" and "quiet".
 *
 * Malformed input and failures of the system give NULL and an error. Input that has no solution,
 * or that stays undecided, gives an answer with a verdict. */
#pragma once

#include <gridrec/common.h>

G_BEGIN_DECLS

/* It never changes, so threads may share it. */
typedef struct GridrecAnswer GridrecAnswer;

/* Reads a file in any format that the command takes. */
GRIDREC_API GridrecAnswer *gridrec_solve_file(const char *command, const char *path,
                                              const char *const *options,
                                              const GridrecProgress *progress, GError **error);

/* The same for a file's contents. `name` stands in messages, and its extension counts. */
GRIDREC_API GridrecAnswer *gridrec_solve_text(const char *command, const char *name,
                                              const char *text, size_t length,
                                              const char *const *options,
                                              const GridrecProgress *progress, GError **error);

/* One of the three problems, from a table of numbers, row by row. For "jigsaw" a row is a piece's
 * four labels, and for "ninja" a street's two crossings. For "domino" the table is the board, with
 * a chip's number or 0 in each cell. */
GRIDREC_API GridrecAnswer *gridrec_solve_puzzle(const char *command, const uint32_t *numbers,
                                                size_t rows, size_t columns,
                                                const char *const *options,
                                                const GridrecProgress *progress, GError **error);

/* "recover" on `edge_count` pairs of numbers. If `vertex_count` is 0, the vertices are the numbers
 * that occur, as in a file. Else they are all those below it, and `names`, unless it is NULL, has
 * a name in UTF-8 for each, for messages and pictures. */
GRIDREC_API GridrecAnswer *gridrec_solve_graph(const uint32_t *edges, size_t edge_count,
                                               size_t vertex_count, const char *const *names,
                                               const char *const *options,
                                               const GridrecProgress *progress, GError **error);

/* "points" on `count` points, each with 2 or 3 coordinates. */
GRIDREC_API GridrecAnswer *gridrec_solve_points(const double *coordinates, size_t count,
                                                size_t dimensions, const char *const *options,
                                                const GridrecProgress *progress, GError **error);

/* "mesh" on arrays such as gridrec_mesh_split() takes. */
GRIDREC_API GridrecAnswer *gridrec_solve_mesh(const uint32_t *cells, size_t cell_count,
                                              size_t corners, const double *points,
                                              size_t node_count, const char *const *options,
                                              const GridrecProgress *progress, GError **error);

/* "picture" on pixels, row by row without padding. 1 to 4 channels are grey, grey and alpha, RGB,
 * or RGB and alpha. A sample has 8 bits, or 16 in the machine's order. Unless `tiles` is 0, the
 * pixels are that many loose tiles, one below the other, as if from a folder. */
GRIDREC_API GridrecAnswer *gridrec_solve_picture(const void *pixels, size_t height, size_t width,
                                                 size_t channels, size_t bits, size_t tiles,
                                                 const char *const *options,
                                                 const GridrecProgress *progress, GError **error);

/* NULL if there is a solution. Else GRIDREC_ERROR_NO_SOLUTION with the reason, which includes a
 * count of 0, or GRIDREC_ERROR_UNDECIDED. It belongs to the answer. O(1). */
GRIDREC_API const GError *gridrec_answer_verdict(const GridrecAnswer *answer);

/* The tables of an answer. They hold integers unless their comment says otherwise. Vertices,
 * points, components, blocks and coordinates count from 0, and -1 stands for none. */
typedef enum {
    GRIDREC_FIELD_NOTES,   /* strings: what the command would note on standard error */
    GRIDREC_FIELD_WITNESS, /* of a verdict: the vertices, pieces, crossings or cells at the fault,
                              if it knows them */
    GRIDREC_FIELD_SHAPES, /* each solution's, island's, component's or block's three sizes; the last
                             is 0 if it is flat */

    /* jigsaw, ninja, domino */
    GRIDREC_FIELD_COUNTS,   /* strings: the number of solutions, and for domino that of classes */
    GRIDREC_FIELD_CONTENTS, /* each cell's piece, crossing or pips, shape after shape */
    GRIDREC_FIELD_TURNS,    /* likewise, the piece's side at the top */
    GRIDREC_FIELD_FLIPPED,  /* likewise, 1 if the piece is flipped */
    GRIDREC_FIELD_CHIPS,    /* likewise, the chip */
    GRIDREC_FIELD_WHOLE,    /* one row: 0 if "partial" made no whole puzzle, else 1 */
    GRIDREC_FIELD_FOREIGN,  /* the pieces that no chain of labels joins to the first island */
    GRIDREC_FIELD_MISFITS,  /* the other pieces that fit nowhere */

    /* recover, points */
    GRIDREC_FIELD_NAMES,      /* strings: each vertex's or point's name */
    GRIDREC_FIELD_NUMBERS,    /* each name as a number, if it is one from 0 to 2^32 - 1 */
    GRIDREC_FIELD_POSITIONS,  /* each one's component and three coordinates, in the shape's order */
    GRIDREC_FIELD_LATTICES,   /* strings: each component's lattice */
    GRIDREC_FIELD_WRAPS,      /* for each component, by axis: whether it wraps, shift, mirror */
    GRIDREC_FIELD_UNIQUENESS, /* each component's GridrecUniqueness */
    GRIDREC_FIELD_EDGES,      /* the two vertices of each edge that was read */
    GRIDREC_FIELD_DROPPED,    /* likewise, those that "repair" dropped */

    /* points */
    GRIDREC_FIELD_COORDINATES, /* reals: each point's; for recover, each vertex's x and y as drawn;
                                  for mesh, those of each row of NODES */
    GRIDREC_FIELD_FITS,        /* reals: each component's rms and worst error, in steps */
    GRIDREC_FIELD_MISSING,     /* the component, row and column of each cell without a point */
    GRIDREC_FIELD_MISSING_AT,  /* reals: where those points would lie */

    /* mesh; nodes and cells have the input's own numbers */
    GRIDREC_FIELD_NODES,       /* block after block, with the last axis fastest */
    GRIDREC_FIELD_CELLS,       /* likewise */
    GRIDREC_FIELD_INTERFACES,  /* two ranges, then the second block's axis for each of the first's
                                  three; a range is a block and its first and last node's three
                                  indices */
    GRIDREC_FIELD_PATCHES,     /* a range for each part of a named boundary */
    GRIDREC_FIELD_PATCH_NAMES, /* strings: their names */
    GRIDREC_FIELD_LEFT_OUT,    /* the cells that "partial" left out */

    /* points */
    GRIDREC_FIELD_SPACINGS, /* reals: each component's two pitches, and its angle in degrees */
    GRIDREC_FIELD_MODELS,   /* strings: what explains each component */
    GRIDREC_FIELD_FITTED,   /* reals: each point's residual, and then where the others put it */
    GRIDREC_FIELD_WELLS,    /* strings: each point's, such as "A1"; empty for a stray */

    /* recover */
    GRIDREC_FIELD_STEPS, /* of each learnt stencil, one of each opposite pair: the component, and
                            three offsets in the shape's order */
    GRIDREC_FIELD_BONDS, /* each component's edges, and all the bonds between its vertices' cells */

    /* picture, which also has SHAPES, CONTENTS and TURNS; tiles count from 1, and a hole is 0 */
    GRIDREC_FIELD_DOUBTFUL, /* the two tiles of each joint that is a guess */
    GRIDREC_FIELD_TILE,     /* one row: a tile's height and width in pixels */
    GRIDREC_FIELD_FILES,    /* strings: each tile's file, if they came from a folder */
} GridrecField;

/* Row by row. Only the items of the field's type are not NULL. The library allocates tables, so
 * members may be added. */
typedef struct {
    size_t rows, columns;
    int64_t *integers;
    double *reals;
    const char **strings;
} GridrecTable;

/* A field that the answer does not have gives a table without rows. The caller owns the result.
 * Linear time. */
GRIDREC_API GridrecTable *gridrec_answer_table(const GridrecAnswer *answer, GridrecField field,
                                               GError **error);

/* What the command writes with that --format, such as "svg"; for "recover", "lattice" is what
 * --save-lattice writes. The caller owns the result. Linear time. A verdict is an error in a format
 * that cannot show it. */
GRIDREC_API GBytes *gridrec_answer_write(const GridrecAnswer *answer, const char *format,
                                         GError **error);

/* The same with all the files of a format that has several, such as "vtm". The result leads from
 * each relative path to its GBytes, and `name` is the path of the main file. */
GRIDREC_API GHashTable *gridrec_answer_write_files(const GridrecAnswer *answer, const char *format,
                                                   const char *name, GError **error);

/* Frees an answer, or nothing if it is NULL. Its tables stay valid. */
GRIDREC_API void gridrec_answer_free(GridrecAnswer *answer);

/* Frees a table, or nothing if it is NULL. */
GRIDREC_API void gridrec_table_free(GridrecTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GridrecAnswer, gridrec_answer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GridrecTable, gridrec_table_free)

G_END_DECLS
