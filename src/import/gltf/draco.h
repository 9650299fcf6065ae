// Draco's C++ decoder, for C. No exception gets out.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "import/gltf/accessor.h"

typedef struct Draco Draco;

// The caller destroys the result.
Draco *draco_decode(Slice packed, Error *error);
void draco_destroy(Draco *draco);

// Three rows for each triangle. Like the attributes, it lasts as long as `draco`.
Accessor draco_indices(const Draco *draco);
// Points the accessor at the attribute with this unique ID. Only its `normalized` is kept.
bool draco_attribute(Draco *draco, uint64_t id, Accessor *accessor, Error *error);

#ifdef __cplusplus
}
#endif
