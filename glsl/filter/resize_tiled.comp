// Resizes both axes in one pass. Each invocation shrinks or stretches a piece of one column into shared memory, then
// makes blocks of one row from there. Columns go first, so that neighbours read side by side, with the same weights.
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=0 IS_FLOAT=0 COLUMN_SPAN=18 ROW_SPAN=18
#version 430
#include <filter/resize.glsl>

layout(local_size_x = 128) in;

layout(std430) readonly buffer Columns { vec4 columns[]; };
layout(std430) readonly buffer Rows { vec4 rows[]; };
uniform int blocks_across; // For each group.

const int height = 2 * blockSize;
const int invocations = int(gl_WorkGroupSize.x);
const int pitch = invocations + 1; // An odd one spreads the rows over the banks.
shared Pixel resized[height * pitch];

void main() {
    int id = int(gl_LocalInvocationID.x);
    ivec2 group = ivec2(gl_WorkGroupID.xy);
    int firstBlock = group.x * blocks_across;
    int blocks = min(blocks_across, (imageSize(target).x + blockSize - 1) / blockSize - firstBlock);
    int left = int(columns[firstBlock * (COLUMN_SPAN + 1)].x);

    Pixel block[blockSize];
    for (int part = 0; part < 2; ++part) {
        int entry = (2 * group.y + part) * (ROW_SPAN + 1);
        ivec2 first = ivec2(left + id, int(rows[entry].x));
        clearBlock(block);
        for (int i = 0; i < ROW_SPAN; ++i) addToBlock(block, rows[entry + 1 + i], readSource(first, ivec2(0, i)));
        for (int k = 0; k < blockSize; ++k) resized[(part * blockSize + k) * pitch + id] = block[k];
    }
    barrier();

    int y = id % height;
    for (int piece = id / height; piece < blocks; piece += invocations / height) {
        int entry = (firstBlock + piece) * (COLUMN_SPAN + 1);
        int first = y * pitch + int(columns[entry].x) - left;
        clearBlock(block);
        for (int i = 0; i < COLUMN_SPAN; ++i) addToBlock(block, columns[entry + 1 + i], resized[first + i]);
        ivec2 corner = ivec2((firstBlock + piece) * blockSize, group.y * height + y);
        for (int k = 0; k < blockSize; ++k) writeTarget(corner + ivec2(k, 0), block[k]);
    }
}
