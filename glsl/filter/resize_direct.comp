// Resizes both axes in one pass, for a kernel of few TAPS across: a GPU's texture cache then serves as the tile.
// An invocation makes one block of one column.
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=0 IS_FLOAT=0 TAPS=4 ROW_SPAN=10
#version 430
#include <filter/resize.glsl>

layout(local_size_x = 32, local_size_y = 4) in;

// For each column of the target: its first pixel, then TAPS weights. Each of these fills a row of the table.
layout(std430) readonly buffer Taps { float taps[]; };
layout(std430) readonly buffer Rows { vec4 rows[]; };

void main() {
    ivec2 id = ivec2(gl_GlobalInvocationID.xy);
    int width = imageSize(target).x;
    int entry = id.y * (ROW_SPAN + 1);
    ivec2 first = ivec2(taps[id.x], rows[entry].x);
    float weights[TAPS];
    for (int x = 0; x < TAPS; ++x) weights[x] = taps[(x + 1) * width + id.x];

    Pixel block[blockSize];
    clearBlock(block);
    for (int y = 0; y < ROW_SPAN; ++y) {
        Pixel row = Pixel(0.0);
        for (int x = 0; x < TAPS; ++x) row = addWeighed(row, weights[x], readSource(first, ivec2(x, y)));
        addToBlock(block, rows[entry + 1 + y], row);
    }
    for (int k = 0; k < blockSize; ++k) writeTarget(ivec2(id.x, id.y * blockSize + k), block[k]);
}
