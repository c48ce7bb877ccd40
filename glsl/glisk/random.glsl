// Hashes and random numbers, for graphics and simulation. None of it is fit for secrets.
// The hashes are those of Jarzynski and Olano, "Hash Functions for GPU Rendering" (2020); the generator is O'Neill's PCG.
#pragma once

uint glisk_pcg_output(uint state) {
    uint mixed = (state ^ (state >> (4u + (state >> 28u)))) * 277803737u;
    return mixed ^ (mixed >> 22u);
}

/// Each is a bijection, and each component of the result depends on all of the key.
uint pcgHash(uint key) { return glisk_pcg_output(key * 747796405u + 2891336453u); }

uvec2 pcgHash(uvec2 key) {
    uvec2 h = key * 1664525u + 1013904223u;
    h.x += 1664525u * h.y;
    h.y += 1664525u * h.x;
    h ^= h >> 16u;
    h.x += 1664525u * h.y;
    h.y += 1664525u * h.x;
    return h ^ (h >> 16u);
}

uvec3 glisk_pcg_stir(uvec3 h) {
    h.x += h.y * h.z;
    h.y += h.z * h.x;
    h.z += h.x * h.y;
    return h;
}

uvec3 pcgHash(uvec3 key) {
    uvec3 h = glisk_pcg_stir(key * 1664525u + 1013904223u);
    return glisk_pcg_stir(h ^ (h >> 16u));
}

uvec4 glisk_pcg_stir(uvec4 h) {
    h.x += h.y * h.w;
    h.y += h.z * h.x;
    h.z += h.x * h.y;
    h.w += h.y * h.z;
    return h;
}

uvec4 pcgHash(uvec4 key) {
    uvec4 h = glisk_pcg_stir(key * 1664525u + 1013904223u);
    return glisk_pcg_stir(h ^ (h >> 16u));
}

/// In [0, 1), from the top 24 bits: any more could round up to 1.
float unitFloat(uint bits) { return float(bits >> 8u) / 16777216.0; }
vec2 unitFloat(uvec2 bits) { return vec2(bits >> 8u) / 16777216.0; }
vec3 unitFloat(uvec3 bits) { return vec3(bits >> 8u) / 16777216.0; }
vec4 unitFloat(uvec4 bits) { return vec4(bits >> 8u) / 16777216.0; }

/// A sequence with a period of 2^32.
struct Random {
    uint state;
    uint increment;
};

/// Give each invocation its own `stream`, such as its index, and each dispatch its own `seed`.
Random makeRandom(uint seed, uint stream) {
    uvec2 start = pcgHash(uvec2(seed, stream));
    return Random(start.x, start.y | 1u);
}

uint randomUint(inout Random generator) {
    generator.state = generator.state * 747796405u + generator.increment;
    return glisk_pcg_output(generator.state);
}

/// In [0, bound). The chances of any two results differ by at most 2^-32.
uint randomBelow(inout Random generator, uint bound) {
    uint high, low;
    umulExtended(randomUint(generator), bound, high, low);
    return high;
}

/// In [0, 1).
float randomFloat(inout Random generator) { return unitFloat(randomUint(generator)); }

/// Two independent numbers with mean 0 and deviation 1, by the method of Box and Muller.
vec2 randomNormal2(inout Random generator) {
    // A GPU's log may come out just above 0 near 1.
    float radius = sqrt(max(-2.0 * log(1.0 - randomFloat(generator)), 0.0));
    float angle = 6.28318531 * (randomFloat(generator) - 0.5);
    return radius * vec2(cos(angle), sin(angle));
}

float randomNormal(inout Random generator) { return randomNormal2(generator).x; }
