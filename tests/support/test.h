// What every test includes first: cmocka, and the assertions that it lacks.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/error.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define fail_test(...) stop_test(__FILE__, __LINE__, __VA_ARGS__)

// Fails with the error's own message when `call` returns false or null.
#define assert_ok(call, error) \
    do { \
        if (!(call)) \
            stop_test(__FILE__, __LINE__, "%s: %s", #call, (error).message); \
    } while (0)

#define assert_near(actual, expected, tolerance) \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

_Noreturn void stop_test(const char *file, int line, const char *format, ...) PRINTF_LIKE(3);
void check_near(double actual, double expected, double tolerance, const char *what, const char *file,
                int line);
void check_contains(const char *text, const char *part, const char *file, int line);
