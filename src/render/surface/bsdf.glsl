// Lambert and Cook-Torrance reflection, with GGX, Schlick-Smith and Schlick's Fresnel (Karis 2013).
#ifndef RENDER_SURFACE_BSDF_GLSL
#define RENDER_SURFACE_BSDF_GLSL

#include "render/frame.glsl"

const float MIN_ROUGHNESS = 0.04, DIELECTRIC_REFLECTANCE = 0.04;

struct Bsdf {
    vec3 diffuse, reflectance;
    float roughness;
    vec3 normal, to_eye;
    float n_v;
};

Bsdf make_bsdf(vec3 albedo, float roughness, float metallic, vec3 normal, vec3 to_eye) {
    return Bsdf(albedo * (1 - metallic), mix(vec3(DIELECTRIC_REFLECTANCE), min(albedo, 1), metallic),
                max(roughness, MIN_ROUGHNESS), normal, to_eye, saturate(dot(normal, to_eye)));
}

float schlick(float cosine) {
    return square(square(1 - cosine)) * (1 - cosine);
}

// Radiance for unit irradiance from `to_light`, the cosine included.
vec3 reflect_light(Bsdf bsdf, vec3 to_light) {
    float n_l = max(dot(bsdf.normal, to_light), 0);
    vec3 halfway = bsdf.to_eye + to_light;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-20));
    vec3 across = cross(bsdf.normal, halfway); // gives 1 - n_h^2 without cancellation
    float alpha2 = square(square(bsdf.roughness)), k = square(bsdf.roughness + 1) / 8;
    float spread = dot(across, across) + square(dot(bsdf.normal, halfway)) * alpha2;
    float lobe = alpha2 / (4 * max(square(spread), 1e-20) * mix(bsdf.n_v, 1, k) * mix(n_l, 1, k));
    vec3 fresnel = mix(bsdf.reflectance, vec3(1), schlick(saturate(dot(halfway, bsdf.to_eye))));
    return mix(bsdf.diffuse, vec3(lobe), fresnel) * (n_l / PI);
}

// The share of ambient light that is mirrored and not diffused. Roughness dulls the rim (Lagarde 2011).
vec3 mirrored_share(Bsdf bsdf) {
    return mix(bsdf.reflectance, max(bsdf.reflectance, 1 - bsdf.roughness), schlick(bsdf.n_v));
}

#endif
