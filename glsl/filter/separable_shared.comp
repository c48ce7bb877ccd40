// A separable filter in one pass. A group makes RUN x HEIGHT pixels: each invocation folds one row into shared memory,
// then a piece of one column from there. Rows go first so that neighbours store side by side.
// validate: WINDOW_WIDTH=19 WINDOW_HEIGHT=19 RUN=8 HEIGHT=109 SYMMETRIC=0 FOLD=1 RESULT=1 OPACITY=3 CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=0
// validate: WINDOW_WIDTH=5 WINDOW_HEIGHT=5 RUN=8 HEIGHT=123 SYMMETRIC=1 FOLD=0 RESULT=4 OPACITY=1 CHANNELS=2 FORMAT=rg16f WEIGH_BY=1 UNWEIGH_BY=0 ENCODE_SRGB=0
#version 430
#include <filter/pixels.glsl>
#include <filter/result.glsl>
#include <filter/run.glsl>

// An odd number of rows spreads the columns over the banks of shared memory. It leaves one invocation to spare.
#define ROWS (HEIGHT + WINDOW_HEIGHT - 1)
#define INVOCATIONS 128
#define PIECES (INVOCATIONS / RUN)
#define PIECE_HEIGHT ((HEIGHT + PIECES - 1) / PIECES)
layout(local_size_x = INVOCATIONS) in;

shared Pixel columns[RUN * ROWS];

void main() {
    uint id = gl_LocalInvocationID.x;
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * ivec2(RUN, HEIGHT);

    // Spare work at the end of a column repeats its neighbour's, which is cheaper than a branch.
    int row = min(int(id), ROWS - 1);
    ivec2 rowStart = corner + ivec2(0, row) - ivec2(WINDOW_WIDTH, WINDOW_HEIGHT) / 2;
#define UNROLL_COUNT RUN + WINDOW_WIDTH - 1
#define UNROLL_STEP(i) addToRun(horizontal, i, readSource(rowStart, ivec2(i, 0)))
#include <glisk/unroll.glsl>
    for (int k = 0; k < RUN; ++k) columns[k * ROWS + row] = run[k];
    barrier();

    ivec2 piece = ivec2(id % uint(RUN), min(int(id / uint(RUN)) * PIECE_HEIGHT, HEIGHT - PIECE_HEIGHT));
    int pieceStart = piece.x * ROWS + piece.y;
#define UNROLL_COUNT PIECE_HEIGHT + WINDOW_HEIGHT - 1
#define UNROLL_STEP(i) addToRun(vertical, i, columns[pieceStart + i])
#include <glisk/unroll.glsl>
#define UNROLL_COUNT PIECE_HEIGHT
#define UNROLL_STEP(k) writeResult(corner + piece + ivec2(0, k), run[k])
#include <glisk/unroll.glsl>
}
