#include "../gain.glsl"
#include <noise/seed.glsl>
#include <glisk/random.glsl>
// Text that would end a C++ literal: ")" \ ; ${x}
buffer Result { float result; };
void main() { result = GAIN * SEED * EXTRA; }
