/* A mesh as a file gives it: cells of any kind with their places, and perhaps data. */
#pragma once

#include "io/row.h"
#include "mesh/interfaces.h"

typedef enum {
    MESH_OBJ,
    MESH_VTK,
    MESH_GMSH,
    MESH_SU2,
    MESH_VTU,
    MESH_VTP,
    MESH_UNKNOWN
} MeshFormat;

/* Ends with NULL, at MESH_UNKNOWN. */
extern const char *const MESH_FORMAT_NAMES[];

enum { MAX_ZONES = 1000000 };

typedef struct {
    MeshFormat format;
    uint32_t zone; /* of an SU2 file, from 1; 0 if it must have only one */
    bool is_partial, welds;
    double tolerance; /* of welding */
} MeshReading;

/* How numbers are stored in a binary file. */
typedef struct {
    const char *name, *xml_name; /* in VTK's two formats */
    uint8_t bytes;
    bool is_real, is_signed;
} NumberType;

typedef union {
    double real;
    int64_t integer; /* the bits, if the type is unsigned */
} Value;

/* What an array means to VTK. */
typedef struct {
    const char *keyword, *xml_name; /* in its two formats */
    uint32_t components;            /* 0 if the file must say */
} DataRole;

enum { ROLE_SCALARS, ROLE_COLOURS, ROLE_GLOBAL_IDS, ROLE_PEDIGREE_IDS, ROLES_END = 10 };

extern const DataRole DATA_ROLES[ROLES_END];

/* Point or cell data of a VTK file. */
typedef struct {
    char *name;
    const DataRole *role;       /* may be NULL */
    GPtrArray *component_names; /* NULL, or one for each, which may be empty */
    const NumberType *type;
    uint32_t components;
    bool is_on_cells;
    bool has_non_finite; /* which VTK reads only from binary data */
    Value *values;
} DataArray;

/* Where a cell stands in the file. */
typedef struct {
    uint32_t line;  /* 0 in binary data */
    uint32_t index; /* among the file's cells of all kinds */
} Origin;

/* A cell that cannot lie in a block. */
typedef struct {
    const char *shape;
    Origin origin;
} UnusableCell;

/* The last two nodes of a boundary face that is an edge. */
#define NO_NODE UINT32_MAX

typedef struct {
    Mesh mesh;
    Tokenizer *input;
    Origin *origins;
    size_t file_cells;
    uint64_t *cell_tags;          /* by an origin's index, if the format has them */
    uint32_t zone;                /* the one to read */
    const NumberType *point_type; /* float or double */
    GArray *data;                 /* of DataArray */
    GPtrArray *dropped;           /* the names of what no output keeps, for a note */
    bool has_dropped_more;        /* than a note can list */

    GPtrArray *boundary_names; /* may be NULL */
    BoundaryFace *boundary;    /* whose names are among those */
    size_t boundary_count;
    size_t boundary_cells; /* how many of the file's cells live on as such faces */

    bool is_partial;    /* cells that cannot lie in a block are then left out, and else refused */
    uint64_t *left_out; /* those, by the file's numbers, ascending */
    size_t left_out_count;
    size_t faulty_cell; /* the mesh's */

    /* Only the cells of the highest dimension are kept. Among those: */
    UnusableCell *unusable;
    size_t unusable_count;
    bool has_higher_order;
} MeshFile;

void mesh_file_clear(MeshFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeshFile, mesh_file_clear)

/* The file must not move afterwards, and the input must outlive it. */
void mesh_file_init(MeshFile *file, Tokenizer *input, MeshReading reading);

/* Initialises the file, fills it and sifts it. */
bool read_mesh(Tokenizer *input, MeshReading reading, MeshFile *file, GError **error);

/* The number by which the file knows one of the mesh's cells. */
uint64_t mesh_file_cell_number(const MeshFile *file, size_t cell);

uint64_t mesh_file_origin_number(const MeshFile *file, Origin origin);

/* "FILE:LINE:1" or the like. The caller frees it. */
char *mesh_file_describe(const MeshFile *file, Origin origin);

/* sift.c: after any reader, drops ghosts, welds, and refuses or leaves out what no block can hold.
 */
bool mesh_file_sift(MeshFile *file, MeshReading reading, GError **error);

/* For the readers. */
typedef struct {
    const char *name; /* NULL for a quadrilateral or hexahedron */
    uint8_t dimensions;
    uint16_t nodes; /* 0 if any number; more than the corners at a higher order */
} Shape;

/* Of a line, quadrilateral or hexahedron. */
static inline uint32_t shape_corners(Shape shape)
{
    return 1U << shape.dimensions;
}

/* SU2 numbers its shapes as VTK does. */
Shape vtk_shape(int64_t type);

/* As tokenizer_check_name(), for a name whose bytes the tokenizer may not have seen. */
bool mesh_file_check_name(const MeshFile *file, Token name, GError **error);

/* Fails if the input is converted from an encoding, which would alter the binary data that is
 * announced at this place. */
bool mesh_file_expect_binary(const MeshFile *file, Place place, GError **error);

bool mesh_file_add_node(MeshFile *file, const double point[3], Place place, GError **error);

/* `nodes` are the corners. They go round a face, from 0, and are read only if the shape has no
 * name. */
bool mesh_file_add_cell(MeshFile *file, Shape shape, const uint32_t *nodes, uint64_t line,
                        GError **error);

/* Returns its index. Names may repeat, and those that no face uses go. */
uint32_t mesh_file_add_boundary(MeshFile *file, Text name);

/* Whether the shape can be a side of a cell: a line or a quadrilateral. */
static inline bool shape_is_side(Shape shape)
{
    return shape.dimensions == 1 || (shape.dimensions == 2 && !shape.name);
}

/* The shape is a side. It goes again unless it has one dimension less than the mesh. */
bool mesh_file_add_face(MeshFile *file, uint32_t name, Shape shape, const uint32_t *corners,
                        GError **error);

void mesh_file_drop(MeshFile *file, const char *what);

bool read_obj(MeshFile *file, GError **error);
bool read_vtk(MeshFile *file, GError **error);
bool read_vtk_xml(MeshFile *file, GError **error);
bool read_gmsh(MeshFile *file, GError **error);
bool read_su2(MeshFile *file, GError **error);
