// The number of elements, where only the GPU may know it.
#pragma once

layout(std430) readonly buffer Counts { uint counts[]; };
uniform int count_at; // Negative if there is no count.

// How many of the `size` elements from `start` on are to be sorted.
uint countedPart(uint start, uint size) {
    return count_at < 0 ? size : min(size, max(counts[count_at], start) - start);
}
