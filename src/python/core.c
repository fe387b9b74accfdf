/* gridrec._core: the calls of gridrec/answer.h, on buffers that the package has checked and owns.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "numbers.h"
#include "picture/command.h"

#include <gridrec/answer.h>
#include <stdbool.h>

static const char CAPSULE[] = "gridrec.Answer";

/* Taking the GIL may mean waiting for another thread, so signals are looked for only this often. */
enum { SIGNAL_INTERVAL = G_USEC_PER_SEC / 20 };

/* A call while it runs without the GIL. */
typedef struct {
    PyThreadState *thread;
    gint64 next_check;
    bool is_interrupted; /* a signal's handler has raised an exception */
    GridrecProgress progress;
    GPtrArray *option_list;
    const char *const *options;
    GError *error;
} Call;

static gboolean check_signals(const char *stage, double fraction, gpointer data)
{
    (void)stage, (void)fraction;
    Call *call = data;
    if (!call->is_interrupted && g_get_monotonic_time() >= call->next_check) {
        PyEval_RestoreThread(call->thread);
        call->is_interrupted = PyErr_CheckSignals() != 0;
        call->thread = PyEval_SaveThread();
        call->next_check = g_get_monotonic_time() + SIGNAL_INTERVAL;
    }
    return !call->is_interrupted;
}

/* Strings that each end with a NUL, as a list that ends with NULL. */
static GPtrArray *split_strings(char *bytes, Py_ssize_t length)
{
    GPtrArray *list = g_ptr_array_new();
    for (char *string = bytes; string < bytes + length; string += strlen(string) + 1)
        g_ptr_array_add(list, string);
    g_ptr_array_add(list, NULL);
    return list;
}

static void begin(Call *call, PyObject *options)
{
    *call =
        (Call){.next_check = g_get_monotonic_time() + SIGNAL_INTERVAL,
               .progress = {check_signals, call},
               .option_list = split_strings(PyBytes_AS_STRING(options), PyBytes_GET_SIZE(options))};
    call->options = (const char *const *)call->option_list->pdata;
    call->thread = PyEval_SaveThread();
}

/* A file's name in a message may be in any encoding. */
static PyObject *string_of(const char *text)
{
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "backslashreplace");
}

/* Takes the error over. */
static PyObject *raise_error(GError *error)
{
    const int cause = gridrec_error_errno(error);
    PyObject *type = error->code != GRIDREC_ERROR_SYSTEM ? PyExc_ValueError
                     : cause == ENOMEM                   ? PyExc_MemoryError
                                                         : PyExc_OSError;
    /* With its number, an OSError becomes the specific one, such as FileNotFoundError. */
    PyObject *value = cause && cause != ENOMEM
                          ? Py_BuildValue("iN", cause, string_of(error->message))
                          : string_of(error->message);
    if (value)
        PyErr_SetObject(type, value);
    Py_XDECREF(value);
    g_error_free(error);
    return NULL;
}

static void free_answer(PyObject *capsule)
{
    gridrec_answer_free(PyCapsule_GetPointer(capsule, CAPSULE));
}

/* Takes the answer over. */
static PyObject *end(Call *call, GridrecAnswer *answer)
{
    PyEval_RestoreThread(call->thread);
    g_ptr_array_unref(call->option_list);
    if (!answer && !call->is_interrupted)
        return raise_error(call->error);
    g_clear_error(&call->error);
    PyObject *capsule = call->is_interrupted ? NULL : PyCapsule_New(answer, CAPSULE, free_answer);
    if (!capsule)
        gridrec_answer_free(answer);
    return capsule;
}

/* Reading memory at the size that it has is what keeps any argument from causing a crash. */
static size_t count_rows(const Py_buffer *buffer, Py_ssize_t columns, size_t item_bytes)
{
    return columns > 0 ? (size_t)buffer->len / item_bytes / (size_t)columns : 0;
}

static PyObject *solve_file(PyObject *module, PyObject *arguments)
{
    (void)module;
    const char *command = NULL;
    const char *path = NULL;
    PyObject *options = NULL;
    if (!PyArg_ParseTuple(arguments, "syS", &command, &path, &options))
        return NULL;
    Call call;
    begin(&call, options);
    return end(&call, gridrec_solve_file(command, path, call.options, &call.progress, &call.error));
}

static PyObject *solve_text(PyObject *module, PyObject *arguments)
{
    (void)module;
    const char *command = NULL;
    const char *name = NULL;
    const char *text = NULL;
    Py_ssize_t length = 0;
    PyObject *options = NULL;
    if (!PyArg_ParseTuple(arguments, "sss#S", &command, &name, &text, &length, &options))
        return NULL;
    Call call;
    begin(&call, options);
    return end(&call, gridrec_solve_text(command, name, text, (size_t)length, call.options,
                                         &call.progress, &call.error));
}

static PyObject *solve_puzzle(PyObject *module, PyObject *arguments)
{
    (void)module;
    const char *command = NULL;
    Py_buffer numbers;
    Py_ssize_t columns = 0;
    PyObject *options = NULL;
    if (!PyArg_ParseTuple(arguments, "sy*nS", &command, &numbers, &columns, &options))
        return NULL;
    Call call;
    begin(&call, options);
    PyObject *answer = end(
        &call,
        gridrec_solve_puzzle(command, numbers.buf, count_rows(&numbers, columns, sizeof(uint32_t)),
                             (size_t)columns, call.options, &call.progress, &call.error));
    PyBuffer_Release(&numbers);
    return answer;
}

static PyObject *solve_graph(PyObject *module, PyObject *arguments)
{
    (void)module;
    Py_buffer edges;
    Py_ssize_t vertex_count = 0;
    PyObject *names = NULL;
    PyObject *options = NULL;
    if (!PyArg_ParseTuple(arguments, "y*nSS", &edges, &vertex_count, &names, &options))
        return NULL;
    g_autoptr(GPtrArray) list = split_strings(PyBytes_AS_STRING(names), PyBytes_GET_SIZE(names));
    const bool is_named = list->len - 1 == (size_t)vertex_count;
    Call call;
    begin(&call, options);
    PyObject *answer =
        end(&call, gridrec_solve_graph(edges.buf, count_rows(&edges, 2, sizeof(uint32_t)),
                                       (size_t)vertex_count,
                                       is_named ? (const char *const *)list->pdata : NULL,
                                       call.options, &call.progress, &call.error));
    PyBuffer_Release(&edges);
    return answer;
}

static PyObject *solve_points(PyObject *module, PyObject *arguments)
{
    (void)module;
    Py_buffer points;
    Py_ssize_t dimensions = 0;
    PyObject *options = NULL;
    if (!PyArg_ParseTuple(arguments, "y*nS", &points, &dimensions, &options))
        return NULL;
    Call call;
    begin(&call, options);
    PyObject *answer = end(
        &call, gridrec_solve_points(points.buf, count_rows(&points, dimensions, sizeof(double)),
                                    (size_t)dimensions, call.options, &call.progress, &call.error));
    PyBuffer_Release(&points);
    return answer;
}

static PyObject *solve_picture(PyObject *module, PyObject *arguments)
{
    (void)module;
    Py_buffer pixels;
    Py_ssize_t width = 0;
    Py_ssize_t channels = 0;
    Py_ssize_t bits = 0;
    Py_ssize_t tiles = 0;
    PyObject *options = NULL;
    if (!PyArg_ParseTuple(arguments, "y*nnnnS", &pixels, &width, &channels, &bits, &tiles,
                          &options))
        return NULL;
    const size_t count = count_rows(&pixels, channels, bits == 16 ? 2 : 1);
    const size_t height = width > 0 ? count / (size_t)width : 0;
    Call call;
    begin(&call, options);
    PyObject *answer =
        end(&call,
            gridrec_solve_picture(pixels.buf, height, (size_t)width, (size_t)channels, (size_t)bits,
                                  (size_t)tiles, call.options, &call.progress, &call.error));
    PyBuffer_Release(&pixels);
    return answer;
}

static PyObject *solve_mesh(PyObject *module, PyObject *arguments)
{
    (void)module;
    Py_buffer cells;
    Py_buffer points;
    Py_ssize_t corners = 0;
    Py_ssize_t node_count = 0;
    PyObject *options = NULL;
    if (!PyArg_ParseTuple(arguments, "y*nz*nS", &cells, &corners, &points, &node_count, &options))
        return NULL;
    Call call;
    begin(&call, options);
    PyObject *answer =
        end(&call, gridrec_solve_mesh(cells.buf, count_rows(&cells, corners, sizeof(uint32_t)),
                                      (size_t)corners, points.buf,
                                      points.buf ? count_rows(&points, 3, sizeof(double))
                                                 : (size_t)node_count,
                                      call.options, &call.progress, &call.error));
    PyBuffer_Release(&cells);
    PyBuffer_Release(&points);
    return answer;
}

static PyObject *verdict(PyObject *module, PyObject *capsule)
{
    (void)module;
    const GridrecAnswer *answer = PyCapsule_GetPointer(capsule, CAPSULE);
    if (!answer)
        return NULL;
    const GError *found = gridrec_answer_verdict(answer);
    if (!found)
        Py_RETURN_NONE;
    return Py_BuildValue("NN", PyBool_FromLong(found->code == GRIDREC_ERROR_UNDECIDED),
                         string_of(found->message));
}

static PyObject *list_strings(const GridrecTable *found)
{
    PyObject *list = PyList_New((Py_ssize_t)found->rows);
    for (size_t i = 0; list && i < found->rows; i++) {
        PyObject *string = string_of(found->strings[i]);
        if (string)
            PyList_SET_ITEM(list, (Py_ssize_t)i, string);
        else
            Py_CLEAR(list);
    }
    return list;
}

/* A list of strings, or else the number of columns and the items' bytes. */
static PyObject *table(PyObject *module, PyObject *arguments)
{
    (void)module;
    PyObject *capsule = NULL;
    int field = 0;
    const GridrecAnswer *answer = NULL;
    if (!PyArg_ParseTuple(arguments, "Oi", &capsule, &field) ||
        !(answer = PyCapsule_GetPointer(capsule, CAPSULE)))
        return NULL;
    GError *error = NULL;
    PyThreadState *thread = PyEval_SaveThread();
    g_autoptr(GridrecTable) found = gridrec_answer_table(answer, (GridrecField)field, &error);
    PyEval_RestoreThread(thread);
    if (!found)
        return raise_error(error);
    if (found->strings)
        return list_strings(found);
    G_STATIC_ASSERT(sizeof(double) == sizeof(int64_t));
    const void *items = found->reals ? (const void *)found->reals : found->integers;
    return Py_BuildValue("nN", (Py_ssize_t)found->columns,
                         PyByteArray_FromStringAndSize(
                             items, (Py_ssize_t)(found->rows * found->columns * sizeof(int64_t))));
}

/* A dict from each relative path to its bytes. */
static PyObject *render_files(PyObject *module, PyObject *arguments)
{
    (void)module;
    PyObject *capsule = NULL;
    const char *format = NULL;
    const char *name = NULL;
    const GridrecAnswer *answer = NULL;
    if (!PyArg_ParseTuple(arguments, "Osy", &capsule, &format, &name) ||
        !(answer = PyCapsule_GetPointer(capsule, CAPSULE)))
        return NULL;
    GError *error = NULL;
    PyThreadState *thread = PyEval_SaveThread();
    g_autoptr(GHashTable) files = gridrec_answer_write_files(answer, format, name, &error);
    PyEval_RestoreThread(thread);
    if (!files)
        return raise_error(error);
    PyObject *dict = PyDict_New();
    GHashTableIter next;
    g_hash_table_iter_init(&next, files);
    for (void *path = NULL, *bytes = NULL; dict && g_hash_table_iter_next(&next, &path, &bytes);) {
        PyObject *key = PyUnicode_DecodeFSDefault(path);
        PyObject *value = PyBytes_FromStringAndSize(g_bytes_get_data(bytes, NULL),
                                                    (Py_ssize_t)g_bytes_get_size(bytes));
        if (!key || !value || PyDict_SetItem(dict, key, value) != 0)
            Py_CLEAR(dict);
        Py_XDECREF(key);
        Py_XDECREF(value);
    }
    return dict;
}

/* The height, width, channels, bytes of a sample, and pixels of the picture that was read. */
static PyObject *pixels(PyObject *module, PyObject *capsule)
{
    (void)module;
    const GridrecAnswer *answer = PyCapsule_GetPointer(capsule, CAPSULE);
    if (!answer)
        return NULL;
    const Raster *image = picture_input(answer);
    if (!image)
        Py_RETURN_NONE;
    const size_t size = (size_t)image->height * image->width * pixel_bytes(image->format);
    return Py_BuildValue("IIIIy#", image->height, image->width, image->format.channels,
                         image->format.depth, image->bytes, (Py_ssize_t)size);
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void)
{
    static PyMethodDef methods[] = {
        {"solve_file", solve_file, METH_VARARGS, NULL},
        {"solve_text", solve_text, METH_VARARGS, NULL},
        {"solve_puzzle", solve_puzzle, METH_VARARGS, NULL},
        {"solve_graph", solve_graph, METH_VARARGS, NULL},
        {"solve_points", solve_points, METH_VARARGS, NULL},
        {"solve_mesh", solve_mesh, METH_VARARGS, NULL},
        {"solve_picture", solve_picture, METH_VARARGS, NULL},
        {"verdict", verdict, METH_O, NULL},
        {"table", table, METH_VARARGS, NULL},
        {"render_files", render_files, METH_VARARGS, NULL},
        {"pixels", pixels, METH_O, NULL},
        {"gather_numbers", gather_numbers, METH_O, NULL},
        {0},
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "gridrec._core",
                                     .m_methods = methods};
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddStringConstant(module, "VERSION", gridrec_version()) != 0)
        Py_CLEAR(module);
    return module;
}
