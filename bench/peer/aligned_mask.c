// Preloaded into Godot. Its occlusion culling passes Embree a mask that is not aligned for AVX-512.
#include <dlfcn.h>
#include <string.h>

void rtcIntersect16(const int *mask, void *scene, void *rays, void *arguments);

static __typeof__(&rtcIntersect16) embree_intersect;

__attribute__((constructor)) static void find_embree(void) {
    embree_intersect = dlsym(RTLD_NEXT, "rtcIntersect16");
}

void rtcIntersect16(const int *mask, void *scene, void *rays, void *arguments) {
    _Alignas(64) int aligned[16];
    memcpy(aligned, mask, sizeof aligned);
    embree_intersect(aligned, scene, rays, arguments);
}
