// DefineMaterial, which takes the fields of the material table.
#pragma once

#include "script/binding.h"

// What a field is when its table leaves it out.
Material script_default_material(void);

// Whether DefineMaterial takes the row in that table, and whether it is the first row that its table takes.
bool material_field_is_in(const MaterialField *field, const char *table);
bool material_field_starts_table(const MaterialField *field);
