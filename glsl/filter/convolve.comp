// A weighted sum of any window.
// validate: WEIGHTS_IN_IMAGE=0 WINDOW_WIDTH=5 WINDOW_HEIGHT=5 RESULT=3 OPACITY=3 STRIP_WIDTH=2 STRIP_HEIGHT=8 STRIP_UNROLL=2 GROUP_WIDTH=8 GROUP_HEIGHT=1 CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=0 ENCODE_SRGB=0
// validate: WEIGHTS_IN_IMAGE=0 WINDOW_WIDTH=0 WINDOW_HEIGHT=0 RESULT=0 OPACITY=0 STRIP_WIDTH=2 STRIP_HEIGHT=8 STRIP_UNROLL=2 GROUP_WIDTH=8 GROUP_HEIGHT=1 CHANNELS=1 FORMAT=r8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0
// validate: WEIGHTS_IN_IMAGE=1 WINDOW_WIDTH=0 WINDOW_HEIGHT=0 RESULT=0 OPACITY=0 STRIP_WIDTH=2 STRIP_HEIGHT=8 STRIP_UNROLL=2 GROUP_WIDTH=8 GROUP_HEIGHT=1 CHANNELS=1 FORMAT=r8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0
#version 430
#include <filter/pixels.glsl>
#include <filter/result.glsl>

#define WEIGHT_AT(offset) weights[(offset.y + windowAnchor.y) * windowSize.x + offset.x + windowAnchor.x]
#if WINDOW_WIDTH > 0
uniform float weights[WINDOW_WIDTH * WINDOW_HEIGHT];
#elif WEIGHTS_IN_IMAGE
uniform sampler2D weights;
#undef WEIGHT_AT
#define WEIGHT_AT(offset) texelFetch(weights, offset + windowAnchor, 0).r
#else
layout(std430) readonly buffer Weights { float weights[]; };
#endif

#define Sum Pixel
#include <filter/any_window.glsl>

Sum startSum(ivec2 pixel) { return Sum(0.0); }
Sum addTap(Sum sum, ivec2 offset, Pixel value) { return sum + WEIGHT_AT(offset) * value; }
void finishSum(ivec2 pixel, Sum sum) { writeResult(pixel, sum); }
