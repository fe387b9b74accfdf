/* Files and folders change whole or not at all. */
#include "support/support.h"

#include "system/folder.h"
#include "system/output.h"

#include <glib/gstdio.h>

static void expect_contents(const char *path, const char *want)
{
    g_autofree char *got = NULL;
    g_file_get_contents(path, &got, NULL, NULL);
    ck_assert_pstr_eq(got, want);
}

START_TEST(a_file_changes_when_it_is_committed)
{
    g_autofree char *scratch = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(scratch, "answer", NULL);
    ck_assert(g_file_set_contents(path, "old", -1, NULL));
    for (int commits = 0; commits < 2; commits++) {
        g_auto(OutputFile) file = {0};
        ck_assert(output_open(&file, path, NULL));
        write_string(file.writer, "new");
        ck_assert(writer_flush(file.writer, NULL));
        expect_contents(path, "old");
        ck_assert(!commits || output_commit(&file, NULL));
    }
    expect_contents(path, "new");
    ck_assert(g_remove(path) == 0 && g_rmdir(scratch) == 0);
}
END_TEST

START_TEST(a_folder_appears_when_it_is_committed)
{
    g_autofree char *scratch = g_dir_make_tmp(NULL, NULL);
    g_autofree char *target = g_build_filename(scratch, "folder", NULL);
    g_autofree char *path = g_build_filename(target, "file", NULL);
    for (int commits = 0; commits < 2; commits++) {
        g_auto(Folder) folder = {0};
        ck_assert(folder_open(&folder, target, NULL));
        folder_write(&folder, text_of("new"), "file");
        expect_contents(path, NULL);
        ck_assert(!commits || folder_commit(&folder, NULL));
    }
    expect_contents(path, "new");
    g_auto(Folder) again = {0};
    ck_assert(!folder_open(&again, target, NULL));
    ck_assert(g_remove(path) == 0 && g_rmdir(target) == 0 && g_rmdir(scratch) == 0);
}
END_TEST

SUITE(a_file_changes_when_it_is_committed, a_folder_appears_when_it_is_committed)
