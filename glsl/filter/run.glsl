// Convolves a run of RUN neighbouring pixels in registers, so that each input is read once for all of them.
// Include it after pixels.glsl.

uniform float weights[RADIUS + 1]; // By distance from the centre.

// Calls `step(0)` to `step(count - 1)`, for a constant count of at most 48. An array stays in registers only if each
// index is a constant, and Mesa unrolls no loop of more than 32 iterations.
#define UNROLL_4(first, count, step) \
    if (first < count) step(first); \
    if (first + 1 < count) step(first + 1); \
    if (first + 2 < count) step(first + 2); \
    if (first + 3 < count) step(first + 3);
#define UNROLL_16(first, count, step) \
    UNROLL_4(first, count, step) UNROLL_4(first + 4, count, step) \
    UNROLL_4(first + 8, count, step) UNROLL_4(first + 12, count, step)
#define UNROLL(count, step) { UNROLL_16(0, count, step) UNROLL_16(16, count, step) UNROLL_16(32, count, step) }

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
