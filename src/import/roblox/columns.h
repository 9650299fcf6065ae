// The values in a binary file's PROP chunk: one property of every instance of a class.
#pragma once

#include "import/roblox/cursor.h"
#include "import/roblox/document.h"

typedef struct Column {
    Document *document;
    const Property *property;
    Instance *instances;
    size_t count;
} Column;

// Reads a type and the values that follow it. A type that does not suit the property is ignored.
// If the values are cut short, the cursor says so.
bool column_read(const Column *column, Cursor *cursor, Error *error);
