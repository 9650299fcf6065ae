// The light that leaves a point on a surface. Nothing here knows of pixels, so any ray's hit can use it.
#ifndef RENDER_SURFACE_LIGHTING_GLSL
#define RENDER_SURFACE_LIGHTING_GLSL

#include "render/lights/lights.glsl"
#include "render/sky/sky.glsl"
#include "render/surface/bsdf.glsl"
#include "render/surface/material.glsl"

// In world space, relative to the camera.
struct SurfacePoint {
    vec3 position;
    vec3 face_normal; // on the side that the ray came from
    float side;       // 1 if that is the front, and -1 if the back
    float error;      // how far a coarser level of detail may have moved it
};

SurfacePoint surface_point(Hit hit, Ray ray) {
    float side = side_seen(hit, ray.direction);
    return SurfacePoint(point_on(ray, hit.t), world_normal(hit.instance, hit.normal) * side, side,
                        is_mesh(hit.instance) ? level_error(hit.instance) : 0);
}

// The normal that sample_material() starts from.
vec3 front_normal(Hit hit, SurfacePoint point) {
    return is_mesh(hit.instance) ? world_normal(hit.instance, smooth_normal(hit)) : point.face_normal;
}

Bsdf bsdf_at(SurfacePoint point, MaterialSample material, vec3 to_viewer) {
    vec3 normal =
        material.normal * (point.side * inversesqrt(max(dot(material.normal, material.normal), 1e-30)));
    return make_bsdf(material.color.rgb, material.orm.y, material.orm.z, normal, to_viewer);
}

vec3 reflect_ambient(SkyInputs sky, Bsdf bsdf) {
    // A rough surface's lobe leans from the mirror direction towards its normal.
    vec3 mirror = mix(reflect(-bsdf.to_eye, bsdf.normal), bsdf.normal, square(square(bsdf.roughness)));
    vec3 reflected =
        reflected_radiance(sky, mirror * inversesqrt(max(dot(mirror, mirror), 1e-20)), bsdf.roughness);
    return mix(bsdf.diffuse * ambient_radiance(sky, bsdf.normal), reflected, mirrored_share(bsdf));
}

// Unshadowed.
vec3 reflect_sun(SkyInputs sky, Bsdf bsdf) {
    return sun_irradiance(sky) * reflect_light(bsdf, frame.to_sun);
}

// With its shadow, if it has a map.
vec3 reflect_lamp(LightInputs lights, uint index, SurfacePoint point, Bsdf bsdf) {
    vec3 to_light = lights.lights.at[index].position - point.position;
    if (dot(to_light, to_light) >= square(lights.lights.at[index].range) || dot(to_light, bsdf.normal) <= 0)
        return vec3(0);
    Light light = lights.lights.at[index];
    float strength = light_strength(light, point.position, to_light);
    if (strength > 0 && light.eye_count > 0) // the map holds the full mesh
        strength *= light_visibility(lights, light, point.position + point.face_normal * point.error,
                                     point.face_normal);
    return strength > 0 ? light.irradiance * strength * reflect_light(bsdf, to_light) : vec3(0);
}

#endif
