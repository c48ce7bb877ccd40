// Canny's second pass: joins each run to those that it touches on its left and above it.
// validate: STRIP_HEIGHT=32
#version 430
#include <filter/canny_runs.glsl>

layout(local_size_x = 64) in;

// The root with the smaller scrambled number stays one. That is node 0 if it takes part, and it keeps the trees
// shallow whatever shape an edge has.
void join(uint a, uint b) {
    const uint scramble = 2654435761u;
    for (;;) {
        a = rootOf(a);
        b = rootOf(b);
        if (a == b) break;
        uint child = a * scramble > b * scramble ? a : b;
        b = a ^ b ^ child;
        a = imageAtomicCompSwap(parents, placeOf(child), child, b);
        if (a == child) break;
    }
}

void main() {
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    uint bits = imageLoad(candidates, word).x;
    ivec2 beside = word - ivec2(1, 0);
    uint left = imageLoad(candidates, beside).x; // GL reads 0 outside an image.

    for (uint rest = bits; rest != 0u; rest = withoutLowestRun(rest)) {
        uint run = rest & ~withoutLowestRun(rest);
        for (uint touched = left & (run | run << 1 | run >> 1); touched != 0u; touched = withoutLowestRun(touched))
            join(nodeOf(word, bits, findLSB(run)), nodeOf(beside, left, findLSB(touched)));
    }
    for (int x = -1; x <= 1 && (bits & 1u) != 0u; ++x) {
        ivec2 over = word + ivec2(x, -1);
        uint above = imageLoad(candidates, over).x;
        if (above >> (STRIP_HEIGHT - 1) != 0u) join(nodeOf(word, bits, 0), nodeOf(over, above, STRIP_HEIGHT - 1));
    }
}
