// Shading for surfaces that are not in the visibility buffer, and so have no bit from Razor.
#ifndef RENDER_SURFACE_TRANSPARENT_GLSL
#define RENDER_SURFACE_TRANSPARENT_GLSL

#include "render/razor/query.glsl"
#include "render/surface/shade.glsl"

const float SUN_UNKNOWN = -1;

// `sun` is asked of Razor unless it is known already.
vec3 shade_transparent(Surface surface, inout float sun) {
    if (sun == SUN_UNKNOWN && dot(surface.material.normal, frame.to_sun) > 0)
        sun = sun_visibility(pass.razor, SunRay(surface.position, surface.face_normal, surface.depth, NONE));
    return shade(surface, max(sun, 0), 1);
}

#endif
