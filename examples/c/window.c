/* Draws a sundial into a window of our own:  cc window.c $(pkg-config --cflags --libs gnomon glfw3)
 * An argument is how many seconds to run for. */
#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <gnomon/gnomon.h>
#include <stdio.h>
#include <stdlib.h>

static bool run(gn_renderer *renderer, GLFWwindow *window, double seconds, gn_error *error) {
    gn_instance_desc dial = gn_default_instance(), blade = gn_default_instance();
    dial.shape = GN_SHAPE_CYLINDER;
    dial.axes[0][0] = dial.axes[2][2] = 16;
    blade.shape = GN_SHAPE_WEDGE;
    blade.position[1] = 2.5;
    blade.axes[0][0] = 0.3f, blade.axes[1][1] = blade.axes[2][2] = 4;
    blade.color[1] = blade.color[2] = 0.1f;
    bool ok = gn_instance_create(renderer, &dial, error).id && gn_instance_create(renderer, &blade, error).id;

    const double eye[3] = {9, 8, 9}, target[3] = {0, 0, 0};
    gn_frame frame = gn_default_frame();
    gn_look_at(&frame.camera, eye, target);
    while (ok && !glfwWindowShouldClose(window) && frame.time < seconds) {
        int width, height;
        glfwPollEvents();
        glfwGetFramebufferSize(window, &width, &height);
        frame.width = width, frame.height = height;
        frame.time = glfwGetTime();
        frame.lighting.sun.azimuth = (float)(30 * frame.time);
        ok = gn_render(renderer, &frame, error);
    }
    return ok;
}

int main(int argc, char **argv) {
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        window = glfwCreateWindow(640, 360, "Sundial", NULL, NULL);
    }
    if (!window)
        return fputs("cannot open a window\n", stderr), 1;

    gn_renderer_desc desc = gn_default_renderer();
    desc.window = (gn_window){GN_WINDOW_X11, glfwGetX11Display(), glfwGetX11Window(window)};
    gn_error error;
    gn_renderer *renderer = gn_renderer_create(&desc, &error);
    const bool ok = renderer && run(renderer, window, argc > 1 ? strtod(argv[1], NULL) : 1e9, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    gn_renderer_destroy(renderer);
    glfwTerminate();
    return !ok;
}
