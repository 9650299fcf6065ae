#include "support/pictures.h"

#include "support/process.h"
#include "support/test.h"

const Image *read_picture(const char *path) {
    size_t size;
    const char *file = read_whole(path, &size);
    Error error;
    Image *image = image_decode((const uint8_t *)file, size, &error);
    assert_ok(image, error);
    return keep(image);
}

double share_different(const Image *a, const Image *b, int tolerance) {
    if (a->width != b->width || a->height != b->height)
        return 1;
    const size_t pixels = (size_t)a->width * a->height;
    size_t different = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        int most = 0;
        for (size_t i = 4 * pixel; i < 4 * pixel + 4; i++)
            most = MAX(most, abs(a->rgba[i] - b->rgba[i]));
        different += most > tolerance;
    }
    return (double)different / (double)pixels;
}

const Image *render_with(const char *const words[]) {
    const char *path = temp_path("rendered.png"), *line[32] = {gnomon_path(), "render", "-o", path};
    size_t count = 4;
    bool has_size = false;
    for (; *words; line[count++] = *words++)
        has_size |= strcmp(*words, "--size") == 0;
    if (!has_size)
        line[count++] = "--size=160x120";
    assert_status(finish_process(start_process(line)), 0);
    return read_picture(path);
}

size_t count_primary(const Image *image, int primary) {
    size_t count = 0;
    for (const uint8_t *rgba = image->rgba; rgba < image->rgba + 4 * image->width * image->height; rgba += 4)
        count +=
            rgba[primary] > 40 && rgba[primary] > 3 * MAX(rgba[(primary + 1) % 3], rgba[(primary + 2) % 3]);
    return count;
}
