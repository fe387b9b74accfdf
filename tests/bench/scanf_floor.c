/* The yardstick: the time that it takes only to read the input with scanf. */
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    const int reads_words = argc > 1 && strcmp(argv[1], "words") == 0;
    const int reads_reals = argc > 1 && strcmp(argv[1], "reals") == 0;
    unsigned long count = 0;
    int number = 0;
    double real = 0;
    char word[256];
    while ((reads_words   ? scanf("%255s", word)
            : reads_reals ? scanf("%lf", &real)
                          : scanf("%d", &number)) == 1)
        count++;
    printf("%lu\n", count);
    return 0;
}
