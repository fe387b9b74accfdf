/* A build tool: prints the table of embedded.h for the files that it is given. */
#include <stdio.h>
#include <string.h>

static const char *from_root(const char *path)
{
    const char *start = path;
    for (const char *at = path; *at; at++)
        if (strncmp(at, "/problems/", 10) == 0 || strncmp(at, "/src/", 5) == 0)
            start = at + 1;
    return start;
}

int main(int argc, char **argv)
{
    puts("#include \"kit/embedded.h\"\n\nconst EmbeddedFile EMBEDDED_FILES[] = {");
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (!file) {
            perror(argv[i]);
            return 1;
        }
        size_t length = 0;
        printf("{\"%s\", (const unsigned char[]){", from_root(argv[i]));
        for (int byte = 0; (byte = getc(file)) != EOF; length++)
            printf(byte == '\n' ? "%d,\n" : "%d,", byte);
        printf("0}, %zu},\n", length);
        fclose(file);
    }
    puts("{NULL, NULL, 0}};");
    return fflush(stdout) != 0;
}
