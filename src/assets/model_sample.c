// Keyframe interpolation, as appendix C of the glTF 2.0 specification defines it.
#include <string.h>

#include "assets/model.h"

uint32_t model_channel_width(const Model *model, const ModelChannel *channel) {
    if (channel->path == PATH_WEIGHTS)
        return model->nodes.items[channel->node].weights.count;
    return channel->path == PATH_ROTATION ? 4 : 3;
}

// The last key at or before `seconds`, or else the first.
static uint32_t key_before(const float *times, uint32_t count, double seconds) {
    uint32_t low = 0, high = count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (times[middle] <= seconds)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static void blend(const float *a, const float *b, double share_a, double share_b, uint32_t width,
                  float *value) {
    for (uint32_t i = 0; i < width; i++)
        value[i] = (float)(share_a * a[i] + share_b * b[i]);
}

static void slerp(const float a[4], const float b[4], double t, float value[4]) {
    const double cosine =
        (double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2] + (double)a[3] * b[3];
    const double angle = acos(MIN(fabs(cosine), 1)), side = cosine < 0 ? -1 : 1;
    if (angle < 1e-4)
        blend(a, b, 1 - t, side * t, 4, value);
    else
        blend(a, b, sin(angle * (1 - t)) / sin(angle), side * sin(angle * t) / sin(angle), 4, value);
}

// `from` is a key's value. Its out-tangent, the next key's in-tangent and that key's value follow it.
static void hermite(const float *from, uint32_t width, double t, double interval, float *value) {
    const float *leaving = from + width, *arriving = leaving + width, *to = arriving + width;
    const double eased = t * t * (3 - 2 * t), bow = interval * t * (1 - t);
    for (uint32_t i = 0; i < width; i++)
        value[i] =
            (float)((1 - eased) * from[i] + eased * to[i] + bow * ((1 - t) * leaving[i] - t * arriving[i]));
}

void model_sample(const Model *model, const ModelChannel *channel, double seconds, float *value) {
    const uint32_t width = model_channel_width(model, channel);
    const bool cubic = channel->interpolation == INTERPOLATE_CUBIC;
    const float *times = model->floats.items + channel->times.first;
    const size_t key = key_before(times, channel->times.count, seconds);
    const float *from = model->floats.items + channel->values.first + (cubic ? 3 * key + 1 : key) * width;

    if (channel->interpolation == INTERPOLATE_STEP || key + 1 == channel->times.count ||
        !(seconds > times[key])) {
        memcpy(value, from, width * sizeof *value);
    } else {
        const double interval = (double)times[key + 1] - times[key], t = (seconds - times[key]) / interval;
        if (cubic)
            hermite(from, width, t, interval, value);
        else if (channel->path == PATH_ROTATION)
            slerp(from, from + width, t, value);
        else
            blend(from, from + width, 1 - t, t, width, value);
    }
    if (channel->path == PATH_ROTATION) {
        const Quat unit = quat_normalize((Quat){value[0], value[1], value[2], value[3]});
        value[0] = (float)unit.x, value[1] = (float)unit.y, value[2] = (float)unit.z,
        value[3] = (float)unit.w;
    }
}
