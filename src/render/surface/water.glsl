// Water: what lies behind it, bent and dimmed, under waves and foam.
#ifndef RENDER_SURFACE_WATER_GLSL
#define RENDER_SURFACE_WATER_GLSL

#include "render/surface/layers.glsl"

const int WAVE_COUNT = 10;

// A sum of sines, each shorter than the last and turned by the golden angle. Returns the slope and, in z, a
// ripple from -1 to 1. Waves finer than the pixel's `footprint` fade out.
vec3 waves(GpuWater water, vec2 place, float footprint) {
    float wavelength = max(water.wave_scale, 1e-3), steepness = PI * water.wave_amplitude / wavelength;
    float speed = water.wave_speed;
    vec2 heading = vec2(0.8, 0.6);
    vec3 sum = vec3(0);
    rolled_for (int i = 0; i < WAVE_COUNT; i++) {
        float phase = 2 * PI * fract((dot(heading, place) - speed * frame.time) / wavelength + 0.37 * i);
        sum += saturate(0.4 * wavelength / footprint - 0.6) *
               vec3(heading * steepness * cos(phase), sin(phase) / 4);
        place +=
            heading * (0.12 * wavelength * cos(phase)); // each wave bends the next, which hides their pattern
        heading = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * heading;
        wavelength *= 0.76, speed *= 0.87, steepness *= 0.9;
    }
    return sum;
}

vec4 read_tiled(MaterialHeader header, uint slot, vec2 place, float scale, float footprint) {
    float rate = 1 / max(scale, 1e-3);
    return read_map(header, slot, UvGradients(place.xyxy * rate, mat4x3(1)), mat2x3(footprint * rate));
}

// The waves' slope and the foam's cover. Two copies drift with the current and take turns to start again
// (Vlachos 2010, "Water Flow in Portal 2").
vec3 ruffle(MaterialHeader header, GpuWater water, vec2 place, float footprint) {
    bool has_map_of_flow = has_map(header, MAP_FLOW);
    vec2 flow = has_map_of_flow ? 2 * read_tiled(header, MAP_FLOW, place, water.flow_scale, footprint).xy - 1
                                : vec2(1, 0);
    vec3 sum = vec3(0);
    rolled_for (int copy = 0; copy < (has_map_of_flow ? 2 : 1); copy++) {
        float age = fract(frame.time / 4 + 0.5 * copy);
        vec2 moved = place - flow * water.flow_speed * (has_map_of_flow ? 4 * age : frame.time);
        vec3 wave = waves(water, moved, footprint);
        float foam = has_map(header, MAP_FOAM)
                         ? read_tiled(header, MAP_FOAM, moved, water.foam_scale, footprint).r
                         : saturate(0.5 + 0.5 * wave.z);
        sum += vec3(wave.xy, foam) * (has_map_of_flow ? 1 - abs(2 * age - 1) : 1);
    }
    return sum;
}

float opaque_depth(vec2 pixel) {
    return texelFetch(textures[pass.depth], ivec2(pixel), 0).r;
}

// The share of light that crosses `depth` studs of water, measured along the view axis.
vec3 water_clarity(Hit hit, Ray ray, float depth) {
    GpuWater water = material_of(hit.appearance).water;
    return exp(-max(water.absorption, 0) *
               (clamp(depth, 0, 1e6) * length(ray.direction) * max(water.depth_scale, 0)));
}

Shaded dimmed(Shaded shaded, vec3 clarity) {
    vec4 factor = vec4(clarity, max3(clarity));
    return Shaded(shaded[LIT] * factor, shaded[UNLIT] * factor);
}

// The glass under a pixel's water.
struct Submerged {
    Shaded color;  // each layer dimmed by the water over it
    vec3 clarity;  // of that water, weighted as the layers are
    float through; // the share of the bottom that shows
};

// `hit` is on the fragment.
Layer shade_water(uvec2 pixel, Fragment fragment, Hit hit, Submerged glass) {
    Surface surface = find_surface(pixel, fragment, false);
    GpuWater water = material_of(hit.appearance).water;
    float footprint = max(sqrt(length(surface.steps[0]) * length(surface.steps[1])), 1e-9);
    vec3 ruffled = ruffle(material_of(hit.appearance).header, water,
                          (surface.point.position - offset_from_camera(hit.instance)).xz, footprint);
    vec3 tilt = vec3(-ruffled.x, 0, -ruffled.y) * surface.point.face_normal.y;
    vec3 normal = normalize(normalize(surface.material.normal) * surface.point.side + tilt + 1e-9);
    surface.material.normal = normal * surface.point.side;

    vec2 centre = mask_centre(pixel, fragment.mask);
    float below = min(opaque_depth(centre) - surface.depth, 1e6);
    vec2 shift =
        (tilt * frame.view.world_from_view).xy * water.refraction * min(below, 4) / pixel_size(surface.depth);
    vec2 bent = clamp(centre + shift, vec2(0.5), vec2(frame.view.size) - 0.5);
    bent = opaque_depth(bent) > surface.depth ? bent : centre; // what stands in front is not seen through it
    vec3 to_bottom = glass.through * water_clarity(hit, surface.ray, opaque_depth(bent) - surface.depth);
    vec3 clarity = to_bottom + glass.clarity;

    float rate = abs(dot(surface.point.face_normal, surface.ray.direction));
    float shallowness = water.foam_depth > 0 ? saturate(1 - below * rate / water.foam_depth) : 0;
    float foam = shallowness * smoothstep(0.9, 1.3, shallowness + ruffled.z);
    surface.material.color.rgb = mix(surface.material.color.rgb * (1 - clarity), vec3(0.9), foam);
    surface.material.orm.y = mix(surface.material.orm.y, 0.9, foam);
    float n_v = saturate(-dot(normal, normalize(surface.ray.direction)));
    float transmitted = (1 - foam) * (1 - DIELECTRIC_REFLECTANCE) * (1 - schlick(n_v));

    Shaded behind = (dimmed(load_shaded(uvec2(bent)), to_bottom) + glass.color) * transmitted;
    Shaded color = shade(surface, sun_share(pixel, fragment), 1);
    vec3 haze = through_haze(surface, vec3(0)) * clarity * transmitted; // both terms hold it
    color[UNLIT] = color[UNLIT] * (1 - behind[UNLIT].a) + behind[UNLIT];
    color[LIT] = vec4(limit_radiance(max(color[LIT].rgb + behind[LIT].rgb - haze, 0)), 1 - color[UNLIT].a);
    return Layer(color, surface.material.color.a, fragment.mask);
}

#endif
