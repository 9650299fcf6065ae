#include "support/test.h"

#include <stdlib.h>

void stop_test(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort(); // not reached: cmocka jumps out of the test
}

void check_near(double actual, double expected, double tolerance, const char *what, const char *file,
                int line) {
    if (!(fabs(actual - expected) <= tolerance))
        stop_test(file, line, "%s is %.9g, not %.9g within %.3g", what, actual, expected, tolerance);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part))
        stop_test(file, line, "\"%s\" is not in \"%s\"", part, text);
}
