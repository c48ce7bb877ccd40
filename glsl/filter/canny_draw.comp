// Canny's last pass: draws the runs that have joined a strong one.
// validate: STRIP_HEIGHT=16 OPACITY=3 CHANNELS=4 FORMAT=rgba8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0
#version 430
#include <filter/pixels.glsl>
#include <filter/opacity.glsl>
#include <filter/canny_runs.glsl>

layout(local_size_x = 64) in;

void main() {
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    uint bits = imageLoad(candidates, word).x;
    uint edges = 0u;
    for (uint rest = bits; rest != 0u; rest = withoutLowestRun(rest)) {
        if (rootOf(nodeOf(word, bits, findLSB(rest))) == strongNode) edges |= rest & ~withoutLowestRun(rest);
    }
    for (int y = 0; y < STRIP_HEIGHT; ++y)
        writeTarget(ivec2(word.x, word.y * STRIP_HEIGHT + y), withOpacity(Pixel(float(edges >> y & 1u)), 1.0));
}
