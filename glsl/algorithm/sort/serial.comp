// A pass for CPU drivers: each invocation walks a run of keys, first to count its digits and then to move it.
// Keys and counters are read through buffer textures, which llvmpipe gathers several times faster than storage blocks.
// validate: THREADS=8
// validate: THREADS=8 MOVES=1 WIDE_KEYS=1 HAS_VALUES=1
layout(local_size_x = THREADS) in;

#if MOVES
#include <algorithm/sort/move.glsl>
#else
#include <algorithm/sort/source.glsl>
#endif

// A row of counters for each run. To count, they start at zero; to move, scan_table.comp has summed them.
layout(r32ui) coherent uniform uimageBuffer table;
uniform usamplerBuffer source_quads;
uniform uint source_quads_at; // In keys.
uniform uint rows;
uniform uint run_length;
uniform uint digit_bits;
uniform uint pass;

int row_start;

void visit(uint i, Key key) {
    uint digit = wordOf(shiftRight(sortBits(key), pass * digit_bits), 0u) & ((1u << digit_bits) - 1u);
    uint to = imageLoad(table, row_start + int(digit)).x;
    imageStore(table, row_start + int(digit), uvec4(to + 1u));
#if MOVES
    moveElement(i, to, key);
#endif
}

void main() {
    uint row = gl_GlobalInvocationID.x;
    if (row >= rows) return;
    row_start = int(row << digit_bits);
#if MOVES
    uint lower = 0u;
    for (int digit = 0; digit < 1 << unfolded(digit_bits); ++digit) {
        imageStore(table, row_start + digit, imageLoad(table, row_start + digit) + lower);
        lower += imageLoad(table, int(rows << digit_bits) + digit).x;
    }
#endif

    const uint quad_keys = 16u / key_bytes;
    uint i = row * run_length;
    uint end = min(i + run_length, keyCount());
    for (; i < end && (source_quads_at + i) % quad_keys != 0u; ++i) visit(i, loadKey(i));
    for (; i + quad_keys <= end; i += quad_keys) {
        uvec4 quad = texelFetch(source_quads, int((source_quads_at + i) / quad_keys));
#if WIDE_KEYS
        visit(i, quad.xy);
        visit(i + 1u, quad.zw);
#else
        visit(i, quad.x);
        visit(i + 1u, quad.y);
        visit(i + 2u, quad.z);
        visit(i + 3u, quad.w);
#endif
    }
    for (; i < end; ++i) visit(i, loadKey(i));
}
