// The number of elements, where only the GPU may know it.
#pragma once

layout(std430) readonly buffer Counts { uint counts[]; };
uniform int count_at; // Negative if there is no count.

// A uniform that decides a branch goes through this, and the dispatch has one row of groups. Mesa 22.3's zink compiles
// such a uniform into the program, and can go on running that version after the uniform has changed.
uint unfolded(uint value) { return value | gl_WorkGroupID.y; }

// How many of the `size` elements from `start` on are to be sorted.
uint countedPart(uint start, uint size) {
    return int(unfolded(uint(count_at))) < 0 ? size : min(size, max(counts[count_at], start) - start);
}
