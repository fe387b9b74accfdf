#include "problem.h"

#include "domino/domino.h"
#include "jigsaw/jigsaw.h"
#include "ninja/ninja.h"

const Problem *const PROBLEMS[] = {&JIGSAW, &NINJA, &DOMINO, NULL};
