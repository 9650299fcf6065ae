// The one shading function, which opaque surfaces, water and glass all call.
#ifndef RENDER_SURFACE_SHADE_GLSL
#define RENDER_SURFACE_SHADE_GLSL

#include "render/lights/lights.glsl"
#include "render/post/curve.glsl"
#include "render/sky/sky.glsl"
#include "render/surface/brdf.glsl"
#include "render/surface/coat.glsl"
#include "render/surface/shared.h"
#include "render/visibility/samples.glsl"

PASS(ShadePass);

// A point to be shaded, in world space and relative to the camera.
struct Surface {
    vec2 pixel;
    float depth;
    vec3 position;
    vec3 face_normal; // on the camera's side, like the coat's
    mat2x3 steps;     // how far the point moves for one pixel across, and one down
    Coat coat;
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
        hit.instance = decal, hit.look = decal.look;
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
    surface.is_unlit = has(finish_of(hit.look).flags, FINISH_UNLIT);
    surface.walk = begin_walk(pass.lights, uvec2(pixel), hit.t, is_opaque);

    vec3 normal =
        is_mesh(hit.instance) ? world_normal(hit.instance, smooth_normal(hit)) : surface.face_normal;
    surface.coat = Coat(vec4(0), vec3(0), vec3(0), normal);
    rolled_for (bool is_decal = false;; is_decal = true) { // one copy of read_coat serves both
        Coat coat = read_coat(hit, normal, surface.steps);
        surface.coat = is_decal ? mix_coats(surface.coat, coat, coat.color.a) : coat;
        if (!HAS_DECALS || !is_opaque || !next_decal(surface, hit))
            break;
    }
    while (HAS_DECALS && surface.walk.item < pass.lights.decal_count)
        advance(pass.lights, surface.walk);
    surface.coat.normal *= side * inversesqrt(max(dot(surface.coat.normal, surface.coat.normal), 1e-30));
    return surface;
}

vec3 ambient_light(Brdf brdf, float occlusion) {
    // A rough surface's lobe leans from the mirror direction towards its normal.
    vec3 mirror = mix(reflect(-brdf.to_eye, brdf.normal), brdf.normal, square(square(brdf.roughness)));
    vec3 reflected =
        reflected_radiance(pass.sky, mirror * inversesqrt(max(dot(mirror, mirror), 1e-20)), brdf.roughness);
    return occlusion *
           mix(brdf.diffuse * ambient_radiance(pass.sky, brdf.normal), reflected, mirrored_share(brdf));
}

// The radiance that reaches the camera. `sun` is 1 or 0, and `occlusion` scales ambient light.
vec3 shade(Surface surface, float sun, float occlusion) {
    Coat coat = surface.coat;
    if (surface.is_unlit)
        return limit_radiance(uint64_t(pass.ev) == 0
                                  ? coat.color.rgb * SUNLIT_WHITE
                                  : inverse_tone_curve(coat.color.rgb) / exposure_factor(pass.ev.at[0]));
    float distance = length(surface.position);
    Brdf brdf = make_brdf(coat.color.rgb, coat.orm.y, coat.orm.z, coat.normal, surface.position / -distance);
    vec3 radiance = coat.emission + ambient_light(brdf, occlusion * coat.orm.x) +
                    sun_irradiance(pass.sky) * mix(pass.fill, 1, sun) * reflect_light(brdf, frame.to_sun);
    for (; surface.walk.item != NONE; advance(pass.lights, surface.walk)) {
        uint index = surface.walk.item - pass.lights.decal_count;
        vec3 to_light = pass.lights.lights.at[index].position - surface.position;
        if (dot(to_light, to_light) >= square(pass.lights.lights.at[index].range) ||
            dot(to_light, brdf.normal) <= 0)
            continue;
        Light light = pass.lights.lights.at[index];
        float strength = light_strength(pass.lights, light, surface.position, surface.face_normal, to_light);
        if (strength > 0)
            radiance += light.irradiance * strength * reflect_light(brdf, to_light);
    }
    return limit_radiance(apply_haze(pass.sky, limit_radiance(radiance), surface.pixel, distance));
}

#endif
