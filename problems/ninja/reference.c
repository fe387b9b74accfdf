/* A plain solution of the contest problem. The distances from two corners on one side of the map
 * give each crossing's cell: they are row + column and row + (size - 1 - column). */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int degree;
    int next[4];
    int distance[2]; /* plus one, so that 0 means not reached */
} Crossing;

static Crossing *city;
static int *queue;

static void measure_from(int start, int which)
{
    int end = 0;
    queue[end++] = start;
    city[start].distance[which] = 1;
    for (int i = 0; i < end; i++) {
        const Crossing *here = &city[queue[i]];
        for (int k = 0; k < here->degree; k++) {
            if (city[here->next[k]].distance[which])
                continue;
            city[here->next[k]].distance[which] = here->distance[which] + 1;
            queue[end++] = here->next[k];
        }
    }
}

int main(void)
{
    int size = 0;
    if (scanf("%d", &size) != 1)
        return 1;
    const int count = size * size;
    city = calloc((size_t)count + 1, sizeof *city);
    queue = calloc((size_t)count, sizeof *queue);
    if (!city || !queue)
        return 1;
    for (int a = 0, b = 0; scanf("%d %d", &a, &b) == 2;) {
        city[a].next[city[a].degree++] = b;
        city[b].next[city[b].degree++] = a;
    }

    int corner = 1;
    while (city[corner].degree != 2)
        corner++;
    measure_from(corner, 0);
    while (city[corner].degree != 2 || city[corner].distance[0] != size)
        corner++;
    measure_from(corner, 1);

    int *map = queue;
    for (int crossing = 1; crossing <= count; crossing++) {
        const int *distance = city[crossing].distance;
        const int row = (distance[0] + distance[1] - size - 1) / 2;
        map[row * size + distance[0] - 1 - row] = crossing;
    }
    for (int cell = 0; cell < count; cell++)
        printf("%d%c", map[cell], (cell + 1) % size ? ' ' : '\n');
    return 0;
}
