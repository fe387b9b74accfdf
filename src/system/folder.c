#include "system/folder.h"

#include "system/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

enum { ANYONE = 0777, ANYONE_BUT_RUN = 0666 };

#define STAGING_PREFIX ".gridrec-staging-"

static void remove_tree(const char *path)
{
    g_autoptr(GDir) listing =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_remove(path);
}

static bool is_empty_folder(const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    return listing && !g_dir_read_name(listing);
}

/* Returns the descriptor that holds the lock, or -1. */
static int lock_folder(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0)
        close(g_steal_fd(&descriptor));
    return descriptor;
}

/* An empty one may belong to a run that is about to lock it. */
static void remove_abandoned_staging(const char *parent)
{
    g_autoptr(GDir) listing = g_dir_open(parent, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        if (!g_pattern_match_simple(STAGING_PREFIX "??????", name))
            continue;
        g_autofree char *path = g_build_filename(parent, name, NULL);
        const int lock = is_empty_folder(path) ? -1 : lock_folder(path);
        struct stat status;
        if (lock < 0)
            continue;
        if (fstat(lock, &status) == 0 && status.st_uid == geteuid())
            remove_tree(path);
        close(lock);
    }
}

bool folder_open(Folder *folder, const char *path, GError **error)
{
    GStatBuf status;
    *folder = (Folder){.target = g_canonicalize_filename(path, NULL),
                       .exists = g_file_test(path, G_FILE_TEST_IS_DIR)};
    g_autofree char *parent =
        folder->exists ? g_strdup(folder->target) : g_path_get_dirname(folder->target);
    remove_abandoned_staging(parent);
    if (folder->exists ? !is_empty_folder(path) : !*path || g_lstat(path, &status) == 0)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found '%s' in use, expected a new or empty folder", path);

    g_autofree char *staging = g_build_filename(parent, STAGING_PREFIX "XXXXXX", NULL);
    stop_signals_defer();
    if (g_mkdir_with_parents(parent, ANYONE) != 0 || !g_mkdtemp_full(staging, ANYONE))
        return fail_system(error, errno, "write", path);
    folder->lock = lock_folder(staging);
    folder->staging = g_steal_pointer(&staging);
    return true;
}

void folder_write(Folder *folder, Text content, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (folder->trouble)
        return;

    g_autofree char *path = g_build_filename(folder->staging, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    const int mode = text_starts_with(content, "#!") ? ANYONE : ANYONE_BUT_RUN;
    g_autoptr(GError) fault = NULL;
    if (g_mkdir_with_parents(parent, ANYONE) != 0)
        fail_system(&folder->trouble, errno, "write", name);
    else if (!g_file_set_contents_full(path, content.bytes, (gssize)content.length,
                                       G_FILE_SET_CONTENTS_NONE, mode, &fault))
        set_error(&folder->trouble, GRIDREC_ERROR_SYSTEM, "cannot write %s: %s", name,
                  fault->message);
}

bool folder_check(Folder *folder, GError **error)
{
    if (folder->trouble) {
        g_propagate_error(error, g_error_copy(folder->trouble));
        return false;
    }
    return !stop_signal_has_come() || fail_system(error, EINTR, "write", folder->target);
}

bool folder_commit(Folder *folder, GError **error)
{
    if (!folder_check(folder, error))
        return false;
    if (!folder->exists)
        return g_rename(folder->staging, folder->target) == 0 ||
               fail_system(error, errno, "write", folder->target);

    /* The folder may be someone's working directory, so it is filled rather than replaced. */
    g_autoptr(GDir) listing = g_dir_open(folder->staging, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));
         g_dir_rewind(listing)) {
        g_autofree char *from = g_build_filename(folder->staging, name, NULL);
        g_autofree char *to = g_build_filename(folder->target, name, NULL);
        if (g_rename(from, to) != 0)
            return fail_system(error, errno, "write", to);
    }
    return listing || fail_system(error, errno, "write", folder->target);
}

void folder_clear(Folder *folder)
{
    if (folder->staging)
        remove_tree(folder->staging);
    if (folder->staging && folder->lock >= 0)
        close(folder->lock);
    g_free(folder->staging);
    g_free(folder->target);
    g_clear_error(&folder->trouble);
    stop_signals_resume();
}
