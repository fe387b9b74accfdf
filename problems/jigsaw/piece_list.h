/* Pieces as a list pasted from code: each in brackets of its own, or all in one pair. */
#pragma once

#include "io/tokenizer.h"

enum { MAX_LIST_DEPTH = 16 };

typedef enum { ITEM_END, ITEM_OPENING, ITEM_CLOSING, ITEM_WORD } ItemKind;

typedef struct {
    Tokenizer *input;
    GString *token; /* the tokenizer's latest, which may hold several items */
    size_t used;
    Place place; /* of what is left of it */

    ItemKind kind; /* of the item that comes next */
    Token item;
    bool is_quoted;

    char closers[MAX_LIST_DEPTH]; /* that the open brackets wait for */
    size_t depth;
    uint64_t sides; /* taken so far */
    bool is_flat;   /* all pieces share one pair of brackets */
} PieceList;

/* Whether a line starts with four words in brackets, or most words stand together in brackets.
 * Takes them from `look`. */
bool looks_like_list(Tokenizer *look);

/* Moves to the first side. */
bool piece_list_open(PieceList *list, Tokenizer *input, GError **error);
void piece_list_clear(PieceList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PieceList, piece_list_clear)

/* Fails unless `item` is a side. */
bool piece_list_expect_side(const PieceList *list, GError **error);

/* Moves from that side to the next, or to the end of the input. */
bool piece_list_advance(PieceList *list, GError **error);
