/* VTK's XML formats for unstructured grids and polydata. The markup is read first, and says where
 * each array lies in the file. The arrays are then decoded a batch at a time. */
#pragma once

#include "mesh/read/vtk.h"

/* A DataArray element. */
typedef struct {
    Place place;
    GStrv keys, values; /* its attributes */
    const char *name;   /* may be empty */
    Text content;       /* up to the next tag */
    Place content_place;
} XmlArray;

/* The parts of a piece that hold arrays. The first are numbered as in VtkList. */
typedef enum { XML_POINTS = VTK_LISTS, XML_POINT_DATA, XML_CELL_DATA, XML_SECTIONS } XmlSection;

typedef struct {
    Place place;
    uint32_t counts[XML_POINTS + 1]; /* of each list's cells, and of points, as it claims */
    GPtrArray *arrays[XML_SECTIONS]; /* of XmlArray; each may be NULL */
} XmlPiece;

typedef struct {
    MeshFile *file;
    char *bytes; /* the whole input, and a NUL */
    size_t length;
    GPtrArray *pieces;
    GHashTable *roles[2]; /* of points and of cells: from a role's name to its array's */

    bool is_big_endian;
    const NumberType *header_type;
    char *compressor; /* may be NULL */
    bool has_noted_surplus;

    Text appended;
    bool is_appended_raw;
    size_t appended_taken; /* by all arrays so far */
} XmlDocument;

/* xml_markup.c */
bool xml_read_document(XmlDocument *document, GError **error);
void xml_document_clear(XmlDocument *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(XmlDocument, xml_document_clear)

extern const char *const XML_SECTION_NAMES[XML_SECTIONS];

/* NULL if it is missing. */
const char *xml_attribute(const XmlArray *array, const char *key);

/* An attribute's value, which may be NULL, as a number from 0 to `most`. The error has no place. */
bool xml_count(const char *key, const char *value, uint64_t most, uint64_t *count, GError **error);

/* The start of a text that is base64 and white space. A NUL must follow the text somewhere. */
Text xml_base64_span(Text text);

enum { XML_BATCH = 3 * 512, XML_DECODED_BYTES = 3 << 12 };

typedef struct Inflater Inflater;

/* An array that is being read. */
typedef struct {
    XmlDocument *document;
    const XmlArray *array;
    const NumberType *type;
    uint64_t count, done; /* of values */
    enum { XML_TEXT, XML_BASE64, XML_RAW } encoding;
    bool is_appended;
    Text rest;
    Place place; /* of `rest` in text, and else of the element */

    gint base64_state;
    guint base64_bits;
    guchar decoded[XML_DECODED_BYTES + 3];
    size_t decoded_start, decoded_end;

    Inflater *inflater; /* NULL unless the data is compressed */
} XmlStream;

#define fail_in_array(stream, error, format, ...)                                           \
    fail_at((stream)->document->file->input, (stream)->place, error, "array '%s': " format, \
            excerpt(text_of((stream)->array->name)).string, __VA_ARGS__)

/* xml_values.c. NULL for strings, bits and the like. */
const NumberType *xml_type(const XmlArray *array);
bool xml_components(const XmlDocument *document, const XmlArray *array, uint32_t *components,
                    GError **error);

/* The array must hold at least `count` values. That is only a claim until they are read, so callers
 * let their memory grow batch by batch. */
bool xml_open(XmlStream *stream, XmlDocument *document, const XmlArray *array, uint64_t count,
              GError **error);

/* Reads the next values, at most XML_BATCH of them. */
bool xml_read(XmlStream *stream, Value *values, size_t count, GError **error);

/* VTK takes the values that the piece counts and ignores the rest, which may hide a wrong count. */
void xml_note_surplus(const XmlStream *stream);
void xml_stream_clear(XmlStream *stream);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(XmlStream, xml_stream_clear)

/* How many values to read next; 0 at the end. */
static inline size_t xml_batch(const XmlStream *stream)
{
    return (size_t)MIN(stream->count - stream->done, XML_BATCH);
}

/* xml_binary.c */
bool xml_open_binary(XmlStream *stream, GError **error);
bool xml_read_binary(XmlStream *stream, Value *values, size_t count, GError **error);

/* The next bytes, or the next number of a header, as stored: decoded, but not inflated. */
bool xml_take(XmlStream *stream, guchar *bytes, size_t length, GError **error);
bool xml_take_size(XmlStream *stream, uint64_t *size, GError **error);

/* Fails unless a header's size covers the values expected. More than that must fit in `room`. */
bool xml_check_size(const XmlStream *stream, uint64_t bytes, uint64_t room, GError **error);

/* xml_zlib.c */
bool xml_open_zlib(XmlStream *stream, GError **error);
bool xml_inflate(XmlStream *stream, guchar *bytes, size_t length, GError **error);
void inflater_free(Inflater *inflater);

/* xml_data.c: the point and cell data of all pieces. */
bool xml_read_data(XmlDocument *document, GError **error);
