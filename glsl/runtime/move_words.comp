// Fills or copies a run of buffer elements, for drivers whose own calls are slow.
// validate: ELEMENT=uvec4 FILL=1 ITEMS=4
// validate: ELEMENT=uint FILL=0 ITEMS=4
#version 430
layout(local_size_x = 256) in;

layout(std430) restrict writeonly buffer Target { ELEMENT target[]; };
uniform uint target_first;
uniform uint count;

#if FILL
uniform ELEMENT pattern;
ELEMENT load(uint index) { return pattern; }
#else
layout(std430) restrict readonly buffer Source { ELEMENT source[]; };
uniform uint source_first;
ELEMENT load(uint index) { return source[source_first + index]; }
#endif

void main() {
    uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * uint(ITEMS) + gl_LocalInvocationID.x;
    // All loads go out before the first store, to keep the memory system busy.
    ELEMENT items[ITEMS];
    for (uint i = 0u; i < uint(ITEMS); ++i) items[i] = load(min(first + i * gl_WorkGroupSize.x, count - 1u));
    for (uint i = 0u; i < uint(ITEMS); ++i) {
        uint index = first + i * gl_WorkGroupSize.x;
        if (index < count) target[target_first + index] = items[i];
    }
}
