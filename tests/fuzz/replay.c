/* Runs the corpus, whole and cut short, through the fuzz targets: replay CORPUS_FOLDER */
#include <glib.h>
#include <stdint.h>

enum { PADDINGS = 35, CUT_EVERY = 5 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int argc, char **argv)
{
    size_t inputs = 0;
    g_autoptr(GDir) targets = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    for (const char *target = NULL; targets && (target = g_dir_read_name(targets));) {
        g_autofree char *folder = g_build_filename(argv[1], target, NULL);
        g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
        g_setenv("GRIDREC_FUZZ", target, TRUE);
        for (const char *name = NULL; files && (name = g_dir_read_name(files)); inputs++) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_autofree char *contents = NULL;
            gsize length = 0;
            if (!g_file_get_contents(path, &contents, &length, NULL))
                return 1;
            for (size_t cut = 0; cut < length; cut += CUT_EVERY)
                LLVMFuzzerTestOneInput((const uint8_t *)contents, cut);
            /* Each further newline tries another format or size of block. */
            g_autoptr(GString) text = g_string_new_len(contents, (gssize)length);
            for (size_t i = 0; i < PADDINGS; i++, g_string_append_c(text, '\n'))
                LLVMFuzzerTestOneInput((const uint8_t *)text->str, text->len);
        }
    }
    return inputs == 0;
}
