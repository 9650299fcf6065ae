#version 460
// Draws the nearest water over the picture: what lies behind it, bent and dimmed, under waves and foam.
#include "render/surface/transparent.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const int WAVE_COUNT = 10;

// A sum of sines, each shorter than the last and turned by the golden angle. Returns the slope and, in z, a
// ripple from -1 to 1. Waves finer than the pixel's `footprint` fade out.
vec3 waves(Water water, vec2 place, float footprint) {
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

vec4 read_tiled(Appearance appearance, uint slot, vec2 place, float scale, float footprint) {
    float rate = 1 / max(scale, 1e-3);
    return read_map(appearance, slot, UvGradients(place.xyxy * rate, mat4x3(1)), mat2x3(footprint * rate));
}

// The waves' slope and the foam's cover. Two copies drift with the current and take turns to start again
// (Vlachos 2010, "Water Flow in Portal 2").
vec3 ruffle(Appearance appearance, Water water, vec2 place, float footprint) {
    uint flags = material_of(appearance).flags;
    bool has_map_of_flow = has_map(flags, MAP_FLOW);
    vec2 flow = has_map_of_flow
                    ? 2 * read_tiled(appearance, MAP_FLOW, place, water.flow_scale, footprint).xy - 1
                    : vec2(1, 0);
    vec3 sum = vec3(0);
    rolled_for (int copy = 0; copy < (has_map_of_flow ? 2 : 1); copy++) {
        float age = fract(frame.time / 4 + 0.5 * copy);
        vec2 moved = place - flow * water.flow_speed * (has_map_of_flow ? 4 * age : frame.time);
        vec3 wave = waves(water, moved, footprint);
        float foam = has_map(flags, MAP_FOAM)
                         ? read_tiled(appearance, MAP_FOAM, moved, water.foam_scale, footprint).r
                         : saturate(0.5 + 0.5 * wave.z);
        sum += vec3(wave.xy, foam) * (has_map_of_flow ? 1 - abs(2 * age - 1) : 1);
    }
    return sum;
}

float opaque_depth(vec2 pixel) {
    return texelFetch(textures[pass.depth], ivec2(pixel), 0).r;
}

vec4 shade_water(uint id, vec2 pixel) {
    Surface surface = find_surface(id, pixel, false);
    Hit hit = hit_from_camera(id, pixel);
    Water water = material_of(hit.appearance).water;
    float footprint = max(sqrt(length(surface.steps[0]) * length(surface.steps[1])), 1e-9);
    vec3 ruffled =
        ruffle(hit.appearance, water, (surface.position - offset_from_camera(hit.instance)).xz, footprint);
    vec3 tilt = vec3(-ruffled.x, 0, -ruffled.y) * surface.face_normal.y;
    surface.material.normal = normalize(surface.material.normal + tilt + 1e-9);

    float below = min(opaque_depth(pixel) - surface.depth, 1e6),
          slant = length(surface.position) / surface.depth;
    vec2 shift = (tilt * frame.view.world_from_view).xy * water.refraction * min(below, 4) *
                 frame.view.focal / surface.depth;
    vec2 bent = clamp(pixel + shift, vec2(0.5), vec2(frame.view.size) - 0.5);
    bent = opaque_depth(bent) > surface.depth ? bent : pixel; // what stands in front is not seen through it
    float crossed = clamp(opaque_depth(bent) - surface.depth, 0, 1e6) * slant * max(water.depth_scale, 0);
    vec3 clarity = exp(-max(water.absorption, 0) * crossed);

    float cosine = abs(dot(surface.face_normal, normalize(surface.position)));
    float shallowness = water.foam_depth > 0 ? saturate(1 - below * slant * cosine / water.foam_depth) : 0;
    float foam = shallowness * smoothstep(0.9, 1.3, shallowness + ruffled.z);
    surface.material.color.rgb = mix(surface.material.color.rgb * (1 - clarity), vec3(0.9), foam);
    surface.material.orm.y = mix(surface.material.orm.y, 0.9, foam);
    float n_v = saturate(-dot(surface.material.normal, normalize(surface.position)));
    clarity *= (1 - foam) * (1 - DIELECTRIC_REFLECTANCE) * (1 - schlick(n_v));

    vec4 behind = texelFetch(textures[pass.source], ivec2(bent), 0);
    vec3 haze = apply_haze(pass.sky, vec3(0), pixel, length(surface.position)); // both terms hold it
    float sun = SUN_UNKNOWN;
    vec3 radiance = max(shade_transparent(surface, sun) + (behind.rgb - haze) * clarity, 0);
    return vec4(limit_radiance(radiance), surface.material.color.a);
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (is_outside_frame(pixel))
        return;
    vec4 radiance = texelFetch(textures[pass.source], ivec2(pixel), 0);
    Samples water = load_samples(Uvec4Buffer(pass.scratch), pixel);
    uint covered = sample_mask(greaterThan(water.nearness, load_samples(pass.samples, pixel).nearness));
    if (covered != 0) {
        float coverage = bitCount(covered) / 4.0;
        Fragment fragment = next_fragment(water, covered);
        vec4 shaded = shade_water(fragment.surface, mask_centre(pixel, fragment.mask));
        radiance = mix(radiance, vec4(shaded.rgb, 1), coverage * shaded.a);
    }
    imageStore(images[pass.target], ivec2(pixel), radiance);
}
