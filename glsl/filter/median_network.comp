// The median of a small window by sorting networks that two rows of results share. src/filter/median_network.cpp
// writes three lists of statements: START clears each KEPT(i); EVEN_ROW and ODD_ROW set `median` from ROW(i) and
// KEPT(i), and keep what later rows need.
//   BY_CHANNEL   1 to walk the strip once for each channel, where all at once would not fit in the registers
// validate: BY_CHANNEL=0 WINDOW_WIDTH=3 WINDOW_HEIGHT=3 KEPT_COUNT=1 START=KEPT(0)=ROW(0); EVEN_ROW=median=ROW(0); ODD_ROW=median=KEPT(0); STRIP_WIDTH=2 STRIP_HEIGHT=8 STRIP_UNROLL=2 GROUP_WIDTH=8 GROUP_HEIGHT=1 CHANNELS=1 FORMAT=r8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0
// validate: BY_CHANNEL=1 WINDOW_WIDTH=3 WINDOW_HEIGHT=3 KEPT_COUNT=1 START=KEPT(0)=ROW(0); EVEN_ROW=median=ROW(0); ODD_ROW=median=KEPT(0); STRIP_WIDTH=1 STRIP_HEIGHT=8 STRIP_UNROLL=2 GROUP_WIDTH=8 GROUP_HEIGHT=1 CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=0
#version 430
#include <filter/pixels.glsl>

#if BY_CHANNEL
int channel;
Pixel medians[STRIP_HEIGHT];

// Selects, as an index that is not a constant would put the pixel in memory.
float readChannel(ivec2 pixel, ivec2 offset) {
    vec4 color = widen(readSource(pixel, offset));
    return channel < 2 ? (channel == 0 ? color.r : color.g) : (channel == 2 ? color.b : color.a);
}

void keepChannel(ivec2 pixel, float median) { medians[pixel.y % STRIP_HEIGHT][channel] = median; }

#undef Pixel
#define Pixel float
#define readSource readChannel
#define takeMedian keepChannel
#else
#define takeMedian writeTarget
#endif

#include <glisk/strip.glsl>

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

Pixel kept[STRIP_WIDTH * KEPT_COUNT];

#define ROW(i) stripRow[column + i]
#define KEPT(i) kept[column * KEPT_COUNT + i]

void startColumn(int column) { START }

void startStrip() {
#define UNROLL_COUNT STRIP_WIDTH
#define UNROLL_STEP(k) startColumn(k)
#include <glisk/unroll.glsl>
}

Pixel takeEvenRow(int column) {
    Pixel median;
    EVEN_ROW
    return median;
}

Pixel takeOddRow(int column) {
    Pixel median;
    ODD_ROW
    return median;
}

void advanceColumn(int column, ivec2 first, bool isDue, int phase) {
    Pixel median = phase % 2 == 0 ? takeEvenRow(column) : takeOddRow(column);
    if (isDue) takeMedian(first + ivec2(column, 0), median);
}

void takeRow(ivec2 first, bool isDue, int phase) {
#define UNROLL_COUNT STRIP_WIDTH
#define UNROLL_STEP(k) advanceColumn(k, first, isDue, phase)
#include <glisk/unroll.glsl>
}

void main() {
#if BY_CHANNEL
    for (channel = 0; channel < CHANNELS; ++channel) walkStrip(imageSize(target).y);
    int height = min(STRIP_HEIGHT, imageSize(target).y - stripCorner().y);
    for (int y = 0; y < height; ++y) writeTarget(stripCorner() + ivec2(0, y), medians[y]);
#else
    walkStrip(imageSize(target).y);
#endif
}
