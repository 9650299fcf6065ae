/* Draws a ball and its shadow to a PNG:  cc picture.c $(pkg-config --cflags --libs gnomon) && ./a.out
 * ball.png */
#include <gnomon/gnomon.h>
#include <stdio.h>

static bool draw(gn_renderer *renderer, const char *path, gn_error *error) {
    gn_instance_desc ground = gn_default_instance(), ball = gn_default_instance();
    ground.position[1] = -0.5;
    ground.axes[0][0] = ground.axes[2][2] = 40;
    ball.shape = GN_SHAPE_SPHERE;
    ball.position[1] = 2;
    ball.axes[0][0] = ball.axes[1][1] = ball.axes[2][2] = 4;
    ball.color[1] = ball.color[2] = 0.05f;

    const double eye[3] = {6, 6, 9}, target[3] = {1, 1, 0};
    gn_frame frame = gn_default_frame();
    gn_look_at(&frame.camera, eye, target);
    return gn_instance_create(renderer, &ground, error).id && gn_instance_create(renderer, &ball, error).id &&
           gn_render(renderer, &frame, error) && gn_save_png(renderer, path, error);
}

int main(int argc, char **argv) {
    const gn_renderer_desc desc = gn_default_renderer();
    gn_error error;
    gn_renderer *renderer = gn_renderer_create(&desc, &error);
    const bool ok = renderer && draw(renderer, argc > 1 ? argv[1] : "picture.png", &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    gn_renderer_destroy(renderer);
    return !ok;
}
