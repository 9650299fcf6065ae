// A queue of jobs that shaders fill for a later dispatch. A job is any number of units of work, so a queue
// needs one entry for each thing culled, however large that thing turns out.
#ifndef RENDER_QUEUE_LAYOUT_H
#define RENDER_QUEUE_LAYOUT_H

#include "base/glsl.h"

STRUCT(Job) {
    uint first_unit;
    uvec3 task;
};

STRUCT(QueueHeader) {
    uint64_t totals; // jobs in the high half, units in the low
    uint capacity, units_per_group;
    uvec4 groups; // the arguments of a dispatch over the units
};

#ifdef VULKAN
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer QueueBuffer {
    QueueHeader header;
    Job jobs[];
};
#else
typedef uint64_t QueueBuffer;
#endif

#endif
