#pragma once

// Calls `step(0)` to `step(count - 1)`, for a constant count of at most 48. An array stays in registers only if each
// index is a constant, and Mesa unrolls no loop of more than 32 iterations.
#define UNROLL_4(first, count, step) \
    if (first < count) step(first); \
    if (first + 1 < count) step(first + 1); \
    if (first + 2 < count) step(first + 2); \
    if (first + 3 < count) step(first + 3);
#define UNROLL_16(first, count, step) \
    UNROLL_4(first, count, step) UNROLL_4(first + 4, count, step) \
    UNROLL_4(first + 8, count, step) UNROLL_4(first + 12, count, step)
#define UNROLL(count, step) { UNROLL_16(0, count, step) UNROLL_16(16, count, step) UNROLL_16(32, count, step) }
