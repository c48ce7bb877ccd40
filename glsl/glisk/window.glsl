// Folds each pixel's window into a Sum, on top of <glisk/strip.glsl>. Call walkStrip() from main.
//   Sum   any type; Pixel unless defined
// validate: WINDOW_WIDTH=5 WINDOW_HEIGHT=4
#ifndef GLISK_WINDOW_GLSL
#define GLISK_WINDOW_GLSL

#include <glisk/strip.glsl>

#ifndef Sum
#define Sum Pixel
#endif

// Yours to define. Taps come row by row, and each `offset` from the pixel is a constant.
Sum startSum(ivec2 pixel);
Sum addTap(Sum sum, ivec2 offset, Pixel value);
void finishSum(ivec2 pixel, Sum sum);

// By the row of its window that a sum took last.
Sum pendingSums[(WINDOW_HEIGHT) * (STRIP_WIDTH)];

void startColumn(int column, Sum sum) {
#define UNROLL_COUNT WINDOW_HEIGHT
#define UNROLL_STEP(y) pendingSums[y * (STRIP_WIDTH) + column] = sum
#include <glisk/unroll.glsl>
}

void startStrip() {
    Sum unused = startSum(stripCorner());
#define UNROLL_COUNT STRIP_WIDTH
#define UNROLL_STEP(k) startColumn(k, unused)
#include <glisk/unroll.glsl>
}

Sum addWindowRow(Sum sum, int column, int y) {
#define UNROLL_COUNT WINDOW_WIDTH
#define UNROLL_STEP(x) sum = addTap(sum, ivec2(x, y) - windowAnchor, stripRow[column + x])
#include <glisk/unroll.glsl>
    return sum;
}

void advanceSum(int column, int y) {
    pendingSums[y * (STRIP_WIDTH) + column] = addWindowRow(pendingSums[(y - 1) * (STRIP_WIDTH) + column], column, y);
}

void advanceColumn(int column, ivec2 first) {
#define UNROLL_COUNT (WINDOW_HEIGHT) - 1
#define UNROLL_STEP(i) advanceSum(column, (WINDOW_HEIGHT) - 1 - i)
#include <glisk/unroll.glsl>
    pendingSums[column] = addWindowRow(startSum(first + ivec2(column, (WINDOW_HEIGHT) - 1)), column, 0);
}

void takeRow(ivec2 first, bool isDue, int phase) {
#define UNROLL_COUNT STRIP_WIDTH
#define UNROLL_STEP(k) advanceColumn(k, first)
#include <glisk/unroll.glsl>
    if (isDue) {
#define UNROLL_COUNT STRIP_WIDTH
#define UNROLL_STEP(k) finishSum(first + ivec2(k, 0), pendingSums[((WINDOW_HEIGHT) - 1) * (STRIP_WIDTH) + k])
#include <glisk/unroll.glsl>
    }
}

#endif
