// Counts the digits of every pass in one reading of the keys, and clears what the passes and the next sort start from.
// validate: THREADS=256 ITEMS=4 COLUMNS=16
// validate: THREADS=256 ITEMS=4 COLUMNS=32 WIDE_KEYS=1
layout(local_size_x = THREADS) in;

#include <algorithm/sort/source.glsl>

// The same memory as source_keys, since wide loads are faster.
layout(std430) restrict readonly buffer SourceQuads { uvec4 source_quads[]; };
layout(std430) buffer Totals { uint totals[]; };
layout(std430) writeonly buffer Table { uint table[]; };
uniform uint totals_at;
uniform uint next_totals_at;
uniform uint totals_words;
uniform uint table_words;

// Column c counts for pass c % key_bytes. Neighbouring invocations take the passes in different orders, so that they
// are always in different columns, and so in different banks of shared memory whatever the keys are.
shared uint bins[digits * COLUMNS];

void tally(Key key) {
    Key bits = sortBits(key);
    for (uint step = 0u; step < key_bytes; ++step) {
        uint column = (gl_LocalInvocationIndex + step) % COLUMNS;
        atomicAdd(bins[digitOf(bits, column % key_bytes) * COLUMNS + column], 1u);
    }
}

void tally(uvec4 quad) {
#if WIDE_KEYS
    tally(quad.xy);
    tally(quad.zw);
#else
    for (int i = 0; i < 4; ++i) tally(quad[i]);
#endif
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint threads = gl_NumWorkGroups.x * THREADS;
    for (uint i = thread; i < digits * COLUMNS; i += THREADS) bins[i] = 0u;
    for (uint i = gl_GlobalInvocationID.x; i < totals_words; i += threads) totals[next_totals_at + i] = 0u;
    for (uint i = gl_GlobalInvocationID.x; i < table_words; i += threads) table[i] = 0u;
    barrier();

    uint count = keyCount();
    const uint quad_keys = 16u / key_bytes;
    uint head = min(-source_keys_at % quad_keys, count);
    uint quads_at = (source_keys_at + head) / quad_keys;
    uint quads = (count - head) / quad_keys / (THREADS * ITEMS) * (THREADS * ITEMS);
    for (uint first = gl_WorkGroupID.x * THREADS * ITEMS; first < quads; first += threads * ITEMS) {
        uvec4 loaded[ITEMS];
        for (uint k = 0u; k < ITEMS; ++k) loaded[k] = source_quads[quads_at + first + thread + k * THREADS];
        for (uint k = 0u; k < ITEMS; ++k) tally(loaded[k]);
    }
    if (gl_GlobalInvocationID.x < head) tally(loadKey(thread));
    for (uint i = head + quads * quad_keys + gl_GlobalInvocationID.x; i < count; i += threads) tally(loadKey(i));
    barrier();

    for (uint i = thread; i < key_bytes * digits; i += THREADS) {
        uint sum = 0u;
        for (uint copy = 0u; copy < COLUMNS / key_bytes; ++copy)
            sum += bins[i % digits * COLUMNS + (i / digits + (copy + i) * key_bytes) % COLUMNS];
        if (sum != 0u) atomicAdd(totals[totals_at + i], sum);
    }
}
