// Convolves a run of RUN neighbouring pixels in registers, so that each input is read once for all of them.
// Include it after pixels.glsl.
#include <filter/unroll.glsl>

uniform float weights[RADIUS + 1]; // By distance from the centre.

#if RUN + 2 * RADIUS > 48
#error the window is too long to unroll
#endif

Pixel run[RUN];

// Adds input `i` to each result that it reaches. Inputs come in order, from RADIUS before the first result.
void addToRun(int i, Pixel value) {
    for (int k = 0; k < RUN; ++k) {
        int apart = abs(i - k - RADIUS);
        float weight = weights[min(apart, RADIUS)];
        if (apart <= RADIUS) run[k] = i == k ? weight * value : run[k] + weight * value;
    }
}

ivec2 rowStart;

void addFromRow(int i) { addToRun(i, readSource(rowStart, ivec2(i, 0))); }

// Fills `run` with the source's pixels from `first` rightwards, convolved along their row.
void convolveRow(ivec2 first) {
    rowStart = first - ivec2(RADIUS, 0);
    UNROLL(RUN + 2 * RADIUS, addFromRow)
}
