#version 460
// Reads the histogram and moves the exposure towards it. The reading is the log-average of the pixels that
// are not black next to the frame's highlights, so an evenly lit frame gives the plain log-average.
#include "render/post/meter.glsl"

layout(local_size_x = METER_BINS) in;

const float RISE_RATE = 3, FALL_RATE = 1; // stops a second

// The highlights are the pixels between these shares of the frame, counted from the brightest. What is
// brighter still, such as the sun or a star, is too small to expose for.
const vec2 HIGHLIGHT_SHARES = vec2(0.002, 0.012);
// A pixel fades out of the average between these many stops under the highlights.
const vec2 BLACK_STOPS = vec2(6.5, 9);
// Where much is black, the light falls in pools. Their centres are then kept this near the average.
const float POOL_STOPS = 2.5;
const vec2 POOL_BLACK_SHARES = vec2(0.05, 0.3);

shared vec2 terms[METER_BINS];
shared vec2 partial_sums[METER_BINS / 8];

// The sum of every invocation's `term`, and that of the invocations before this one.
vec2 sum_bins(vec2 term, out vec2 before) {
    uint index = gl_LocalInvocationIndex, run = index / 8;
    barrier();
    terms[index] = term;
    barrier();
    before = vec2(0);
    for (uint i = 8 * run; i < index; i++)
        before += terms[i];
    if (index % 8 == 7)
        partial_sums[run] = before + term;
    barrier();
    vec2 sum = vec2(0);
    for (uint i = 0; i < partial_sums.length(); i++) {
        before += i < run ? partial_sums[i] : vec2(0);
        sum += partial_sums[i];
    }
    return sum;
}

float meter() {
    uint bin = METER_BINS - 1 - gl_LocalInvocationIndex; // brightest first
    float count = pass.histogram.at[bin], ev = FIRST_BIN_EV + STOPS_PER_BIN * bin;
    vec2 brighter, unused;
    float total = sum_bins(vec2(count), brighter).x;

    vec2 window = HIGHLIGHT_SHARES * total;
    float in_window = max(min(brighter.x + count, window.y) - max(brighter.x, window.x), 0);
    vec2 highlights = sum_bins(vec2(ev, 1) * in_window, unused);
    float highlight = highlights.x / max(highlights.y, 1e-9);

    vec2 lit = sum_bins(vec2(ev, 1) * count * (1 - smoothstep(BLACK_STOPS.x, BLACK_STOPS.y, highlight - ev)),
                        unused);
    if (lit.y == 0)
        return pass.min_ev;
    float average = lit.x / lit.y;
    float pooled = smoothstep(POOL_BLACK_SHARES.x, POOL_BLACK_SHARES.y, 1 - lit.y / total);
    return mix(average, max(average, highlight - POOL_STOPS), pooled);
}

void main() {
    float ev = min(max(meter(), pass.min_ev), pass.max_ev);
    if (gl_LocalInvocationIndex != 0)
        return;
    if (pass.seconds >= 0) {
        float last = pass.ev.at[0];
        ev = clamp(ev, last - FALL_RATE * pass.seconds, last + RISE_RATE * pass.seconds);
    }
    pass.ev.at[0] = ev;
}
