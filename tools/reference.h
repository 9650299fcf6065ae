// The Lua reference page and the editor's stubs, both written from the tables that scripts run on.
#pragma once

#include <stdio.h>

#include "script/materials.h"

void write_lua_page(FILE *out);
void write_lua_stubs(FILE *out);

// As lua-language-server spells them.
const char *field_type_name(const FieldInfo *field);
const char *material_type_name(const MaterialField *field);

static inline bool field_is_shown(const FieldInfo *field) {
    return !(field->flags & FIELD_HIDDEN) && !component_table[field->component].hidden;
}

#define each_field_of(field, component) \
    for (const FieldInfo *field = &field_table[component_table[component].first_field], \
                         *end = field + component_table[component].field_count; \
         field < end; field++) \
        if (field_is_shown(field))
