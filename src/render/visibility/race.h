// Which of a device's units finds visibility faster. A data-centre GPU has almost no rasteriser.
#pragma once

#include "gpu/gpu.h"

// Times both on a small scene, unless the answer is in the cache. Any failure is left for the frame to
// report.
gn_path visibility_race(Gpu *gpu);
