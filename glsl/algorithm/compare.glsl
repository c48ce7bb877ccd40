// is_less for scalars. A 64-bit integer is a uvec2, low word first, and INTEGER_64 is the type of its high word.
#pragma once

#include "job.glsl"

#ifdef INTEGER_64
bool is_less(uvec2 a, uvec2 b) { return a.y != b.y ? INTEGER_64(a.y) < INTEGER_64(b.y) : a.x < b.x; }
#else
#define is_less(a, b) ((a) < (b))
#endif
