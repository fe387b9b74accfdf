/* A large graph's objects are scattered over the heap, so the time goes into cache misses. Each
 * pass therefore asks for its objects some steps ahead. No Python code runs meanwhile, which keeps
 * borrowed references valid. */
#define PY_SSIZE_T_CLEAN
#include "numbers.h"

#include <stdbool.h>
#include <stdint.h>

enum { AHEAD = 16, CACHE_LINE = 64 };

/* -1 for any other kind of object. */
static Py_ssize_t group_size(PyObject *group)
{
    return PyDict_CheckExact(group)                                ? PyDict_GET_SIZE(group)
           : PyTuple_CheckExact(group) || PyList_CheckExact(group) ? Py_SIZE(group)
                                                                   : -1;
}

/* Their sum, or -1. */
static Py_ssize_t measure_groups(PyObject **groups, Py_ssize_t count, uint32_t *sizes)
{
    Py_ssize_t total = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            __builtin_prefetch(groups[i + AHEAD]);
        const Py_ssize_t size = group_size(groups[i]);
        if (size < 0 || size > INT32_MAX - total)
            return -1;
        sizes[i] = (uint32_t)size;
        total += size;
    }
    return total;
}

static void list_members(PyObject **groups, Py_ssize_t count, PyObject **members)
{
    for (Py_ssize_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            __builtin_prefetch(groups[i + AHEAD]);
        if (i + AHEAD / 2 < count && PyDict_CheckExact(groups[i + AHEAD / 2])) {
            const char *keys = (const char *)((PyDictObject *)groups[i + AHEAD / 2])->ma_keys;
            __builtin_prefetch(keys);
            __builtin_prefetch(keys + CACHE_LINE);
        }
        PyObject *group = groups[i];
        if (PyDict_CheckExact(group)) {
            PyObject *key = NULL;
            for (Py_ssize_t at = 0; PyDict_Next(group, &at, &key, NULL);)
                *members++ = key;
        } else {
            for (Py_ssize_t at = 0; at < Py_SIZE(group); at++)
                *members++ = PySequence_Fast_ITEMS(group)[at];
        }
    }
}

static bool read_members(PyObject **members, Py_ssize_t count, uint32_t *numbers)
{
    for (Py_ssize_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            __builtin_prefetch(members[i + AHEAD]);
        int overflow = 0;
        const long long number = PyLong_CheckExact(members[i])
                                     ? PyLong_AsLongLongAndOverflow(members[i], &overflow)
                                     : -1;
        if (number < 0 || number > UINT32_MAX)
            return false;
        numbers[i] = (uint32_t)number;
    }
    return true;
}

static PyObject *new_numbers(Py_ssize_t count)
{
    return PyBytes_FromStringAndSize(NULL, count * (Py_ssize_t)sizeof(uint32_t));
}

static PyObject *gather_members(PyObject **groups, Py_ssize_t count, PyObject *sizes)
{
    const Py_ssize_t total = measure_groups(groups, count, (void *)PyBytes_AS_STRING(sizes));
    if (total < 0)
        Py_RETURN_NONE;
    PyObject *numbers = new_numbers(total);
    PyObject **members = (PyObject **)PyMem_Calloc((size_t)total, sizeof(PyObject *));
    PyObject *result = NULL;
    if (numbers && members) {
        list_members(groups, count, members);
        result = read_members(members, total, (void *)PyBytes_AS_STRING(numbers))
                     ? PyTuple_Pack(2, sizes, numbers)
                     : Py_BuildValue("");
    } else {
        PyErr_NoMemory();
    }
    PyMem_Free((void *)members);
    Py_XDECREF(numbers);
    return result;
}

PyObject *gather_numbers(PyObject *module, PyObject *groups)
{
    (void)module;
    if (!PyList_CheckExact(groups))
        Py_RETURN_NONE;
    PyObject *sizes = new_numbers(PyList_GET_SIZE(groups));
    PyObject *result =
        sizes ? gather_members(PySequence_Fast_ITEMS(groups), PyList_GET_SIZE(groups), sizes)
              : NULL;
    Py_XDECREF(sizes);
    return result;
}
