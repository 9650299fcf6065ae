// Shading for surfaces that are not in the visibility buffer, and so have no bit from Razor.
#ifndef RENDER_SURFACE_TRANSPARENT_GLSL
#define RENDER_SURFACE_TRANSPARENT_GLSL

#include "render/razor/query.glsl"
#include "render/surface/shade.glsl"

vec3 shade_transparent(Surface surface) {
    float sun = 0;
    if (dot(surface.coat.normal, frame.to_sun) > 0)
        sun = sun_visibility(pass.razor, SunRay(surface.position, surface.face_normal, surface.depth, NONE));
    return shade(surface, sun, 1);
}

#endif
