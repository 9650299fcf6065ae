// Hours of sun as colours, with a legend.
#pragma once

#include "output/picture.h"

typedef struct HeatMap {
    const Picture *hours;   // one float a pixel; NaN on the sky
    const Picture *normals; // for outlines, where two faces would otherwise have the same colour
    double day_hours;       // the top of the scale
    const char *title;
} HeatMap;

// Creates `picture`, which the caller frees, even after a failure.
bool heat_map_paint(const HeatMap *map, Picture *picture, Error *error);
