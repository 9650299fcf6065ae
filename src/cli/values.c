#include "cli/values.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool value_numbers(const char *text, const char *separators, double *numbers) {
    for (;; separators++, numbers++) {
        char *end;
        *numbers = strtod(text, &end);
        if (end == text || !isfinite(*numbers))
            return false;
        end += strspn(end, " ");
        if (tolower((unsigned char)*end) != *separators)
            return false;
        if (!*end)
            return true;
        text = end + 1;
    }
}

bool value_number(const char *text, double low, double high, double *number) {
    return value_numbers(text, "", number) && *number >= low && *number <= high;
}

bool value_integers(const char *text, const char *separators, uint64_t high, uint64_t *integers) {
    double numbers[3] = {0};
    if (!value_numbers(text, separators, numbers))
        return false;
    for (size_t i = 0; i < COUNT_OF(numbers) && i <= strlen(separators); i++) {
        if (numbers[i] < 0 || numbers[i] > (double)high || numbers[i] != floor(numbers[i]))
            return false;
        integers[i] = (uint64_t)numbers[i];
    }
    return true;
}

bool value_choice(const char *text, size_t length, const char *choices, uint32_t *index) {
    for (uint32_t i = 0; *choices; i++) {
        const size_t size = strcspn(choices, "|");
        if (size == length && strncasecmp(text, choices, size) == 0) {
            *index = i;
            return true;
        }
        choices += size + (choices[size] == '|');
    }
    return false;
}
