// Resizes by any factors whose kernels are short enough to unroll. TAPS is even.
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=0 IS_FLOAT=0 INVOCATIONS=128 TEAM=4 COLUMNS_EACH=2 TAPS=10 ROW_SPAN=14 MAX_BLOCKS=4
#version 430
#include <filter/resize_tile.glsl>

// For each column of the target: its first pixel, then TAPS weights. Each of these fills a row of the table.
layout(std430) readonly buffer Taps { float taps[]; };
layout(std430) readonly buffer Rows { vec4 rows[]; };

// A GPU takes as long over each weight from a storage block as over a pixel.
shared vec4 ownRows[MAX_BLOCKS * (ROW_SPAN + 1)];
int left;
ivec2 firsts[COLUMNS_EACH]; // For the even taps and for the odd ones.
float weights[COLUMNS_EACH][TAPS];

void resizeBlock(int index) {
    int entry = index * (ROW_SPAN + 1);
    ivec2 first = ivec2(left + int(gl_LocalInvocationID.x), ownRows[entry].x);
    Pixel block[blockSize];
    clearBlock(block);
    for (int i = 0; i < ROW_SPAN; ++i) addToBlock(block, ownRows[entry + 1 + i], readSource(first, ivec2(0, i)));
    writeBlock(index, block);
}

Pixel resizeRow(int part, int row) {
    Pixel sum = Pixel(0.0);
    for (int i = 0; i < TAPS; ++i) sum = addWeighed(sum, weights[part][i], resized[row + firsts[part][i % 2] + i]);
    return sum;
}

void main() {
    int entries = tile_size.y / blockSize * (ROW_SPAN + 1);
    for (int i = int(gl_LocalInvocationID.x); i < entries; i += INVOCATIONS)
        ownRows[i] = rows[int(gl_WorkGroupID.y) * entries + i];
    int width = imageSize(target).x;
    left = int(taps[tileCorner().x]);
    for (int part = 0; part < COLUMNS_EACH; ++part) {
        int x = min(tileCorner().x + columnInTile(part), width - 1);
        int first = int(taps[x]) - left;
        // Some columns swap each two taps, so that neighbouring teams read from different banks.
        int swap = (first + columnInTile(part)) & 1;
        firsts[part] = first + ivec2(swap, -swap);
        // With an `i + 1` in a loop that stays rolled, llvmpipe 22.3 stores to that element instead.
        for (int i = 0; i < TAPS; ++i) weights[part][i] = taps[width + x + (i ^ swap) * width];
    }
    barrier();
    for (int index = 0; index < tile_size.y / blockSize; ++index) resizeBlock(index);
}
