// The GPU's half of printf and assert. Format strings stay on the host.
#pragma once
#include <runtime/faults.glsl>

// glisk writes an argument as `glisk_printable(x).glisk_wants_TYPE`, with the type that the format asks for. Only a
// value of that type has the member, so the driver's compiler checks the format, and converts nothing on the quiet.
#define PRINTABLE(type, wanted, stored)                                                                                \
    struct glisk_Printable_##type { stored glisk_wants_##wanted; };                                                    \
    glisk_Printable_##type glisk_printable(type value) { return glisk_Printable_##type(stored(value)); }
#define PRINTABLE_VECTORS(size)                                                                                        \
    PRINTABLE(ivec##size, ivec##size, uvec##size)                                                                      \
    PRINTABLE(uvec##size, ivec##size, uvec##size)                                                                      \
    PRINTABLE(bvec##size, ivec##size, uvec##size)                                                                      \
    PRINTABLE(vec##size, vec##size, vec##size)                                                                         \
    PRINTABLE(dvec##size, dvec##size, dvec##size)

PRINTABLE(int, int, uint)
PRINTABLE(uint, int, uint)
PRINTABLE(float, float, float)
PRINTABLE(double, double, double)
PRINTABLE_VECTORS(2)
PRINTABLE_VECTORS(3)
PRINTABLE_VECTORS(4)

struct glisk_Printable_bool { uint glisk_wants_int; bool glisk_wants_bool; };
glisk_Printable_bool glisk_printable(bool value) { return glisk_Printable_bool(uint(value), value); }

// Where the `count` words of a call's arguments go, or 0 if there is no room.
uint glisk_begin_print(uint site, uint count) {
    uint size = count + 4u;
    uint at = glisk_print_capacity;
    // A full log is left alone, so that its counter cannot wrap.
    if (glisk_print_used < at) at = atomicAdd(glisk_print_used, size);
    if (at + size <= glisk_print_capacity) {
        glisk_write_header(PRINT_START + at, site);
        return PRINT_START + at + 4u;
    }
    if (at < glisk_print_capacity) glisk_words[PRINT_START + at] = 0u;
    atomicAdd(glisk_print_dropped, 1u);
    return 0u;
}
