// Typed access to JSON. A missing or null field gives the fallback, and so does a null object.
// A wrong type gives it too, and is noted in `error` unless that holds a fault already. So a caller reads
// all the fields of an object, and asks `sound` once.
#pragma once

#include <jansson.h>

#include "assets/model.h"

#define REQUIRED UINT64_MAX // as field_whole's fallback

static inline bool sound(const Error *error) {
    return error->status == GN_OK;
}

// Notes a fault unless there is one already. False.
#define fault(error, ...) (sound(error) && error_input(error, __VA_ARGS__))

const json_t *field_object(const json_t *object, const char *key, Error *error);
const json_t *field_array(const json_t *object, const char *key, Error *error);
const json_t *field_extension(const json_t *object, const char *name, Error *error);
const char *field_text(const json_t *object, const char *key, const char *fallback, Error *error);
// The text's place among `names`, which end with a null.
uint32_t field_choice(const json_t *object, const char *key, const char *const names[], uint32_t fallback,
                      Error *error);
bool field_flag(const json_t *object, const char *key, Error *error);
double field_number(const json_t *object, const char *key, double fallback, Error *error);
// A size or an offset. It is small enough that 64 bits hold its product with any stride.
uint64_t field_whole(const json_t *object, const char *key, uint64_t fallback, Error *error);
// These two are false, and leave `values` alone, if the field is missing.
bool field_doubles(const json_t *object, const char *key, double *values, size_t count, Error *error);
bool field_floats(const json_t *object, const char *key, float *values, size_t count, Error *error);

// An index into `list`, or MODEL_NONE. For the last two, a missing value is a fault.
uint32_t field_index(const json_t *object, const char *key, const json_t *list, Error *error);
uint32_t field_required_index(const json_t *object, const char *key, const json_t *list, Error *error);
uint32_t value_index(const json_t *value, const char *name, const json_t *list, Error *error);
