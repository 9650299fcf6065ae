// Edit distance with transpositions (Damerau 1964), whatever the case of the letters.
#include "base/spelling.h"

#include <ctype.h>
#include <string.h>

enum {
    COMPARED = 48,        // characters of each name
    LETTERS_PER_SLIP = 4, // with more slips than this it is another word, as "Locked" is to "Looped"
};

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = strnlen(a, COMPARED), columns = strnlen(b, COMPARED);
    uint8_t cost[COMPARED + 1][COMPARED + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j)
                best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
                           cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1u);
            cost[i][j] = best;
        }
    return cost[rows][columns];
}

// Whether one of the words of `whole` begins with `part`, as "LightColor" has "color" but "Bright" lacks
// "rig".
static bool has_word(const char *whole, const char *part) {
    for (const char *at = whole; strnlen(part, 3) == 3 && (at = strcasestr(at, part)); at++)
        if (at == whole || isupper((unsigned char)at[0]) || !isalpha((unsigned char)at[-1]))
            return true;
    return false;
}

void spelling_offer(Spelling *spelling, const char *name) {
    if (spelling->count++ < SPELLING_LISTED)
        spelling->offered[spelling->count - 1] = name;
    const size_t slips = edit_distance(spelling->typed, name);
    const bool near = slips * LETTERS_PER_SLIP <= strnlen(spelling->typed, COMPARED) + 1;
    // Words left out, as in "Angle" for "InnerAngle", count for more than two slips.
    const size_t distance = near ? slips * COMPARED : (size_t)2 * COMPARED + slips;
    if ((near || has_word(name, spelling->typed)) && (!spelling->nearest || distance < spelling->distance))
        spelling->nearest = name, spelling->distance = distance;
}
