/* Stacking is Newell's method without the cutting: before a facet is painted, so is each one that
 * lies behind it where they overlap. A ring of facets that hide each other is broken anywhere. */
#include "mesh/write/facets.h"

#include <math.h>
#include <stdlib.h>

/* As a share of the scene's size; below it, facets only touch. */
static const double HAIR = 1e-9;

/* Each of three cuts adds a corner to a triangle; rounding can at worst double them. */
enum { MOST_CORNERS = 3 << 3 };

typedef struct {
    double x, y, z;
} Spot;

typedef struct {
    Spot corners[4]; /* in a scene of size 1 */
    Spot least, most;
    uint32_t facet;
    uint32_t next; /* the first card that it has not been compared with */
    bool is_seen;
} Card;

static int compare_facets(const void *first, const void *second)
{
    const Facet *a = first;
    const Facet *b = second;
    return a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth)
                                : (a->order > b->order) - (a->order < b->order);
}

void facets_sort(Facet *facets, size_t count)
{
    for (size_t i = 0; i < count; i++)
        facets[i].order = (uint32_t)i;
    qsort(facets, count, sizeof *facets, compare_facets);
}

/* Twice the signed area, as the viewer sees it. */
static double area_of(Spot a, Spot b, Spot c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static Spot mix(Spot a, Spot b, double share)
{
    return (Spot){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.z + share * (b.z - a.z)};
}

/* Keeps the part of a polygon that makes a positive area with a and b. */
static size_t cut(Spot *polygon, size_t count, Spot a, Spot b)
{
    Spot kept[MOST_CORNERS];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        const Spot next = polygon[i + 1 < count ? i + 1 : 0];
        const double here = area_of(a, b, polygon[i]);
        const double there = area_of(a, b, next);
        if (here > 0)
            kept[size++] = polygon[i];
        if ((here > 0) != (there > 0))
            kept[size++] = mix(polygon[i], next, here / (here - there));
    }
    memcpy(polygon, kept, size * sizeof *kept);
    return size;
}

/* The volume, times two, by which a triangle is nearer than another where they overlap. */
static double lead_of(const Spot *front, const Spot *back)
{
    const double signed_area = area_of(front[0], front[1], front[2]);
    const Spot a = front[0];
    const Spot b = front[signed_area > 0 ? 1 : 2];
    const Spot c = front[signed_area > 0 ? 2 : 1];
    if (fabs(signed_area) < HAIR * HAIR)
        return 0;
    Spot overlap[MOST_CORNERS];
    memcpy(overlap, back, 3 * sizeof *back);
    const size_t count = cut(overlap, cut(overlap, cut(overlap, 3, a, b), b, c), c, a);
    double lead = 0;
    for (size_t i = 2; i < count; i++) {
        const Spot middle = mix(mix(overlap[i - 1], overlap[i], 0.5), overlap[0], 1.0 / 3);
        const double z = (area_of(b, c, middle) * a.z + area_of(c, a, middle) * b.z +
                          area_of(a, b, middle) * c.z) /
                         fabs(signed_area);
        lead += (z - middle.z) * fabs(area_of(overlap[0], overlap[i - 1], overlap[i]));
    }
    return lead;
}

static bool hides(const Card *front, const Card *back)
{
    if (front->most.x <= back->least.x || back->most.x <= front->least.x ||
        front->most.y <= back->least.y || back->most.y <= front->least.y)
        return false;
    const Spot *a = front->corners;
    const Spot *b = back->corners;
    double lead = 0;
    for (size_t i = 0; i < 4; i++)
        lead += lead_of((Spot[]){a[0], a[1 + i / 2], a[2 + i / 2]},
                        (Spot[]){b[0], b[1 + i % 2], b[2 + i % 2]});
    return lead > HAIR * HAIR;
}

static int compare_cards(const void *first, const void *second)
{
    const Card *a = first;
    const Card *b = second;
    return a->least.z != b->least.z ? (a->least.z > b->least.z) - (a->least.z < b->least.z)
                                    : (a->facet > b->facet) - (a->facet < b->facet);
}

static Spot spot_of(const Facet *facet, size_t corner, const Facet *origin, double size)
{
    return (Spot){(facet->x[corner] - origin->x[0]) / size,
                  (facet->y[corner] - origin->y[0]) / size,
                  (facet->z[corner] - origin->z[0]) / size};
}

/* Sorted by their farthest corners. */
static void deal_cards(const Facet *facets, size_t count, Card *cards)
{
    double size = 1e-300;
    for (size_t i = 0; i < 4 * count; i++) {
        const Spot spot = spot_of(&facets[i / 4], i % 4, facets, 1);
        size = fmax(fmax(size, fabs(spot.x)), fmax(fabs(spot.y), fabs(spot.z)));
    }
    for (uint32_t i = 0; i < count; i++) {
        Card *card = &cards[i];
        card->facet = i;
        card->least = card->most = spot_of(&facets[i], 0, facets, size);
        for (size_t corner = 0; corner < 4; corner++) {
            const Spot spot = card->corners[corner] = spot_of(&facets[i], corner, facets, size);
            card->least = (Spot){fmin(card->least.x, spot.x), fmin(card->least.y, spot.y),
                                 fmin(card->least.z, spot.z)};
            card->most = (Spot){fmax(card->most.x, spot.x), fmax(card->most.y, spot.y),
                                fmax(card->most.z, spot.z)};
        }
    }
    qsort(cards, count, sizeof *cards, compare_cards);
}

/* The next unseen card that this one hides, or `count`. */
static size_t next_hidden(const Card *cards, size_t count, Card *card)
{
    for (; card->next < count && cards[card->next].least.z < card->most.z; card->next++)
        if (!cards[card->next].is_seen && hides(card, &cards[card->next]))
            return card->next;
    return count;
}

bool facets_stack(Facet *facets, size_t count, GError **error)
{
    auto_array Card *cards = array_new(Card, count, error);
    auto_array size_t *waiting = cards ? array_new(size_t, count, error) : NULL;
    if (!waiting)
        return false;
    deal_cards(facets, count, cards);
    for (uint32_t first = 0, painted = 0; first < count; first++) {
        size_t height = 0;
        for (size_t found = cards[first].is_seen ? count : first; found < count || height;) {
            if (found < count) {
                cards[found].is_seen = true;
                cards[found].next = first;
                waiting[height++] = found;
            } else {
                facets[cards[waiting[--height]].facet].depth = painted++;
            }
            found = height ? next_hidden(cards, count, &cards[waiting[height - 1]]) : count;
        }
    }
    facets_sort(facets, count);
    return true;
}
