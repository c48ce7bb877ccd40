// Atomic add, minimum and maximum on floats.
//
//     buffer Totals { AtomicFloat totals[]; };    // a Buffer<float> on the host; or `shared AtomicFloat total;`
//     atomicAddFloat(totals[bin], weight);
//
// GLSL cannot pass memory to a function, so these are macros. Each is a statement, and evaluates its value once but its
// cell several times. Minimum and maximum ignore NaN, and put -0 below +0.
#pragma once

bool glisk_is_nan(uint bits) { return (bits & 0x7fffffffu) > 0x7f800000u; }
uint glisk_float_order(uint bits) { return bits ^ (bits >= 0x80000000u ? 0xffffffffu : 0x80000000u); }

uint glisk_add_bits(uint held, uint value) { return floatBitsToUint(uintBitsToFloat(held) + uintBitsToFloat(value)); }

uint glisk_min_bits(uint held, uint value) {
    bool wins = glisk_is_nan(held) || glisk_float_order(value) < glisk_float_order(held);
    return wins && !glisk_is_nan(value) ? value : held;
}

uint glisk_max_bits(uint held, uint value) { return glisk_min_bits(held ^ 0x80000000u, value ^ 0x80000000u) ^ 0x80000000u; }

// `swap` stores glisk_wanted if the cell still holds glisk_held. An update that changes nothing counts as done at the
// moment of the read, and a failed swap supplies the next guess. Both keep the passes few under llvmpipe's loop cap.
#define GLISK_SWAP_LOOP(combine, value, read, swap)                                                                    \
    do {                                                                                                               \
        uint glisk_value = floatBitsToUint(float(value));                                                              \
        uint glisk_held = read;                                                                                        \
        while (true) {                                                                                                 \
            uint glisk_wanted = combine(glisk_held, glisk_value);                                                      \
            if (glisk_wanted == glisk_held) break;                                                                     \
            uint glisk_found = swap;                                                                                   \
            if (glisk_found == glisk_held) break;                                                                      \
            glisk_held = glisk_found;                                                                                  \
        }                                                                                                              \
    } while (false)

#ifdef GL_NV_shader_atomic_float
#extension GL_NV_shader_atomic_float : require

// A struct on both paths, so that a shader which treats it as a plain float fails on every driver alike.
struct AtomicFloat { float glisk_float; };

#define loadFloat(cell) (cell.glisk_float)
#define storeFloat(cell, value) do { cell.glisk_float = float(value); } while (false)
#define atomicAddFloat(cell, value) do { atomicAdd(cell.glisk_float, float(value)); } while (false)

// The extension has an exchange but no compare-and-swap. Whoever takes out a better value than it put in puts that one
// back, so the best ends up in the cell.
#define GLISK_KEEP_BEST(combine, cell, value)                                                                          \
    do {                                                                                                               \
        uint glisk_value = floatBitsToUint(float(value));                                                              \
        uint glisk_held = floatBitsToUint(cell.glisk_float);                                                           \
        while (combine(glisk_held, glisk_value) != glisk_held) {                                                       \
            glisk_held = glisk_value;                                                                                  \
            glisk_value = floatBitsToUint(atomicExchange(cell.glisk_float, uintBitsToFloat(glisk_held)));              \
        }                                                                                                              \
    } while (false)

#else

struct AtomicFloat { uint glisk_float; };

#define loadFloat(cell) uintBitsToFloat(cell.glisk_float)
#define storeFloat(cell, value) do { cell.glisk_float = floatBitsToUint(float(value)); } while (false)
#define GLISK_KEEP_BEST(combine, cell, value)                                                                          \
    GLISK_SWAP_LOOP(combine, value, cell.glisk_float, atomicCompSwap(cell.glisk_float, glisk_held, glisk_wanted))
#define atomicAddFloat(cell, value) GLISK_KEEP_BEST(glisk_add_bits, cell, value)

#endif

#define atomicMinFloat(cell, value) GLISK_KEEP_BEST(glisk_min_bits, cell, value)
#define atomicMaxFloat(cell, value) GLISK_KEEP_BEST(glisk_max_bits, cell, value)

// For an r32ui image that holds the bits of floats: GLSL 4.30 has no atomics on r32f.
#define GLISK_UPDATE_TEXEL(combine, image, texel, value)                                                               \
    GLISK_SWAP_LOOP(combine, value, imageLoad(image, texel).x,                                                         \
                    imageAtomicCompSwap(image, texel, glisk_held, glisk_wanted))
#define imageAtomicAddFloat(image, texel, value) GLISK_UPDATE_TEXEL(glisk_add_bits, image, texel, value)
#define imageAtomicMinFloat(image, texel, value) GLISK_UPDATE_TEXEL(glisk_min_bits, image, texel, value)
#define imageAtomicMaxFloat(image, texel, value) GLISK_UPDATE_TEXEL(glisk_max_bits, image, texel, value)
