#include "cli/stats.h"

#include <jansson.h>
#include <string.h>

#include "cli/console.h"

enum { MAX_WARNINGS = 1000, PASS_BAR_WIDTH = 40 };

static const char *const path_names[] = {"auto", "raster", "compute"};

static void keep_warning(void *context, const char *message) {
    Stats *stats = context;
    console_message("warning: %s", message);
    pthread_mutex_lock(&stats->warnings_lock);
    char *copy = stats->warnings.count < MAX_WARNINGS ? strdup(message) : NULL;
    if (copy && !array_push(&stats->warnings, copy))
        free(copy);
    pthread_mutex_unlock(&stats->warnings_lock);
}

void stats_init(Stats *stats) {
    *stats = (Stats){.totals = {{"frame_ms"}, {"gpu_ms"}, {"cpu_ms"}, {"view_ms"}, {"script_ms"}},
                     .warnings_lock = PTHREAD_MUTEX_INITIALIZER,
                     .log = {keep_warning, stats}};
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

// Sorts the series.
static double quantile(Series *series, double share) {
    const float *values = series->values.items;
    qsort(series->values.items, series->values.count, sizeof *values, compare_floats);
    const double place = share * (double)(series->values.count - 1), part = place - floor(place);
    return values[(size_t)floor(place)] * (1 - part) + values[(size_t)ceil(place)] * part;
}

static double median(Series *series) {
    return quantile(series, 0.5);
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
        failed |= json_object_set_new(passes, pass->name, json_real(median(pass)));
    pthread_mutex_lock(&stats->warnings_lock);
    array_each (warning, &stats->warnings)
        failed |= json_array_append_new(warnings, json_text(*warning));
    pthread_mutex_unlock(&stats->warnings_lock);

    const gn_stats *last = &stats->last;
    json_t *json = json_pack("{ss ss ss sI}", "device", last->device, "shading", path_names[last->shading],
                             "visibility", path_names[last->visibility], "frames",
                             (json_int_t)stats->totals[TOTAL_FRAME].values.count);
    for (Series *total = stats->totals; total < stats->totals + TOTAL_COUNT; total++)
        failed |= json_object_set_new(json, total->name, json_real(median(total)));
    failed |= json_object_update_new(
        json, json_pack("{so sf sf si si si si so}", "passes", passes, "vram_mb",
                        (double)last->gpu_bytes / (1 << 20), "exposure_ev", (double)last->exposure_ev,
                        "parts", stats->parts, "instances", last->instances, "point_lights",
                        last->point_lights, "spot_lights", last->spot_lights, "warnings", warnings));
    if (failed)
        json_decref(json);
    return failed ? NULL : json;
}

bool stats_write(Stats *stats, const char *pattern, const Subject *subject, Error *error) {
    json_t *json = to_json(stats);
    char *text = json ? json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) : NULL;
    json_decref(json);
    if (!text)
        return error_memory(error);
    const size_t size = strlen(text) + 1;
    text[size - 1] = '\n';
    const bool ok = pattern_write(pattern, subject, text, size, error);
    free(text);
    return ok;
}

static void print_row(const char *label, Series *series, FILE *stream) {
    fprintf(stream, "%-22s %9.3f %9.3f", label, median(series), quantile(series, 0.95));
}

void stats_print(Stats *stats, FILE *stream) {
    const gn_stats *last = &stats->last;
    fprintf(stream, "%s: %s visibility, %s shading, %.0f MB\n", last->device, path_names[last->visibility],
            path_names[last->shading], (double)last->gpu_bytes / (1 << 20));
    fprintf(stream, "%u parts, %u point lights, %u spot lights; %zu frames, %.1f a second\n\n", stats->parts,
            last->point_lights, last->spot_lights, stats->totals[TOTAL_FRAME].values.count,
            1000 / median(&stats->totals[TOTAL_FRAME]));
    fprintf(stream, "%-22s %9s %9s\n", "Milliseconds", "median", "95%");
    static const struct {
        const char *label;
        Total total;
    } rows[] = {{"Frame", TOTAL_FRAME},
                {"Scripts", TOTAL_SCRIPT},
                {"CPU", TOTAL_CPU},
                {"  scene changes", TOTAL_VIEW},
                {"GPU", TOTAL_GPU}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        print_row(rows[i].label, &stats->totals[rows[i].total], stream);
        fputc('\n', stream);
    }
    const double gpu_ms = median(&stats->totals[TOTAL_GPU]);
    array_each (pass, &stats->passes) {
        char label[sizeof pass->name + 2], bar[PASS_BAR_WIDTH + 1] = {0};
        snprintf(label, sizeof label, "  %s", pass->name);
        memset(bar, '#', lround(PASS_BAR_WIDTH * (gpu_ms > 0 ? fmin(median(pass) / gpu_ms, 1) : 0)));
        print_row(label, pass, stream);
        fprintf(stream, "%s%s\n", bar[0] ? "  " : "", bar);
    }
}
