// A weighted sum of any window.
// validate: WINDOW_WIDTH=5 WINDOW_HEIGHT=5 RESULT=3 OPACITY=3 STRIP_WIDTH=2 STRIP_HEIGHT=8 STRIP_UNROLL=2 GROUP_WIDTH=8 GROUP_HEIGHT=1 CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=0 ENCODE_SRGB=0
// validate: WINDOW_WIDTH=0 WINDOW_HEIGHT=0 RESULT=0 OPACITY=0 STRIP_WIDTH=2 STRIP_HEIGHT=8 STRIP_UNROLL=2 GROUP_WIDTH=8 GROUP_HEIGHT=1 CHANNELS=1 FORMAT=r8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0
#version 430
#include <filter/pixels.glsl>
#include <filter/result.glsl>
#define Sum Pixel
#include <filter/any_window.glsl>

#if WINDOW_WIDTH > 0
uniform float weights[WINDOW_WIDTH * WINDOW_HEIGHT];
#else
layout(std430) readonly buffer Weights { float weights[]; };
#endif

Sum startSum(ivec2 pixel) { return Sum(0.0); }

Sum addTap(Sum sum, ivec2 offset, Pixel value) {
    ivec2 place = offset + windowAnchor;
    return sum + weights[place.y * windowSize.x + place.x] * value;
}

void finishSum(ivec2 pixel, Sum sum) { writeResult(pixel, sum); }
