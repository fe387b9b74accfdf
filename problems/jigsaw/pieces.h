/* Reads pieces one at a time, from a table of numbers or from a file, however that is laid out. */
#pragma once

#include "piece_list.h"
#include "puzzle.h"

/* The words of one line. Only the first few are kept. */
enum { ROW_WORDS = PIECE_SIDES + 1 };

typedef struct {
    size_t count;   /* 0 at the end of the input */
    bool is_packed; /* one word of four characters, which now stand as four words */
    GString *words[ROW_WORDS];
    Place places[ROW_WORDS];
} PieceRow;

typedef struct {
    bool has_header, has_titles, is_list;
    size_t columns; /* of every line; 0 if line breaks mean nothing, as in the contest */
    bool is_packed;
    const char *hint; /* what the file looks like, should it turn out malformed; or NULL */
} FileShape;

typedef struct {
    const PieceSource *source;
    FileShape shape;
    uint32_t most;
    uint32_t count; /* 0 if the pieces go on to the end of the input */
    uint32_t taken;
    Cell size; /* zero if none is given */
    bool counts_from_zero;
    PieceRow row;
    PieceList list; /* if the shape is that */
    GString *border, *storage;
} PieceReader;

/* By Direction. Integers have their plain spelling, except under --pair. Valid until the next piece
 * is read. */
typedef struct {
    Token labels[PIECE_SIDES];
    bool is_straight[PIECE_SIDES];
} Piece;

/* piece_row.c */
bool piece_row_read(PieceRow *row, Tokenizer *input, GError **error);
void piece_row_clear(PieceRow *row);

/* Appends the row's next word, which must have room. */
void piece_row_add(PieceRow *row, Token word);

/* file_shape.c: looks ahead, and takes nothing from the input. */
bool file_shape_find(FileShape *shape, const PieceSource *source, GError **error);

/* pieces.c: reads up to the first of at most `most` pieces. */
bool pieces_open(PieceReader *reader, const PieceSource *source, uint32_t most, GError **error);
void pieces_clear(PieceReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PieceReader, pieces_clear)

typedef bool (*TakePiece)(const PieceReader *reader, const Piece *piece, void *data,
                          GError **error);

/* Hands over each piece, which `reader->taken` then numbers, and checks that the input ends. */
bool pieces_read(PieceReader *reader, TakePiece take, void *data, GError **error);

/* `succeeded`, having added the shape's hint to the error if it is false. */
bool pieces_hinted(bool succeeded, const PieceReader *reader, GError **error);
