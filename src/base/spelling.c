// Edit distance with transpositions (Damerau 1964), whatever the case of the letters.
#include "base/spelling.h"

#include <ctype.h>
#include <string.h>

enum { COMPARED = 48 }; // characters of each name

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

static bool holds(const char *whole, const char *part) {
    return strnlen(part, 3) == 3 && strcasestr(whole, part);
}

void spelling_offer(Spelling *spelling, const char *name) {
    // A word left out or added, as in "Shirt" for "ShirtTemplate", counts for less than three slips.
    size_t distance = edit_distance(spelling->typed, name) * COMPARED;
    if (holds(name, spelling->typed) || holds(spelling->typed, name))
        distance = MIN(distance, 2 * COMPARED + distance / COMPARED);
    if (!spelling->nearest || distance < spelling->distance)
        *spelling = (Spelling){spelling->typed, name, distance};
}
