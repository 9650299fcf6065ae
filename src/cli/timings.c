#include "cli/timings.h"

enum { PASS_BAR_WIDTH = 40 };

static void print_row(const char *label, Series *series, FILE *stream) {
    fprintf(stream, "%-22s %9.3f %9.3f", label, series_median(series), series_quantile(series, 0.95));
}

void timings_print(const char *input, const gn_frame *frame, Stats *stats, FILE *stream) {
    const gn_stats *last = &stats->last;
    fprintf(stream, "%s at %ux%u with %ux MSAA\n", input, frame->width, frame->height, frame->msaa);
    fprintf(stream, "%s: %s visibility, %s shading, %.0f MB\n", last->device,
            gpu_path_names[last->visibility], gpu_path_names[last->shading],
            (double)last->gpu_bytes / (1 << 20));
    fprintf(stream, "%u parts, %u point lights, %u spot lights; %zu frames, %.1f a second\n\n", stats->parts,
            last->point_lights, last->spot_lights, stats->totals[TOTAL_FRAME].values.count,
            1000 / series_median(&stats->totals[TOTAL_FRAME]));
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
    const double gpu_ms = series_median(&stats->totals[TOTAL_GPU]);
    array_each (pass, &stats->passes) {
        char label[sizeof pass->name + 2], bar[PASS_BAR_WIDTH + 1] = {0};
        snprintf(label, sizeof label, "  %s", pass->name);
        memset(bar, '#', lround(PASS_BAR_WIDTH * (gpu_ms > 0 ? fmin(series_median(pass) / gpu_ms, 1) : 0)));
        print_row(label, pass, stream);
        fprintf(stream, "%s%s\n", bar[0] ? "  " : "", bar);
    }
}
