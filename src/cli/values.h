// The forms that options' values take. Each function is false unless all of the text has the form.
#pragma once

#include "base/common.h"

// Finite numbers, with the characters of `separators` between them in turn. Spaces may surround each.
bool value_numbers(const char *text, const char *separators, double *numbers);
// One such number from `low` to `high`.
bool value_number(const char *text, double low, double high, double *number);
// Whole numbers from 0 to `high`; at most three.
bool value_integers(const char *text, const char *separators, uint64_t high, uint64_t *integers);
// Finds the first `length` bytes of `text`, in any case, among `choices`, which reads "one|two|three".
bool value_choice(const char *text, size_t length, const char *choices, uint32_t *index);
