// Counts what Roblox would show and gnomon cannot, for one warning.
#pragma once

#include "import/roblox/document.h"

typedef enum Omitted {
    OMITTED_MESH,
    OMITTED_UNION,
    OMITTED_IMAGE,
    OMITTED_TERRAIN,
    OMITTED_STRAY_PART,
    OMITTED_EFFECT,
    OMITTED_GUI,
    OMITTED_ADORNMENT,
    OMITTED_SKY,
    OMITTED_COUNT
} Omitted;

typedef struct Omissions {
    uint32_t counts[OMITTED_COUNT];
} Omissions;

// Counts the instance if it is of such a kind, and is neither turned off nor empty. Parts are the caller's.
void omissions_note(Omissions *omissions, const Instance *instance);
// Counts Lighting's fog, and the skies and effects that it holds.
void omissions_note_lighting(Omissions *omissions, const Document *document, const Instance *lighting);
void omissions_warn(const Omissions *omissions, const Log *log);
