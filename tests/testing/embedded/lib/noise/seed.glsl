#include "base.glsl"
const float SEED = BASE + 1.0;
