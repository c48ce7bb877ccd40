// A workgroup's pixels and a margin of TILE_RADIUS around them, read once into shared memory.
// Include it after the declaration of the group's size.
// validate: TILE_RADIUS=2
#ifndef GLISK_TILE_GLSL
#define GLISK_TILE_GLSL

#include <glisk/border.glsl>

#ifndef TILE_RADIUS
#error define TILE_RADIUS before including glisk/tile.glsl
#endif

const ivec2 tileSize = ivec2(gl_WorkGroupSize.xy) + 2 * (TILE_RADIUS);
shared vec4 tilePixels[tileSize.x * tileSize.y];

// Every invocation of the group must call this, those outside the image too.
void loadTile(sampler2D image) {
    const int invocations = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z);
    ivec2 corner = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy) - (TILE_RADIUS);
    for (int i = int(gl_LocalInvocationIndex); i < tileSize.x * tileSize.y; i += invocations)
        tilePixels[i] = readPixel(image, corner, ivec2(i % tileSize.x, i / tileSize.x));
    barrier();
}

// The pixel at `offset` from this invocation's own: at most TILE_RADIUS on each axis.
vec4 tilePixel(ivec2 offset) {
    ivec2 place = ivec2(gl_LocalInvocationID.xy) + (TILE_RADIUS) + offset;
    return tilePixels[place.y * tileSize.x + place.x];
}

#endif
