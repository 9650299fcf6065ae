// bench_host [INPUT...]: times scripts, the server and the loading of each INPUT, with no GPU.
#include "host.h"

enum { REPEATS = 5, TICKS = 120 };

Error failure;
static Options options;

static const char FIELD[] =
    "local parts, V = {}, Vector3.new\n"
    "for i = 1, %d do\n"
    "    local part = game.Prefabs.Spawn('Part')\n"
    "    part.Position, part.Size = V(i %% 300 * 5, math.random(), i // 300 * 5), V(3, 1 + i %% 7, 3)\n"
    "    part.Color = Color3.new(math.random(), 0.5, 0.5)\n"
    "    parts[i] = part\n"
    "end\n"
    "Update = %s and function()\n"
    "    local time = game.World.Time\n"
    "    for i, part in ipairs(parts) do\n"
    "        part.Position = V(i %% 300 * 5, math.sin(time + i), i // 300 * 5 + time)\n"
    "    end\n"
    "end or nil\n";

static Host *open_input(const char *input, HostRole role) {
    Host *host = host_open(&(HostDesc){&options, input, .role = role}, &failure);
    MUST(host && host_start(host, &failure));
    return host;
}

Host *open_field(HostRole role, int count, bool moving) {
    char path[] = "/tmp/gnomon-field-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    MUST(file || error_input(&failure, "cannot write %s", path));
    fprintf(file, FIELD, count, moving ? "true" : "false");
    fclose(file);
    Host *host = open_input(path, role);
    remove(path);
    return host;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

void print_figure(const char *name, double value, const char *unit) {
    printf("| %-56s | %9.2f %s |\n", name, value, unit);
}

// A null input is a field of 100,000 parts.
static void time_loading(const char *name, const char *input) {
    double times[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        const double start = clock_seconds();
        Host *host = input ? open_input(input, HOST_LOCAL) : open_field(HOST_LOCAL, 100000, false);
        times[i] = 1000 * (clock_seconds() - start);
        host_close(host);
    }
    print_figure(name, median(times, REPEATS), "ms");
}

static void time_moving(void) {
    Host *host = open_field(HOST_LOCAL, 10000, true);
    double times[TICKS];
    for (int i = 0; i < TICKS; i++) {
        const double start = clock_seconds();
        MUST(host_tick(host, &failure));
        times[i] = 1000 * (clock_seconds() - start);
    }
    print_figure("Lua moves 10,000 parts", median(times, TICKS), "ms");
    host_close(host);
}

int main(int argc, char **argv) {
    options.frame = gn_default_frame();
    puts("| Job | Median |\n|---|---|");
    time_loading("Lua makes 100,000 parts", NULL);
    time_moving();
    for (int i = 1; i < argc; i++)
        time_loading(argv[i], argv[i]);
    time_network();
    return 0;
}
