#include "import/roblox/omissions.h"

#include <stdio.h>

enum { EMPTY_TERRAIN_BYTES = 8 }; // a grid with no voxels may still have a header

void omissions_note(Omissions *omissions, const Instance *instance) {
    static const Omitted decorations[] = {
        [KIND_EFFECT] = OMITTED_EFFECT,  [KIND_GUI] = OMITTED_GUI, [KIND_ADORNMENT] = OMITTED_ADORNMENT,
        [KIND_ROPE] = OMITTED_ADORNMENT, [KIND_SKY] = OMITTED_SKY,
    };
    uint32_t *counts = omissions->counts;
    if (kind_is_decoration(instance->kind))
        counts[decorations[instance->kind]] +=
            instance->decoration.enabled != 0 && instance->decoration.visible != 0;
    counts[OMITTED_IMAGE] += instance->kind == KIND_IMAGE;
    counts[OMITTED_MESH] += instance->kind == KIND_CHARACTER_MESH;
    counts[OMITTED_TERRAIN] += instance->kind == KIND_TERRAIN && instance->voxel_bytes > EMPTY_TERRAIN_BYTES;
}

// Old places keep their spare models in Lighting, where nothing but a sky shows.
void omissions_note_lighting(Omissions *omissions, const Document *document, const Instance *lighting) {
    const Instance *instances = document->instances.items;
    omissions->counts[OMITTED_SKY] += lighting->lighting.fog_end < NO_FOG_STUDS;
    for (uint32_t child = lighting->first_child; child; child = instances[child].next_sibling)
        if (instances[child].kind == KIND_SKY)
            omissions_note(omissions, &instances[child]);
}

void omissions_warn(const Omissions *omissions, const Log *log) {
    static const char *const phrases[OMITTED_COUNT][2] = {
        [OMITTED_MESH] = {"online mesh (shown as a box)", "online meshes (shown as boxes)"},
        [OMITTED_UNION] = {"union (shown as a box)", "unions (shown as boxes)"},
        [OMITTED_IMAGE] = {"online decal or texture", "online decals or textures"},
        [OMITTED_TERRAIN] = {"terrain", "terrains"},
        [OMITTED_STRAY_PART] = {"part with a position or size out of range",
                                "parts with a position or size out of range"},
        [OMITTED_EFFECT] = {"particle effect or beam", "particle effects or beams"},
        [OMITTED_GUI] = {"surface or billboard GUI", "surface or billboard GUIs"},
        [OMITTED_ADORNMENT] = {"highlight or rope", "highlights or ropes"},
        [OMITTED_SKY] = {"sky, fog or camera effect", "sky, fog or camera effects"},
    };
    char list[512]; // all the phrases fit, with the largest counts
    int length = 0;
    for (Omitted what = 0; what < OMITTED_COUNT; what++) {
        const uint32_t count = omissions->counts[what];
        if (count > 0)
            length += snprintf(list + length, sizeof list - length, "%s%u %s", length ? ", " : "", count,
                               phrases[what][count > 1]);
    }
    if (length > 0)
        log_warn(log, "cannot draw %s", list);
}
