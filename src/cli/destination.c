#include "cli/destination.h"

/* As in "wing_blocks" for "wing.vtm", or "wing_blocks_2" if that is taken. */
static bool open_folder(Destination *destination, const char *name, GError **error)
{
    const char *path = destination->path;
    g_autofree char *extension = g_strconcat(".", destination->format->name, NULL);
    g_autofree char *stem =
        g_strndup(path, strlen(path) - (g_str_has_suffix(path, extension) ? strlen(extension) : 0));
    g_autofree char *place = g_strdup_printf("%s_%s", stem, name);
    for (int number = 2; g_file_test(place, G_FILE_TEST_EXISTS); number++) {
        g_free(place);
        place = g_strdup_printf("%s_%s_%d", stem, name, number);
    }
    return folder_open(&destination->folder, place, error);
}

static void clear_part(Destination *destination)
{
    output_clear(&destination->part);
    g_clear_pointer(&destination->part_path, g_free);
    g_clear_pointer(&destination->part_place, g_free);
}

static Writer *add_file(Output *output, const char *folder, const char *name, const char **path,
                        GError **error)
{
    Destination *destination = (Destination *)output;
    if (!(destination->part.writer ? output_commit(&destination->part, error)
                                   : open_folder(destination, folder, error)) ||
        !folder_check(&destination->folder, error))
        return NULL;
    clear_part(destination);
    g_autofree char *folder_name = g_path_get_basename(destination->folder.target);
    *path = destination->part_path = g_strconcat(folder_name, "/", name, NULL);
    destination->part_place = g_build_filename(destination->folder.staging, name, NULL);
    return output_open(&destination->part, destination->part_place, error)
               ? destination->part.writer
               : NULL;
}

bool destination_open(Destination *destination, const char *path, const Format *format,
                      GError **error)
{
    *destination = (Destination){.path = path, .format = format};
    const bool is_open = output_open(&destination->file, path, error);
    destination->output = (Output){destination->file.writer, add_file};
    return is_open;
}

bool destination_commit(Destination *destination, GError **error)
{
    return (!destination->part.writer || (output_commit(&destination->part, error) &&
                                          writer_flush(destination->file.writer, error) &&
                                          folder_commit(&destination->folder, error))) &&
           output_commit(&destination->file, error);
}

void destination_clear(Destination *destination)
{
    clear_part(destination);
    output_clear(&destination->file);
    if (destination->folder.target)
        folder_clear(&destination->folder);
}
