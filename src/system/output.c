/* g_file_set_contents() would replace links and FIFOs with plain files and reset the mode. */
#include "system/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, NEW_FILE_MODE = 0666 };

/* Unlike realpath(), this follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *current = g_strdup(path);
    for (int links = 0; links < MAX_LINKS; links++) {
        g_autofree char *next = g_file_read_link(current, NULL);
        if (!next)
            break;
        g_autofree char *folder = g_path_get_dirname(current);
        g_free(current);
        current = g_path_is_absolute(next) ? g_strdup(next) : g_build_filename(folder, next, NULL);
    }
    return current;
}

/* A file without a name leaves nothing behind, however the process dies. */
static int open_stand_in(OutputFile *output)
{
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *unique = g_uuid_string_random();
    output->temporary = g_strdup_printf("%s/.gridrec-%s", folder, unique);
#ifdef O_TMPFILE
    const int descriptor = access("/proc/self/fd", X_OK) == 0
                               ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE)
                               : -1;
    output->is_nameless = descriptor >= 0;
    if (output->is_nameless)
        return descriptor;
#endif
    return open(output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
}

static bool is_standard_output(const struct stat *file)
{
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

/* Returns the descriptor to write to, or -1 with errno set. */
static int open_path(OutputFile *output, const char *path)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && (errno != ENOENT || !*path))
        return -1;
    if (exists && is_standard_output(&old))
        return STDOUT_FILENO;
    if (exists && !S_ISREG(old.st_mode))
        return output->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (exists && access(path, W_OK) != 0)
        return -1;

    output->target = follow_links(path);
    output->descriptor = open_stand_in(output);
    if (exists && output->descriptor >= 0) {
        /* Only root may give a file away. Anyone else's copy is their own, without special bits. */
        const bool keeps_owner = fchown(output->descriptor, old.st_uid, old.st_gid) == 0;
        if (fchmod(output->descriptor, old.st_mode & (keeps_owner ? 07777 : 0777)) != 0)
            return -1;
    }
    return output->descriptor;
}

bool output_open(OutputFile *output, const char *path, GError **error)
{
    *output = (OutputFile){.descriptor = -1};
    const bool is_standard = !path || g_str_equal(path, "-");
    const int descriptor = is_standard ? STDOUT_FILENO : open_path(output, path);
    const int number = errno;
    output->writer = writer_to_descriptor(is_standard ? "standard output" : path, descriptor);
    return descriptor >= 0 || fail_system(error, number, "write", path);
}

bool output_commit(OutputFile *output, GError **error)
{
    if (!writer_flush(output->writer, error))
        return false;
    if (!output->target)
        return true;
    g_autofree char *self = g_strdup_printf("/proc/self/fd/%d", output->descriptor);
    /* Some file systems report a full disk only on close. */
    if ((output->is_nameless &&
         linkat(AT_FDCWD, self, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) != 0) ||
        close(g_steal_fd(&output->descriptor)) != 0 ||
        rename(output->temporary, output->target) != 0)
        return fail_system(error, errno, "write", output->writer->name);
    g_clear_pointer(&output->temporary, g_free);
    return true;
}

void output_clear(OutputFile *output)
{
    if (output->writer && output->descriptor >= 0)
        close(output->descriptor);
    if (output->temporary)
        unlink(output->temporary);
    g_free(output->temporary);
    g_free(output->target);
    g_free(output->writer);
    *output = (OutputFile){0};
}
