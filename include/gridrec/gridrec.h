/* gridrec rebuilds a grid from which things touch. Include this header alone.
 *
 * A call that fails returns NULL and sets `error`, unless that is NULL. Only the _free functions
 * take such a NULL result.
 *
 * The library never prints, exits or keeps global state, so threads may work on separate
 * objects at once. Its own arrays fail softly, with GRIDREC_ERROR_SYSTEM. GLib's containers, which
 * hold some names and text, cannot: they abort the process when memory runs out. */
#pragma once

#include <gridrec/answer.h>
#include <gridrec/common.h>
#include <gridrec/mesh.h>
#include <gridrec/points.h>
#include <gridrec/puzzles.h>
#include <gridrec/recover.h>
