/* The work on one connected component, shared by the files of this folder. */
#pragma once

#include "recover/census.h"
#include "recover/recover.h"
#include "recover/vote.h"

/* Lasts for a whole recovery. */
typedef struct {
    const Network *network;
    const RecoverOptions *options;
    Layout *layout;
    Budget budget;
    uint64_t optimising;
    const Lattice *lattices[PATTERN_COUNT + 1]; /* made when first needed; the user's is last */
    Component largest;                          /* of those that are laid out */
    Component latest_torus;                     /* the latest with every cell and every bond */
} Context;

typedef struct {
    Context *context;
    Subgraph subgraph;
    Vertex *original; /* by the subgraph's vertices, which are in breadth-first order */
    Census census;

    Cell *cells; /* likewise: the result, */
    Component component;

    Unrolling picture;    /* or the nearest thing to one, with the edges that it drops */
    bool has_false_edges; /* they are few, and so taken to be false */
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

/* All that is tried on one lattice. */
typedef struct {
    const Lattice *lattice;
    Candidates candidates; /* the first is the open lattice */
    Outcome flat;          /* of the search on that */
    Unrolling unrolling;   /* likewise */
    uint32_t rounds;
    bool is_fragment; /* only the file's largest component speaks for this lattice */
    bool stays_flat;  /* so no wrap is invented to explain what a later lattice does without */
} Family;

enum { MAX_FAMILIES = PATTERN_COUNT + 1 };

typedef enum { FAMILY_FITS, FAMILY_OPEN, FAMILY_RULED_OUT } Standing;

typedef struct {
    Family items[MAX_FAMILIES];
    size_t count;
    const Family *pictured; /* the one that the subproblem's picture is of */
    bool has_doubt;         /* a seam shows that some space was missed */
} Families;

/* In choose.c: the lattices that the options and the graph's cycles allow, the likeliest first. */
bool choose_lattices(Subproblem *subproblem, Family families[MAX_FAMILIES], size_t *count,
                     GError **error);

/* In infer.c. Fills `cells` and `component`. If there is no layout it fails, and leaves `picture`
 * and `witness`. */
bool infer_layout(Subproblem *subproblem, GError **error);

/* Whether wraps are looked for in a family. */
bool may_wrap(const Subproblem *subproblem, const Family *family);

/* The unrolling in a candidate's space, from the one that suggested it if there was one. */
bool unroll_candidate(Subproblem *subproblem, const Family *family, const Candidate *candidate,
                      Unrolling *unrolling, GError **error);

/* In weigh.c. Keeps the best picture in the subproblem, and may open a family again. */
bool weigh_family(Subproblem *subproblem, Families *families, Family *family, Standing *standing,
                  GError **error);

/* In explain.c. Sets the witness, and fails with the reason why a family does not fit. */
bool refuse(Subproblem *subproblem, const Family *family, GError **error);

/* In refine.c. Turns the layout upright, compacts it if asked, orients it and verifies it. */
bool finish_layout(Subproblem *subproblem, GError **error);
