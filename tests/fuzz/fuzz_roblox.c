// Both formats: the reader tells them apart.
#include "fuzz.h"

#include "import/roblox/roblox.h"

static bool read_roblox(const Import *import, const uint8_t *data, size_t size, Model *model, Error *error) {
    return roblox_recognize(data, size) && roblox_import(import, data, size, model, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_model(read_roblox, data, size);
}
