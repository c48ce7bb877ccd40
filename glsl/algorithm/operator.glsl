// apply(a, b), the operator on elements, and accumulate(sum, lost, next) for long chains of it.
#pragma once

#include "compare.glsl"
#include "job.glsl"

#if defined(CUSTOM)
#define apply custom_operator
#elif defined(INTEGER_64) && defined(PLUS)
uvec2 apply(uvec2 a, uvec2 b) { return a + b + uvec2(0u, uint(a.x + b.x < a.x)); }
#elif defined(INTEGER_64) && defined(MULTIPLIES)
uvec2 apply(uvec2 a, uvec2 b) {
    uint high, low;
    umulExtended(a.x, b.x, high, low);
    return uvec2(low, high + a.x * b.y + a.y * b.x);
}
#else
TElement apply(TElement a, TElement b) {
#if defined(MULTIPLIES)
    return a * b;
#elif defined(MINIMUM) && defined(INTEGER_64)
    return is_less(b, a) ? b : a;
#elif defined(MAXIMUM) && defined(INTEGER_64)
    return is_less(a, b) ? b : a;
#elif defined(MINIMUM) && defined(FLOATING)
    // GLSL leaves min and max of a NaN undefined.
    return mix(min(a, mix(b, a, isnan(b))), b, isnan(a));
#elif defined(MAXIMUM) && defined(FLOATING)
    return mix(max(a, mix(b, a, isnan(b))), b, isnan(a));
#elif defined(MINIMUM)
    return min(a, b);
#elif defined(MAXIMUM)
    return max(a, b);
#elif defined(BIT_AND)
    return a & b;
#elif defined(BIT_OR)
    return a | b;
#elif defined(BIT_XOR)
    return a ^ b;
#else
    return a + b;
#endif
}
#endif

// `lost` starts as the identity.
void accumulate(inout TElement sum, inout TElement lost, TElement next) {
#if defined(PLUS) && defined(FLOATING)
    // Knuth's two-sum finds what rounding took, and the next step gives it back.
    precise TElement term = next + lost;
    precise TElement rounded = sum + term;
    precise TElement taken = rounded - sum;
    precise TElement error = (sum - (rounded - taken)) + (term - taken);
    sum = rounded;
    lost = mix(error, TElement(0.0), isnan(error)); // As it is once the sum is infinite.
#else
    sum = apply(sum, next);
#endif
}
