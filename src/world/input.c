#include "world/storage.h"

InputState *world_input(World *world) {
    return &world->input;
}

void input_key(InputState *input, Key key, bool down) {
    if (key >= KEY_COUNT)
        return;
    input->pressed[key] |= down && !input->down[key];
    input->down[key] = down;
}

static void add_motion(Motion *sum, Motion motion) {
    *sum = (Motion){sum->x + motion.x, sum->y + motion.y, sum->wheel + motion.wheel};
}

void input_move(InputState *input, Motion motion) {
    add_motion(&input->tick, motion);
    const bool dragging =
        input->down[KEY_MOUSE_LEFT] || input->down[KEY_MOUSE_RIGHT] || input->down[KEY_MOUSE_MIDDLE];
    add_motion(&input->steer, dragging ? motion : (Motion){.wheel = motion.wheel});
}

void input_end_tick(InputState *input) {
    memset(input->pressed, 0, sizeof input->pressed);
    input->tick = (Motion){0};
}
