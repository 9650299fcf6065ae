// bench_host [INPUT...]: times scripts, the server and the loading of each INPUT, with no GPU.
#include "host.h"

enum { TICKS = 120 };

Error failure;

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

static Session *open_input(const char *input, bool server_only) {
    Session *session = session_open(&(SessionDesc){input, .server_only = server_only}, &failure);
    MUST(session && session_start(session, &failure));
    return session;
}

Session *open_field(bool server_only, int count, bool moving) {
    char path[] = "/tmp/gnomon-field-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    MUST(file || error_input(&failure, "cannot write %s", path));
    fprintf(file, FIELD, count, moving ? "true" : "false");
    fclose(file);
    Session *session = open_input(path, server_only);
    remove(path);
    return session;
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
        Session *session = input ? open_input(input, false) : open_field(false, 100000, false);
        times[i] = 1000 * (clock_seconds() - start);
        session_close(session);
    }
    print_figure(name, median(times, REPEATS), "ms");
}

static void time_moving(void) {
    Session *session = open_field(false, 10000, true);
    double times[TICKS];
    for (int i = 0; i < TICKS; i++) {
        const double start = clock_seconds();
        MUST(session_tick(session, &failure));
        times[i] = 1000 * (clock_seconds() - start);
    }
    print_figure("Lua moves 10,000 parts", median(times, TICKS), "ms");
    session_close(session);
}

int main(int argc, char **argv) {
    puts("| Job | Median |\n|---|---|");
    time_loading("Lua makes 100,000 parts", NULL);
    time_moving();
    for (int i = 1; i < argc; i++)
        time_loading(argv[i], argv[i]);
    time_network();
    time_growth();
    return 0;
}
