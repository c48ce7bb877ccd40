// The body of a kernel that defines Sum, startSum, addTap and finishSum. A WINDOW_WIDTH of 0 makes the size a uniform.

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

#if WINDOW_WIDTH > 0
#include <glisk/window.glsl>

uniform ivec2 window_size;
const ivec2 windowSize = ivec2(WINDOW_WIDTH, WINDOW_HEIGHT);

void main() { walkStrip(imageSize(target).y); }
#else
#include <filter/wide_window.glsl>

#define windowSize window_size

void main() {
    startSums();
    addWindows();
    finishSums();
}
#endif
