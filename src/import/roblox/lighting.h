// Roblox's lights, sun and camera, in gnomon's terms.
#pragma once

#include "import/roblox/document.h"

typedef struct PlacedLight {
    ModelLight light;
    Vec3 position;
    Quat rotation;
} PlacedLight;

// False for a light that gives none: it is off, or in neither a part nor a part's attachment.
bool light_of_instance(const Document *document, const Instance *instance, PlacedLight *placed);

// Sets the sun from the time of day and the latitude, or after dusk the moon in its place.
void sun_from_lighting(ModelSettings *settings, const Instance *lighting);
void view_from_camera(ModelSettings *settings, const Instance *camera);
