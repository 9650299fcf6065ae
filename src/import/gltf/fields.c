#include "import/gltf/fields.h"

#include <string.h>

#define MAX_WHOLE 0x1p48

static const json_t *member(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

// The file is parsed with every number as a real.
static const json_t *typed(const json_t *object, const char *key, json_type type, const char *kind,
                           Error *error) {
    const json_t *value = member(object, key);
    return !value || json_typeof(value) == type || fault(error, "%s must be %s", key, kind) ? value : NULL;
}

const json_t *field_object(const json_t *object, const char *key, Error *error) {
    return typed(object, key, JSON_OBJECT, "an object", error);
}

const json_t *field_array(const json_t *object, const char *key, Error *error) {
    return typed(object, key, JSON_ARRAY, "an array", error);
}

const json_t *field_extension(const json_t *object, const char *name, Error *error) {
    return field_object(field_object(object, "extensions", error), name, error);
}

const char *field_text(const json_t *object, const char *key, const char *fallback, Error *error) {
    const json_t *value = typed(object, key, JSON_STRING, "a string", error);
    return value ? json_string_value(value) : fallback;
}

uint32_t field_choice(const json_t *object, const char *key, const char *const names[], uint32_t fallback,
                      Error *error) {
    const char *text = field_text(object, key, NULL, error);
    for (uint32_t i = 0; text && names[i]; i++)
        if (strcmp(text, names[i]) == 0)
            return i;
    if (text)
        (void)fault(error, "the %s \"%.40s\" is unknown", key, text);
    return fallback;
}

bool field_flag(const json_t *object, const char *key, Error *error) {
    const json_t *value = member(object, key);
    return json_is_true(value) ||
           (value && !json_is_false(value) && fault(error, "%s must be true or false", key));
}

double field_number(const json_t *object, const char *key, double fallback, Error *error) {
    const json_t *value = typed(object, key, JSON_REAL, "a number", error);
    return value ? json_real_value(value) : fallback;
}

static bool is_whole(const json_t *value, const char *name, Error *error) {
    const double number = json_real_value(value);
    if (!value)
        return fault(error, "%s is missing", name);
    return (json_is_real(value) && number >= 0 && number <= MAX_WHOLE && number == floor(number)) ||
           fault(error, "%s must be a whole number from 0 to 2^48", name);
}

uint64_t field_whole(const json_t *object, const char *key, uint64_t fallback, Error *error) {
    const json_t *value = member(object, key);
    if (!value && fallback != REQUIRED)
        return fallback;
    return is_whole(value, key, error) ? (uint64_t)json_real_value(value) : 0;
}

static const json_t *numbers(const json_t *object, const char *key, size_t count, Error *error) {
    const json_t *array = field_array(object, key, error);
    size_t found = 0;
    while (json_is_real(json_array_get(array, found)))
        found++;
    return !array || (found == count && json_array_size(array) == count) ||
                   fault(error, "%s must be %zu numbers", key, count)
               ? array
               : NULL;
}

bool field_doubles(const json_t *object, const char *key, double *values, size_t count, Error *error) {
    const json_t *array = numbers(object, key, count, error);
    for (size_t i = 0; array && i < count; i++)
        values[i] = json_real_value(json_array_get(array, i));
    return array;
}

bool field_floats(const json_t *object, const char *key, float *values, size_t count, Error *error) {
    const json_t *array = numbers(object, key, count, error);
    for (size_t i = 0; array && i < count; i++)
        values[i] = (float)json_real_value(json_array_get(array, i));
    return array;
}

uint32_t value_index(const json_t *value, const char *name, const json_t *list, Error *error) {
    const double index = json_real_value(value);
    const size_t count = json_array_size(list);
    return is_whole(value, name, error) &&
                   (index < (double)count ||
                    fault(error, "%s index %.0f is out of range: there are %zu", name, index, count))
               ? (uint32_t)index
               : MODEL_NONE;
}

uint32_t field_required_index(const json_t *object, const char *key, const json_t *list, Error *error) {
    return value_index(member(object, key), key, list, error);
}

uint32_t field_index(const json_t *object, const char *key, const json_t *list, Error *error) {
    return member(object, key) ? field_required_index(object, key, list, error) : MODEL_NONE;
}
