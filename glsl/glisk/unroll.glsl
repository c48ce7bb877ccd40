// Expands to UNROLL_STEP(0); to UNROLL_STEP(UNROLL_COUNT - 1); and forgets both macros. Include it in a function's body.
// An array stays in registers only if each index is a constant, and drivers leave long or large loops rolled.
// validate: UNROLL_COUNT=0

#if (UNROLL_COUNT) > 63
#error UNROLL_COUNT is at most 63
#endif

#ifndef UNROLL_2
#define UNROLL_2(first) UNROLL_STEP((first)); UNROLL_STEP((first + 1));
#define UNROLL_4(first) UNROLL_2(first) UNROLL_2(first + 2)
#define UNROLL_8(first) UNROLL_4(first) UNROLL_4(first + 4)
#define UNROLL_16(first) UNROLL_8(first) UNROLL_8(first + 8)
#endif

#if (UNROLL_COUNT) & 32
UNROLL_16(0) UNROLL_16(16)
#endif
#if (UNROLL_COUNT) & 16
UNROLL_16((UNROLL_COUNT) / 32 * 32)
#endif
#if (UNROLL_COUNT) & 8
UNROLL_8((UNROLL_COUNT) / 16 * 16)
#endif
#if (UNROLL_COUNT) & 4
UNROLL_4((UNROLL_COUNT) / 8 * 8)
#endif
#if (UNROLL_COUNT) & 2
UNROLL_2((UNROLL_COUNT) / 4 * 4)
#endif
#if (UNROLL_COUNT) & 1
UNROLL_STEP(((UNROLL_COUNT) - 1));
#endif

#undef UNROLL_COUNT
#undef UNROLL_STEP
