// Writes a row of the table for each tile: how often each digit occurs in it.
// validate: THREADS=256 ITEMS=4
layout(local_size_x = THREADS) in;

#include <algorithm/sort/tile_counts.glsl>

layout(std430) writeonly buffer Table { uint table[]; };

void main() {
    uint digit = gl_LocalInvocationIndex;
    countTile(gl_WorkGroupID.x, keyCount());
    if (digit < digits) table[gl_WorkGroupID.x * digits + digit] = tile_counts[digit];
}
