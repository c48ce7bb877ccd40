// A symmetric separable convolution in one pass, with no barrier and few reads, which are what llvmpipe pays for.
// An invocation walks down RUN x HEIGHT pixels, and adds each convolved row to all the results that it reaches.
// validate: RADIUS=9 RUN=8 HEIGHT=256 CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=1
#version 430
#include <filter/pixels.glsl>
#include <filter/run.glsl>

layout(local_size_x = 8) in;

const int taps = 2 * RADIUS + 1;

// The rows that are being summed. The first is complete, and the last has only begun.
Pixel pending[taps][RUN];
ivec2 corner;
int y;

void clearRow(int row) {
    for (int k = 0; k < RUN; ++k) pending[row][k] = Pixel(0.0);
}

// Adds `run` to a row, and moves that row up by one.
void advanceRow(int row) {
    float weight = weights[abs(row - RADIUS)];
    for (int k = 0; k < RUN; ++k)
        pending[row][k] = row == taps - 1 ? weight * run[k] : pending[min(row + 1, taps - 1)][k] + weight * run[k];
}

void writeColumn(int k) { writeTarget(corner + ivec2(k, y), pending[0][k]); }

void main() {
    corner = ivec2(gl_GlobalInvocationID.xy) * ivec2(RUN, HEIGHT);
    int height = min(HEIGHT, imageSize(target).y - corner.y);
    UNROLL(taps, clearRow)
    for (y = 1 - taps; y < height; ++y) {
        convolveRow(corner + ivec2(0, y + RADIUS));
        UNROLL(taps, advanceRow)
        if (y >= 0) UNROLL(RUN, writeColumn)
    }
}
