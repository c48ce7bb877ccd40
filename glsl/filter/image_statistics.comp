// The least, greatest and mean of a tile, or with OF_TILES of all the tiles' results.
// validate: COLUMNS=64 ROWS=4 DIFFERENCE=0 OF_TILES=0
// validate: COLUMNS=64 ROWS=4 DIFFERENCE=1 OF_TILES=0
// validate: COLUMNS=8 ROWS=1 DIFFERENCE=0 OF_TILES=1
#version 430
#include <filter/walk.glsl>

struct Summary {
    vec4 least;
    vec4 greatest;
    vec4 mean; // Until the end, the sum.
};

layout(std430) readonly buffer Tiles { Summary tiles[]; };
layout(std430) writeonly buffer Results { Summary results[]; };
uniform float pixels;

Summary nothing() {
    float infinity = uintBitsToFloat(0x7f800000u);
    return Summary(vec4(infinity), vec4(-infinity), vec4(0.0));
}

// GLSL leaves min() and max() of NaN open.
Summary combine(Summary a, Summary b) {
    return Summary(mix(a.least, b.least, lessThan(b.least, a.least)),
                   mix(a.greatest, b.greatest, greaterThan(b.greatest, a.greatest)), a.mean + b.mean);
}

shared Summary partial[COLUMNS * ROWS];
Summary reduceGroup(Summary own) {
    uint id = gl_LocalInvocationIndex;
    partial[id] = own;
    for (uint step = uint(COLUMNS * ROWS) / 2u; step > 0u; step /= 2u) {
        barrier();
        if (id < step) partial[id] = own = combine(own, partial[id + step]);
    }
    return own;
}

Summary own;

void visit(vec4 color) { own = combine(own, Summary(color, color, color)); }

void main() {
    own = nothing();
#if OF_TILES
    for (int i = int(gl_LocalInvocationIndex); i < tiles.length(); i += COLUMNS * ROWS) own = combine(own, tiles[i]);
#else
    walkTile();
#endif
    Summary all = reduceGroup(own);
    if (OF_TILES == 1) all.mean /= pixels;
    if (gl_LocalInvocationIndex == 0u) results[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x] = all;
}
