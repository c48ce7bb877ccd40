// Resizes one axis by any factor. An invocation makes one block.
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=0 IS_FLOAT=0
#version 430
#include <filter/resize.glsl>

layout(local_size_x = 16, local_size_y = 8) in;

layout(std430) readonly buffer Table { vec4 table[]; };
uniform int span;
uniform ivec2 axis; // (1, 0) or (0, 1)

void main() {
    ivec2 id = ivec2(gl_GlobalInvocationID.xy);
    int index = axis.x * id.x + axis.y * id.y;
    int entry = index * (span + 1);
    ivec2 line = id * axis.yx;
    ivec2 first = line + int(table[entry].x) * axis;
    Pixel block[blockSize];
    clearBlock(block);
    for (int i = 0; i < span; ++i) addToBlock(block, table[entry + 1 + i], readSource(first, i * axis));
    for (int k = 0; k < blockSize; ++k) writeTarget(line + (index * blockSize + k) * axis, block[k]);
}
