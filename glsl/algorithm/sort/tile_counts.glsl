// A tile, and its digits as a whole workgroup counts them.
// validate: THREADS=256 ITEMS=4
#pragma once

#include <algorithm/sort/source.glsl>

const uint tile_size = uint(THREADS * ITEMS);
uniform uint pass;

shared uint tile_counts[digits];
// For each digit, a key's place in the target less its place in the ordered tile.
shared uint shifts[digits];

// A barrier must come between the last use of tile_counts and the next call.
void countTile(uint tile, uint count) {
    if (gl_LocalInvocationIndex < digits) tile_counts[gl_LocalInvocationIndex] = 0u;
    barrier();
    uint end = min((tile + 1u) * tile_size, count);
    for (uint i = tile * tile_size + gl_LocalInvocationIndex; i < end; i += THREADS)
        atomicAdd(tile_counts[digitOf(sortBits(loadKey(i)), pass)], 1u);
    barrier();
}
