/* A mesh as a file gives it: cells of any kind with their places, and perhaps data. */
#pragma once

#include "io/row.h"
#include "mesh/mesh.h"

typedef enum { MESH_OBJ, MESH_VTK, MESH_GMSH, MESH_SU2, MESH_UNKNOWN } MeshFormat;

/* Ends with NULL, at MESH_UNKNOWN. */
extern const char *const MESH_FORMAT_NAMES[];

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

/* A side of a cell that the file puts on a named boundary. */
typedef struct {
    uint32_t name;     /* among `boundary_names` */
    uint32_t nodes[4]; /* the mesh's, in any order; an edge of a sheet has the first two */
} BoundaryFace;

typedef struct {
    Mesh mesh;
    Tokenizer *input;
    Origin *origins;
    size_t file_cells;
    const NumberType *point_type; /* float or double */
    GArray *data;                 /* of DataArray */
    GPtrArray *dropped;           /* the names of what no output keeps, for a note */
    bool has_dropped_more;        /* than a note can list */

    GPtrArray *boundary_names; /* may be NULL */
    BoundaryFace *boundary;
    size_t boundary_count;

    bool is_partial;    /* cells that cannot lie in a block are then left out, */
    uint64_t *left_out; /* and listed by the file's numbers, ascending */
    size_t left_out_count;

    /* Only the cells of the highest dimension are kept. The first of those with another shape: */
    const char *stranger;
    Origin stranger_origin;
} MeshFile;

void mesh_file_clear(MeshFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeshFile, mesh_file_clear)

/* The file must not move afterwards, and the input must outlive it. */
bool read_mesh(Tokenizer *input, MeshFormat format, MeshFile *file, GError **error);

/* The number by which the file knows one of the mesh's cells. */
uint64_t mesh_file_cell_number(const MeshFile *file, size_t cell);

/* For the readers. */
typedef struct {
    const char *name; /* NULL for a quadrilateral or hexahedron */
    uint8_t dimensions;
    uint16_t nodes; /* 0 if any number */
} Shape;

/* SU2 numbers its shapes as VTK does. */
Shape vtk_shape(int64_t type);

bool mesh_file_add_node(MeshFile *file, const double point[3], Place place, GError **error);

/* `nodes` go round a face, from 0, and are read only if the shape has no name. */
bool mesh_file_add_cell(MeshFile *file, Shape shape, const uint32_t *nodes, uint64_t line,
                        GError **error);

void mesh_file_drop(MeshFile *file, const char *what);

bool read_obj(MeshFile *file, GError **error);
bool read_vtk(MeshFile *file, GError **error);
bool read_gmsh(MeshFile *file, GError **error);
bool read_su2(MeshFile *file, GError **error);
