#include "fuzz.h"

#include "import/gltf/gltf.h"

static bool read_gltf(const Import *import, const uint8_t *data, size_t size, Model *model, Error *error) {
    return gltf_recognize(data, size) && gltf_import(import, data, size, GLTF_EVERYTHING, model, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_model(read_gltf, data, size);
}
