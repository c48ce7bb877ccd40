// Fetches values of any size from their origins, for one piece of the source and one of the target.
// An invocation writes one Unit: 16 or 4 bytes of a value, or with UNIT_BYTES 1 a word that values may share.
// validate: THREADS=256 UNIT_BYTES=1
// validate: THREADS=256 UNIT_BYTES=16
layout(local_size_x = THREADS) in;

#include <algorithm/sort/count.glsl>

#if UNIT_BYTES == 16
#define Unit uvec4
#else
#define Unit uint
#endif

layout(std430) readonly buffer Origins { uint origins[]; };
layout(std430) readonly buffer Source { Unit source[]; };
layout(std430) buffer Target { Unit target[]; };
uniform uint origins_at;
uniform uint source_at;
uniform uint target_at;
uniform uint value_units;
// In values.
uniform uint source_start;
uniform uint source_size;
uniform uint target_start;
uniform uint target_size;

// Finds the unit of the source piece that goes to unit `to`, if there is one.
bool findUnit(uint to, out uint from) {
    uint value = to / value_units;
    if (value >= countedPart(target_start, target_size)) return false;
    uint origin = origins[origins_at + value] - source_start;
    from = origin * value_units + (to - value * value_units);
    return origin < source_size;
}

void main() {
    uint to = gl_GlobalInvocationID.x;
    uint from;
#if UNIT_BYTES == 1
    uint word = target[target_at + to];
    for (uint i = 0u; i < 4u; ++i)
        if (findUnit(4u * to + i, from))
            word = bitfieldInsert(word, source[source_at + from / 4u] >> from % 4u * 8u, int(8u * i), 8);
    target[target_at + to] = word;
#else
    if (findUnit(to, from)) target[target_at + to] = source[source_at + from];
#endif
}
