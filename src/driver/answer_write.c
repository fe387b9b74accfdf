/* An answer's output, in memory. */
#include "driver/answer.h"

typedef struct {
    Output output; /* first, so that a format's pointer leads back here */
    const char *stem;
    GHashTable *files; /* from paths to bytes; NULL if only the main file is wanted */
    char *path;        /* of the further file that is being written */
    Writer *writer;    /* to it */
} Memory;

static GBytes *take_bytes(Writer *writer)
{
    writer_flush(writer, NULL);
    GBytes *bytes = g_string_free_to_bytes(writer->string);
    g_free(writer);
    return bytes;
}

static void end_file(Memory *memory)
{
    g_autoptr(GBytes) bytes = memory->writer ? take_bytes(g_steal_pointer(&memory->writer)) : NULL;
    if (bytes && memory->files)
        g_hash_table_insert(memory->files, g_strdup(memory->path), g_bytes_ref(bytes));
    g_clear_pointer(&memory->path, g_free);
}

static Writer *add_file(Output *output, const char *folder, const char *name, const char **path,
                        GError **error)
{
    (void)error;
    Memory *memory = (Memory *)output;
    end_file(memory);
    *path = memory->path = g_strdup_printf("%s_%s/%s", memory->stem, folder, name);
    return memory->writer = writer_to_string(g_string_new(NULL));
}

static GBytes *write_answer(const Run *run, const char *name, Memory memory, GError **error)
{
    if (!check_given(name, "format", error))
        return NULL;
    const Format *format = run->side_format && strcmp(name, run->side_format->name) == 0
                               ? run->side_format
                               : format_named(run->command, name);
    if (!format) {
        g_autofree char *known = list_formats(run->command);
        fail_usage(error, "found the format '%s', expected %s", excerpt(text_of(name)).string,
                   known);
        return NULL;
    }
    memory.output = (Output){writer_to_string(g_string_new(NULL)), add_file};
    const bool is_written = run_write(run, format, &memory.output, error);
    end_file(&memory);
    g_autoptr(GBytes) bytes = take_bytes(memory.output.writer);
    return is_written && (!run->verdict || g_bytes_get_size(bytes) ||
                          fail_usage(error, "found a verdict, which the format %s cannot show",
                                     format->name))
               ? g_steal_pointer(&bytes)
               : NULL;
}

GBytes *gridrec_answer_write(const GridrecAnswer *answer, const char *format, GError **error)
{
    return write_answer(&answer->run, format, (Memory){.stem = "answer"}, error);
}

static void free_bytes(void *bytes)
{
    g_bytes_unref(bytes);
}

GHashTable *gridrec_answer_write_files(const GridrecAnswer *answer, const char *format,
                                       const char *name, GError **error)
{
    if (!check_given(name, "name", error))
        return NULL;
    const char *extension = strrchr(name, '.');
    g_autofree char *stem = g_strndup(name, extension ? (size_t)(extension - name) : strlen(name));
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_bytes);
    GBytes *bytes =
        write_answer(&answer->run, format, (Memory){.stem = stem, .files = files}, error);
    if (!bytes)
        return NULL;
    g_hash_table_insert(files, g_strdup(name), bytes);
    return g_steal_pointer(&files);
}
