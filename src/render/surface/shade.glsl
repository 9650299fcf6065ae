// The one shading function, which opaque surfaces, water and glass all call.
#ifndef RENDER_SURFACE_SHADE_GLSL
#define RENDER_SURFACE_SHADE_GLSL

#include "render/lights/lights.glsl"
#include "render/post/curve.glsl"
#include "render/sky/sky.glsl"
#include "render/surface/bsdf.glsl"
#include "render/surface/material.glsl"
#include "render/surface/shared.h"
#include "render/visibility/samples.glsl"

PASS(ShadePass);

// A point to be shaded, in world space and relative to the camera.
struct Surface {
    vec2 pixel;
    float depth;
    vec3 position;
    vec3 face_normal; // on the camera's side, like the material's
    mat2x3 steps;     // how far the point moves for one pixel across, and one down
    MaterialSample material;
    bool is_unlit;
    ClusterWalk walk; // at its first light
};

// Moves on to the next decal that holds the surface, and makes `hit` the same point in that decal.
bool next_decal(inout Surface surface, inout Hit hit) {
    while (surface.walk.item < pass.lights.decal_count) {
        Instance decal = instance_at(pass.lights.decals.at[surface.walk.item]);
        advance(pass.lights, surface.walk);
        vec3 point = decal.inverse * (surface.position - offset_from_camera(decal));
        if (max3(abs(point)) > HALF)
            continue;
        decal.flags = SHAPE_BLOCK;
        hit.instance = decal, hit.appearance = decal.appearance;
        hit.point = point, hit.normal = vec3(0, 0, 1), hit.is_curved = false;
        return true;
    }
    return false;
}

Surface find_surface(uint id, vec2 pixel, bool is_opaque) {
    Hit hit = hit_from_camera(id, pixel);
    vec3 ray = world_ray(frame.view, pixel);
    float side = side_seen(hit, ray);
    Surface surface;
    surface.pixel = pixel;
    surface.depth = hit.t;
    surface.position = ray * hit.t;
    surface.face_normal = world_normal(hit.instance, hit.normal) * side;
    mat2x3 moves =
        mat2x3(frame.view.world_from_view[0], -frame.view.world_from_view[1]) * (hit.t / frame.view.focal);
    surface.steps =
        moves - outerProduct(ray, surface.face_normal * moves / min(dot(surface.face_normal, ray), -1e-4));
    surface.is_unlit = has(material_of(hit.appearance).flags, MATERIAL_UNLIT);
    surface.walk = begin_walk(pass.lights, uvec2(pixel), hit.t, is_opaque);

    vec3 normal =
        is_mesh(hit.instance) ? world_normal(hit.instance, smooth_normal(hit)) : surface.face_normal;
    surface.material = MaterialSample(vec4(0), vec3(0), vec3(0), normal);
    rolled_for (bool is_decal = false;; is_decal = true) { // one copy of sample_material serves both
        MaterialSample material = sample_material(hit, normal, surface.steps);
        surface.material = is_decal ? mix_samples(surface.material, material, material.color.a) : material;
        if (!HAS_DECALS || !is_opaque || !next_decal(surface, hit))
            break;
    }
    while (HAS_DECALS && surface.walk.item < pass.lights.decal_count)
        advance(pass.lights, surface.walk);
    surface.material.normal *=
        side * inversesqrt(max(dot(surface.material.normal, surface.material.normal), 1e-30));
    return surface;
}

vec3 ambient_light(Bsdf bsdf, float occlusion) {
    // A rough surface's lobe leans from the mirror direction towards its normal.
    vec3 mirror = mix(reflect(-bsdf.to_eye, bsdf.normal), bsdf.normal, square(square(bsdf.roughness)));
    vec3 reflected =
        reflected_radiance(pass.sky, mirror * inversesqrt(max(dot(mirror, mirror), 1e-20)), bsdf.roughness);
    return occlusion *
           mix(bsdf.diffuse * ambient_radiance(pass.sky, bsdf.normal), reflected, mirrored_share(bsdf));
}

// The radiance that reaches the camera. `sun` is 1 or 0, and `occlusion` scales ambient light.
vec3 shade(Surface surface, float sun, float occlusion) {
    MaterialSample material = surface.material;
    if (surface.is_unlit)
        return limit_radiance(uint64_t(pass.ev) == 0
                                  ? material.color.rgb * SUNLIT_WHITE
                                  : inverse_tone_curve(material.color.rgb) / exposure_factor(pass.ev.at[0]));
    float distance = length(surface.position);
    Bsdf bsdf = make_bsdf(material.color.rgb, material.orm.y, material.orm.z, material.normal,
                          surface.position / -distance);
    vec3 radiance = material.emission + ambient_light(bsdf, occlusion * material.orm.x) +
                    sun_irradiance(pass.sky) * mix(pass.fill, 1, sun) * reflect_light(bsdf, frame.to_sun);
    for (; surface.walk.item != NONE; advance(pass.lights, surface.walk)) {
        uint index = surface.walk.item - pass.lights.decal_count;
        vec3 to_light = pass.lights.lights.at[index].position - surface.position;
        if (dot(to_light, to_light) >= square(pass.lights.lights.at[index].range) ||
            dot(to_light, bsdf.normal) <= 0)
            continue;
        Light light = pass.lights.lights.at[index];
        float strength = light_strength(pass.lights, light, surface.position, surface.face_normal, to_light);
        if (strength > 0)
            radiance += light.irradiance * strength * reflect_light(bsdf, to_light);
    }
    return limit_radiance(apply_haze(pass.sky, limit_radiance(radiance), surface.pixel, distance));
}

#endif
