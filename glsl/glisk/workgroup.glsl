// Sums, least and greatest values across a workgroup, for a uint, an int or a float. Include it after the local size.
//
//     uint total;
//     uint place = workgroupExclusiveAdd(uint(is_visible), total);
//
// For OP in Add, Min and Max, there are workgroupOP(value), workgroupInclusiveOP(value), workgroupExclusiveOP(value)
// and workgroupExclusiveOP(value, out total). Scans run in the order of getLaneRank(). Every invocation must reach each
// call, as for barrier().
//
// <glisk/workgroup_operator.glsl> makes these for other types and operators. <glisk/workgroup_sort.glsl> sorts.
#pragma once

// All nine work on the bits of their values, so they share their memory. The choice folds away once calls are inlined.
const uint glisk_add = 0u, glisk_min = 1u, glisk_max = 2u;
const uint glisk_uint = 0u, glisk_int = 1u, glisk_float = 2u;
uint glisk_operation, glisk_type, glisk_identity;

#define GLISK_OPERATE(a, b) (glisk_operation == glisk_add ? a + b : glisk_operation == glisk_min ? min(a, b) : max(a, b))
uint glisk_combine_bits(uint a, uint b) {
    if (glisk_type == glisk_float) return floatBitsToUint(GLISK_OPERATE(uintBitsToFloat(a), uintBitsToFloat(b)));
    return glisk_type == glisk_int ? uint(GLISK_OPERATE(int(a), int(b))) : GLISK_OPERATE(a, b);
}

#define WORKGROUP_NAME Bits
#define WORKGROUP_TYPE uint
#define WORKGROUP_COMBINE glisk_combine_bits
#define WORKGROUP_IDENTITY glisk_identity
#define WORKGROUP_SHUFFLE laneShuffle
#include <glisk/workgroup_operator.glsl>

#define GLISK_WORKGROUP_FUNCTIONS(OP, operation, T, identity, to_bits, from_bits)                                      \
    T workgroupExclusive##OP(T value, out T total) {                                                                   \
        glisk_operation = operation;                                                                                   \
        glisk_type = glisk_##T;                                                                                        \
        glisk_identity = identity;                                                                                     \
        uint total_bits;                                                                                               \
        uint before = workgroupExclusiveBits(to_bits(value), total_bits);                                              \
        total = from_bits(total_bits);                                                                                 \
        return from_bits(before);                                                                                      \
    }                                                                                                                  \
    T workgroupExclusive##OP(T value) {                                                                                \
        T total;                                                                                                       \
        return workgroupExclusive##OP(value, total);                                                                   \
    }                                                                                                                  \
    T workgroupInclusive##OP(T value) {                                                                                \
        T before = workgroupExclusive##OP(value);                                                                      \
        return from_bits(glisk_combine_bits(to_bits(before), to_bits(value)));                                         \
    }                                                                                                                  \
    T workgroup##OP(T value) {                                                                                         \
        T total;                                                                                                       \
        workgroupExclusive##OP(value, total);                                                                          \
        return total;                                                                                                  \
    }

GLISK_WORKGROUP_FUNCTIONS(Add, glisk_add, uint, 0u, uint, uint)
GLISK_WORKGROUP_FUNCTIONS(Min, glisk_min, uint, 0xffffffffu, uint, uint)
GLISK_WORKGROUP_FUNCTIONS(Max, glisk_max, uint, 0u, uint, uint)
GLISK_WORKGROUP_FUNCTIONS(Add, glisk_add, int, 0u, uint, int)
GLISK_WORKGROUP_FUNCTIONS(Min, glisk_min, int, 0x7fffffffu, uint, int)
GLISK_WORKGROUP_FUNCTIONS(Max, glisk_max, int, 0x80000000u, uint, int)
GLISK_WORKGROUP_FUNCTIONS(Add, glisk_add, float, 0u, floatBitsToUint, uintBitsToFloat)
GLISK_WORKGROUP_FUNCTIONS(Min, glisk_min, float, 0x7f800000u, floatBitsToUint, uintBitsToFloat)
GLISK_WORKGROUP_FUNCTIONS(Max, glisk_max, float, 0xff800000u, floatBitsToUint, uintBitsToFloat)
