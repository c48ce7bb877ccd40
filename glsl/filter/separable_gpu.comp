// A symmetric separable convolution in one pass. A group makes RUN x HEIGHT pixels: each invocation convolves one row
// into shared memory, then a piece of one column from there. Rows go first so that neighbours store side by side.
// validate: RADIUS=9 RUN=8 HEIGHT=109 CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=0
// validate: RADIUS=2 RUN=8 HEIGHT=123 CHANNELS=2 FORMAT=rg16f WEIGH_BY=1 UNWEIGH_BY=1 ENCODE_SRGB=0
#version 430
#include <filter/pixels.glsl>
#include <filter/run.glsl>

// An odd number of rows spreads the columns over the banks of shared memory. It leaves one invocation to spare.
#define ROWS (HEIGHT + 2 * RADIUS)
layout(local_size_x = 128) in;

const int pieces = int(gl_WorkGroupSize.x) / RUN;
const int pieceHeight = (HEIGHT + pieces - 1) / pieces;

shared Pixel columns[RUN * ROWS];
int pieceStart;

void addFromColumn(int i) { addToRun(i, columns[pieceStart + i]); }

void main() {
    uint id = gl_LocalInvocationID.x;
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * ivec2(RUN, HEIGHT);

    // Spare work at the end of a column repeats its neighbour's, which is cheaper than a branch.
    int row = min(int(id), ROWS - 1);
    convolveRow(corner + ivec2(0, row - RADIUS));
    for (int k = 0; k < RUN; ++k) columns[k * ROWS + row] = run[k];
    barrier();

    ivec2 piece = ivec2(id % uint(RUN), min(int(id / uint(RUN)) * pieceHeight, HEIGHT - pieceHeight));
    pieceStart = piece.x * ROWS + piece.y;
    UNROLL(pieceHeight + 2 * RADIUS, addFromColumn)
    for (int k = 0; k < RUN; ++k) {
        if (k < pieceHeight) writeTarget(corner + piece + ivec2(0, k), run[k]);
    }
}
