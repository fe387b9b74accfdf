/* The work on one connected component, shared by the files of this folder. */
#pragma once

#include "recover/cost.h"
#include "recover/recover.h"
#include "recover/stencil.h"
#include "recover/vote.h"

/* Lasts for a whole recovery. */
typedef struct {
    const Network *network;
    const RecoverOptions *options;
    Layout *layout;
    Budget budget;
    uint64_t optimising;
    bool cut_choosing, cut_compacting;          /* the time limit did */
    const Lattice *lattices[PATTERN_COUNT + 1]; /* made when first needed; the user's is last */
    Component largest;                          /* of those that are laid out */
    Component latest_torus;                     /* the latest with every cell and every bond */
} Context;

static inline bool is_out_of_time(const Context *context, const GError *error)
{
    return g_error_matches(error, GRIDREC_ERROR, GRIDREC_ERROR_UNDECIDED) &&
           g_get_monotonic_time() >= context->budget.deadline;
}

/* A lattice that has room for a graph which does not show it. */
typedef struct {
    const Lattice *lattice;
    double usage;  /* the share of its bonds that the graph would use */
    double excess; /* its layout's bits beyond a list of the edges; 0 if nothing was laid out */
} Unshown;

typedef struct {
    Context *context;
    Subgraph subgraph;
    Vertex *original; /* by the subgraph's vertices, which are in breadth-first order */
    Census census;
    bool has_rivals; /* several lattices compete */

    Cell *cells; /* likewise: the result, */
    Component component;
    bool was_turned; /* to stand upright */

    Unrolling picture;    /* or the nearest thing to one, with the edges that it drops */
    bool has_false_edges; /* without them it is the best reading */
    Unshown unshown;
    Witness witness;
} Subproblem;

static inline Embedding subproblem_embedding(Subproblem *subproblem)
{
    return (Embedding){&subproblem->component, &subproblem->subgraph.graph, subproblem->original,
                       subproblem->cells};
}

static inline Task subproblem_task(Subproblem *subproblem, Space space, uint64_t most_work)
{
    return (Task){.subgraph = &subproblem->subgraph,
                  .space = space,
                  .most_work = most_work,
                  .is_induced = subproblem->context->options->is_induced,
                  .optimising = &subproblem->context->optimising};
}

/* Its axes are then ours to choose. */
static inline bool is_learnt(const Subproblem *subproblem, const Lattice *lattice)
{
    return !subproblem->context->options->pattern && lattice_is_stencil(lattice);
}

/* A reading may have taken the cells away. */
static inline bool subproblem_make_room(Subproblem *subproblem, GError **error)
{
    return subproblem->cells || (subproblem->cells = array_new(
                                     Cell, (size_t)subproblem->subgraph.graph.order + 1, error));
}

/* In refine.c. Moves the result out into a reading, and weighs that; and moves it back. */
bool subproblem_read(Subproblem *subproblem, Reading *reading, GError **error);
void subproblem_take(Subproblem *subproblem, Reading *reading);

typedef enum { FAMILY_OPEN, FAMILY_FITS, FAMILY_RULED_OUT } Standing;

/* All that is tried on one lattice. */
typedef struct {
    const Lattice *lattice;
    Forecast forecast;
    bool is_fragment; /* only the file's largest component speaks for this lattice */

    Reading chance; /* has no layout; a lattice that nobody named must beat it */

    Candidates candidates; /* the first is the open lattice */
    Outcome flat;          /* of the search on that */
    Unrolling unrolling;   /* likewise */
    uint32_t rounds;
    Standing standing;

    Reading reading;      /* the layout that fits, or else the best picture */
    bool has_false_edges; /* the picture drops so few that they are taken to be false */
    bool has_seam;        /* some of them look like a seam */
    bool has_doubt;       /* so a space may have been missed */
} Family;

/* The built-in lattices, a learnt one and a fragment's. */
enum { MAX_FAMILIES = PATTERN_COUNT + 2 };

typedef struct {
    Family items[MAX_FAMILIES];
    size_t count;
} Families;

/* In propose.c: the lattices that the options and the graph's cycles allow, the likeliest first. */
bool propose_lattices(Subproblem *subproblem, Families *families, GError **error);

/* In fit.c: one more round of work on an open family. Wraps that cannot beat `lead`, which is
 * a rival reading or NULL, are not searched. */
bool fit_round(Subproblem *subproblem, Family *family, const Reading *lead, GError **error);

/* In choose.c. Fills `cells` and `component`. If there is no layout it fails, and leaves `picture`
 * and `witness`. */
bool choose_layout(Subproblem *subproblem, GError **error);

/* Remembers, for a refusal's reason, the roomy lattice that the graph comes nearest to showing. */
void note_unshown(Subproblem *subproblem, Unshown unshown);

/* In explain.c. Sets the witness, and fails with the reason why a family does not fit. */
bool refuse(Subproblem *subproblem, const Family *family, GError **error);

/* In refine.c. Compacts the upright layout if asked, orients it and verifies it. */
bool finish_layout(Subproblem *subproblem, GError **error);
