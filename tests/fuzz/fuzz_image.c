// The Radiance reader. The other formats have libraries, which are fuzzed where they are kept.
#include "fuzz.h"

#include "assets/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size && data[0] == '#')
        free(image_decode(data, size, &(Error){0}));
    return 0;
}
