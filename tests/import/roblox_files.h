// Writes small Roblox files, and reads them back.
#pragma once

#include "import/import.h"

typedef struct Level {
    Store *store;
    const Model *model; // null after a failure
    Error error;
    char warning[512];
    int warning_count;
} Level;

// The caller destroys the level's store.
Level level_from_bytes(const void *data, size_t size);
// `items` is what goes inside <roblox>. Fails the test on an error.
Level level_from_items(const char *items);

// These fail the test if there is none.
const ModelNode *level_node(const Level *level, const char *name);
const ModelPart *level_part(const Level *level, const char *name);

#define XML_ITEM(class, name, properties, children) \
    "<Item class='" class "'><Properties><string name='Name'>" name "</string>" properties \
                          "</Properties>" children "</Item>"
#define XML_NUMBER(name, value) "<float name='" name "'>" #value "</float>"
#define XML_XYZ(x, y, z) "<X>" #x "</X><Y>" #y "</Y><Z>" #z "</Z>"
#define XML_VECTOR(name, x, y, z) "<Vector3 name='" name "'>" XML_XYZ(x, y, z) "</Vector3>"
#define XML_FRAME(x, y, z, rotation) \
    "<CoordinateFrame name='CFrame'>" XML_XYZ(x, y, z) rotation "</CoordinateFrame>"
// A quarter turn about Y, which takes +X to -Z.
#define XML_QUARTER_TURN "<R00>0</R00><R02>1</R02><R20>-1</R20><R22>0</R22>"

typedef enum Packing { PACKING_NONE, PACKING_LZ4, PACKING_ZSTD } Packing;

// A binary file starts with its header, and ends with a chunk named "END".
Bytes binary_start(void);
void binary_add_chunk(Bytes *file, const char name[4], const void *data, size_t size, Packing packing);
