// Shades a surface that a pixel shows: opaque, glass or water.
#ifndef RENDER_SURFACE_SHADE_GLSL
#define RENDER_SURFACE_SHADE_GLSL

#include "render/surface/lighting.glsl"
#include "render/surface/shared.h"
#include "render/visibility/samples.glsl"

PASS(ShadePass);

// Two columns, each premultiplied by its share of the pixel, which is its alpha. Lit radiance is yet to be
// metered and exposed; an unlit colour is shown as it is.
#define Shaded mat2x4
const int LIT = 0, UNLIT = 1;

Shaded load_shaded(uvec2 pixel) {
    return Shaded(texelFetch(textures[pass.source[LIT]], ivec2(pixel), 0),
                  HAS_UNLIT ? texelFetch(textures[pass.source[UNLIT]], ivec2(pixel), 0) : vec4(0));
}

void store_unlit(uvec2 pixel, Shaded shaded) {
    if (HAS_UNLIT)
        imageStore(images[pass.target[UNLIT]], ivec2(pixel), shaded[UNLIT]);
}

void store_shaded(uvec2 pixel, Shaded shaded) {
    imageStore(images[pass.target[LIT]], ivec2(pixel), shaded[LIT]);
    store_unlit(pixel, shaded);
}

struct Surface {
    SurfacePoint point;
    MaterialSample material;
    Ray ray;
    float depth;
    mat2x3 steps; // how far the point moves for one pixel across, and one down
    bool is_unlit;
    ClusterWalk walk; // at its first light
};

// Moves on to the next decal that holds the surface, and makes `hit` the same point in that decal.
bool next_decal(inout Surface surface, inout Hit hit) {
    while (surface.walk.item < pass.lights.decal_count) {
        Instance decal = instance_at(pass.lights.decals.at[surface.walk.item]);
        advance(pass.lights, surface.walk);
        vec3 point = decal.inverse * (surface.point.position - offset_from_camera(decal));
        if (max3(abs(point)) > HALF)
            continue;
        decal.flags = SHAPE_BLOCK;
        hit.instance = decal, hit.appearance = decal.appearance;
        hit.point = point, hit.normal = vec3(0, 0, 1), hit.is_curved = false;
        return true;
    }
    return false;
}

Surface find_surface(uvec2 pixel, Fragment fragment, bool is_opaque) {
    Surface surface;
    surface.ray = world_ray(mask_centre(pixel, fragment.mask));
    Hit hit = hit_from_camera(fragment.surface, surface.ray);
    surface.point = surface_point(hit, surface.ray);
    surface.depth = hit.t;
    surface.steps =
        pixel_steps(world_from_clip(frame.view), surface.ray.direction, hit.t, surface.point.face_normal);
    surface.is_unlit = HAS_UNLIT && has(material_of(hit.appearance).header.flags, MATERIAL_UNLIT);
    surface.walk = begin_walk(pass.lights, pixel, hit.t, is_opaque);

    vec3 normal = front_normal(hit, surface.point);
    surface.material = MaterialSample(vec4(0), vec3(0), vec3(0), normal);
    bool is_decal = false;
    do { // a loop over the surface and its decals, since every call is inlined and sample_material is long
        MaterialSample material = sample_material(hit, normal, surface.steps);
        surface.material = is_decal ? mix_samples(surface.material, material, material.color.a) : material;
        is_decal = HAS_DECALS && is_opaque && next_decal(surface, hit);
    } while (is_decal);
    while (HAS_DECALS && surface.walk.item < pass.lights.decal_count)
        advance(pass.lights, surface.walk);
    return surface;
}

// Adds the air between the surface and the camera.
vec3 through_haze(Surface surface, vec3 radiance) {
    float slant = length(surface.ray.direction);
    return apply_haze(pass.sky, radiance, surface.ray.direction / slant, surface.depth * slant);
}

// What reaches the camera. `sun` is the share of the surface that sees the sun; `occlusion` scales ambient
// light.
Shaded shade(Surface surface, float sun, float occlusion) {
    MaterialSample material = surface.material;
    if (surface.is_unlit)
        return Shaded(vec4(0), vec4(saturate(material.color.rgb), 1));
    Bsdf bsdf = bsdf_at(surface.point, material, -normalize(surface.ray.direction));
    vec3 radiance = material.emission + reflect_ambient(pass.sky, bsdf) * (occlusion * material.orm.x) +
                    reflect_sun(pass.sky, bsdf) * mix(pass.fill, 1, sun);
    for (; surface.walk.item != NONE; advance(pass.lights, surface.walk))
        radiance +=
            reflect_lamp(pass.lights, surface.walk.item - pass.lights.decal_count, surface.point, bsdf);
    return Shaded(vec4(limit_radiance(through_haze(surface, limit_radiance(radiance))), 1), vec4(0));
}

#endif
