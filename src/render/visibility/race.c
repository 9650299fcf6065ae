#include "render/visibility/race.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/file.h"
#include "render/scene/scene.h"
#include "render/visibility/visibility.h"

enum { BLOCKS_ACROSS = 12, TIMED_FRAMES = 3 };

// The paths round outlines differently, so a close race must always end the same way.
#define RASTER_MUST_WIN_BY 1.5

static bool build_yard(Scene *scene) {
    gn_instance_desc block = gn_default_instance();
    block.axes[0][0] = block.axes[2][2] = 6;
    for (int i = 0; i < BLOCKS_ACROSS * BLOCKS_ACROSS; i++) {
        const int row = i / BLOCKS_ACROSS;
        block.position[0] = 8 * (i % BLOCKS_ACROSS), block.position[2] = 8 * row;
        block.axes[1][1] = 2 + i * 7 % 11;
        if (!scene_add_instance(scene, &block, NULL).id)
            return false;
    }
    return true;
}

// The best of a few frames, after one that builds the pipelines.
static double time_path(Scene *scene, gn_path path) {
    gn_frame settings = gn_default_frame();
    if (gpu_info(scene->gpu)->is_cpu)
        settings.width /= 4, settings.height /= 4;
    gn_look_at(&settings.camera, (double[]){10, 25, 10}, (double[]){35, 0, 40});
    Visibility visibility = {0};
    double best = INFINITY;
    for (int i = 0; i <= TIMED_FRAMES; i++) {
        const double start = clock_seconds();
        Frame frame = frame_begin(scene->gpu, &settings);
        scene_upload(scene, &frame, NULL);
        visibility_find(&visibility, &frame, path);
        gpu_wait(scene->gpu, NULL);
        best = MIN(best, clock_seconds() - start);
    }
    return best;
}

gn_path visibility_race(Gpu *gpu) {
    char name[64], path[PATH_MAX], winner = 0;
    snprintf(name, sizeof name, "visibility-%016" PRIx64, gpu_info(gpu)->identity);
    const bool has_cache = path_in_cache(name, path);
    Bytes file = {0};
    if (has_cache && file_read(path, 1, &file, NULL))
        winner = (char)file.items[0];
    array_free(&file);
    if (winner != 'r' && winner != 'c') {
        Scene scene;
        const bool built = scene_init(&scene, gpu, NULL) && build_yard(&scene);
        winner = built && RASTER_MUST_WIN_BY * time_path(&scene, GN_PATH_RASTER) <
                              time_path(&scene, GN_PATH_COMPUTE)
                     ? 'r'
                     : 'c';
        scene_free(&scene);
        if (has_cache && built && gpu_check(gpu, NULL))
            file_write(path, &winner, 1, NULL);
    }
    return winner == 'r' ? GN_PATH_RASTER : GN_PATH_COMPUTE;
}
