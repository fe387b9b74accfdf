/* Reading the numbered nodes of a graph out of Python's containers. */
#pragma once

#include <Python.h>

/* `groups` is a list of dicts, tuples or lists. Gives the bytes of their sizes and those of all
 * their keys or items, as uint32_t. Gives None unless each of those is a plain int that fits. */
PyObject *gather_numbers(PyObject *module, PyObject *groups);
