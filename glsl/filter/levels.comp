// From a histogram of greys: Otsu's level (1979), and the curve that equalises them. One group does it all.
// validate: BINS=256 MEASURED=0
// validate: BINS=4096 MEASURED=1
#version 430
layout(local_size_x = 256) in;

#define LEVELS_ACCESS writeonly
#include <filter/grey_range.glsl>
#include <filter/levels.glsl>

layout(std430) readonly buffer Counts { uint counts[]; };

// Counts, and sums of the bins' numbers. Doubles hold them exactly.
shared dvec2 partial[256];
shared dvec2 best[256];

void main() {
    const int binsEach = BINS / 256;
    int id = int(gl_LocalInvocationIndex);
    int first = id * binsEach;
    dvec2 own = dvec2(0.0);
    for (int bin = first; bin < first + binsEach; ++bin) own += double(counts[bin]) * dvec2(1.0, bin);
    partial[id] = own;
    barrier();
    dvec2 below = dvec2(0.0);
    dvec2 all = dvec2(0.0);
    for (int i = 0; i < 256; ++i) {
        if (i == id) below = all;
        all += partial[i];
    }
    double darkestCount = 0.0;
    for (int i = 0; i < BINS && darkestCount == 0.0; ++i) darkestCount = double(counts[i]);

    vec2 range = greyRange();
    float binWidth = (range.y - range.x) / float(BINS - 1);
    dvec2 split = dvec2(0.0); // The variance between the two classes, and the last bin of the darker.
    for (int bin = first; bin < first + binsEach; ++bin) {
        below += double(counts[bin]) * dvec2(1.0, bin);
        double apart = all.y * below.x - below.y * all.x;
        double sizes = below.x * (all.x - below.x);
        if (sizes > 0.0 && apart * apart / sizes > split.x) split = dvec2(apart * apart / sizes, bin);
        curve[bin] = all.x > darkestCount ? float(max(below.x - darkestCount, 0.0) / (all.x - darkestCount))
                                          : range.x + float(bin) * binWidth;
    }
    best[id] = split;
    barrier();
    if (id != 0) return;
    for (int i = 1; i < 256; ++i)
        if (best[i].x > split.x) split = best[i];
    darkest = range.x;
    binsPerUnit = 1.0 / binWidth;
    otsuLevel = range.x + (float(split.y) + 0.5) * binWidth;
}
