/* The numbers of a file that may be text or binary. */
#pragma once

#include "mesh/read/file.h"

typedef struct {
    Tokenizer *input;
    bool is_binary, is_big_endian;
    Place place; /* of the last number; line 0 if it was binary */
} Numbers;

extern const NumberType *const INT32_TYPE;
extern const NumberType *const UINT32_TYPE;
extern const NumberType *const UINT64_TYPE;
extern const NumberType *const DOUBLE_TYPE;
extern const NumberType *const INT64_TYPE;
extern const NumberType *const BYTE_TYPE;
extern const NumberType *const ID_TYPE;

/* By its name in legacy VTK, or NULL. */
const NumberType *number_type_named(Text name);

/* A whole number may take 64 bits, whatever its type; number_fits() tells. */
bool parse_number(Text word, const NumberType *type, Value *value);
bool number_fits(const NumberType *type, Value value);

/* Steps over the end of the line of text before binary numbers. */
bool numbers_begin(Numbers *numbers, GError **error);

bool numbers_value(Numbers *numbers, const NumberType *type, Value *value, GError **error);
bool numbers_skip(Numbers *numbers, const NumberType *type, uint64_t count, GError **error);

/* A whole number from 0 to `most`; `what` names it in a message. */
bool numbers_count(Numbers *numbers, const NumberType *type, const char *what, uint64_t most,
                   uint64_t *count, GError **error);

/* Reads three coordinates as the file's next node. */
bool numbers_node(Numbers *numbers, const NumberType *type, MeshFile *file, GError **error);
