// Files and scripts mean the same in every language, whatever locale the program round the library has set.
#pragma once

#include <locale.h>

// Puts this thread in the C locale, and returns what c_locale_leave needs to put it back.
static inline locale_t c_locale_enter(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", NULL)); // glibc keeps that one ready, so it cannot fail
}

static inline void c_locale_leave(locale_t before) {
    freelocale(uselocale(before));
}
