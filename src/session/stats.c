#include "session/stats.h"

#include <jansson.h>
#include <string.h>

enum { MAX_WARNINGS = 1000 };

const char *const gpu_path_names[] = {"auto", "raster", "compute"};

static void keep_warning(void *context, const char *message) {
    Stats *stats = context;
    log_warn(stats->onward, "%s", message);
    pthread_mutex_lock(&stats->warnings_lock);
    char *copy = stats->warnings.count < MAX_WARNINGS ? strdup(message) : NULL;
    if (copy && !array_push(&stats->warnings, copy))
        free(copy);
    pthread_mutex_unlock(&stats->warnings_lock);
}

static void pass_note(void *context, const char *message) {
    log_note(((Stats *)context)->onward, "%s", message);
}

void stats_init(Stats *stats, const Log *onward) {
    *stats = (Stats){.totals = {{"frame_ms"}, {"gpu_ms"}, {"cpu_ms"}, {"view_ms"}, {"script_ms"}},
                     .warnings_lock = PTHREAD_MUTEX_INITIALIZER,
                     .log = {keep_warning, stats, pass_note},
                     .onward = onward};
}

void stats_restart(Stats *stats) {
    for (Total total = 0; total < TOTAL_COUNT; total++)
        array_free(&stats->totals[total].values);
    array_each (pass, &stats->passes)
        array_free(&pass->values);
    array_free(&stats->passes);
}

void stats_free(Stats *stats) {
    stats_restart(stats);
    array_each (warning, &stats->warnings)
        free(*warning);
    array_free(&stats->warnings);
}

static Series *find_pass(Stats *stats, const char *name) {
    array_each (pass, &stats->passes)
        if (strncmp(pass->name, name, sizeof pass->name - 1) == 0)
            return pass;
    Series pass = {0};
    snprintf(pass.name, sizeof pass.name, "%s", name);
    return array_push(&stats->passes, pass) ? &stats->passes.items[stats->passes.count - 1] : NULL;
}

bool stats_add_frame(Stats *stats, FrameTimes times, const gn_stats *render, Error *error) {
    const double totals[TOTAL_COUNT] = {times.wall, render->gpu_ms, times.view + render->cpu_ms, times.view,
                                        times.script};
    for (Total total = 0; total < TOTAL_COUNT; total++)
        if (!array_push(&stats->totals[total].values, (float)totals[total]))
            return error_memory(error);
    const size_t frames = stats->totals[TOTAL_FRAME].values.count;
    for (uint32_t i = 0; i < render->pass_count; i++) {
        Series *pass = find_pass(stats, render->passes[i].name);
        if (!pass || !array_resize(&pass->values, frames))
            return error_memory(error);
        pass->values.items[frames - 1] += (float)render->passes[i].ms;
    }
    array_each (pass, &stats->passes) // a pass that did not run took no time
        if (!array_resize(&pass->values, frames))
            return error_memory(error);
    stats->last = *render;
    return true;
}

void stats_count_parts(Stats *stats, const World *world) {
    stats->parts = world_count(world, COMPONENT_PART);
    world_each (entity, world, COMPONENT_MESH)
        stats->parts += !entity_has(entity, COMPONENT_PART);
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

double series_quantile(Series *series, double share) {
    const float *values = series->values.items;
    qsort(series->values.items, series->values.count, sizeof *values, compare_floats);
    const double place = share * (double)(series->values.count - 1), part = place - floor(place);
    return values[(size_t)floor(place)] * (1 - part) + values[(size_t)ceil(place)] * part;
}

// JSON must be UTF-8, which a file's name need not be.
static json_t *json_text(char *text) {
    json_t *json = json_string(text);
    for (char *byte = text; !json && *byte; byte++)
        if (*byte & 0x80)
            *byte = '?';
    return json ? json : json_string(text);
}

static json_t *to_json(Stats *stats) {
    json_t *passes = json_object(), *warnings = json_array();
    int failed = 0;
    array_each (pass, &stats->passes)
        failed |= json_object_set_new(passes, pass->name, json_real(series_median(pass)));
    pthread_mutex_lock(&stats->warnings_lock);
    array_each (warning, &stats->warnings)
        failed |= json_array_append_new(warnings, json_text(*warning));
    pthread_mutex_unlock(&stats->warnings_lock);

    const gn_stats *last = &stats->last;
    json_t *json = json_pack("{ss ss ss sI}", "device", last->device, "shading",
                             gpu_path_names[last->shading], "visibility", gpu_path_names[last->visibility],
                             "frames", (json_int_t)stats->totals[TOTAL_FRAME].values.count);
    for (Series *total = stats->totals; total < stats->totals + TOTAL_COUNT; total++)
        failed |= json_object_set_new(json, total->name, json_real(series_median(total)));
    failed |= json_object_update_new(
        json, json_pack("{so sf sf si si si si so}", "passes", passes, "vram_mb",
                        (double)last->gpu_bytes / (1 << 20), "exposure_ev", (double)last->exposure_ev,
                        "parts", stats->parts, "instances", last->instances, "point_lights",
                        last->point_lights, "spot_lights", last->spot_lights, "warnings", warnings));
    if (failed)
        json_decref(json);
    return failed ? NULL : json;
}

bool stats_write(Stats *stats, Outbox *outbox, const Output *output, const Subject *subject, Error *error) {
    json_t *json = to_json(stats);
    char *text = json ? json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) : NULL;
    json_decref(json);
    if (!text)
        return error_memory(error);
    const size_t size = strlen(text) + 1;
    text[size - 1] = '\n';
    const bool ok = outbox_write(outbox, output, subject, text, size, error);
    free(text);
    return ok;
}
