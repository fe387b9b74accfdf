#include "layout/orientation.h"

#include "base/text.h"

static const char *parse_flip(char *text, void *member)
{
    static const char *const names[MAX_AXES][3] = {{"0", "i"}, {"1", "j"}, {"2", "k"}};
    for (size_t axis = 0; axis < MAX_AXES; axis++) {
        if (text_is_among(text_of(text), names[axis])) {
            ((bool *)member)[axis] ^= true;
            return NULL;
        }
    }
    return "an axis in the order of the shape: 0, 1 or 2, or i, j or k";
}

const Option ORIENTATION_OPTIONS[] = {
    {"transpose", AS_FLAG(Orientation, transposes), .help = "reverse the order of the axes"},
    {"flip", "AXIS", AS_CUSTOM(Orientation, flips, parse_flip),
     .help = "then reverse an axis: 0 (the rows of a sheet), 1 or 2, also called i, j or k; may be "
             "repeated"},
    {0},
};
