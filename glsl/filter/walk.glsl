// Visits every pixel of `source` once. A kernel defines `void visit(vec4 color)`, then calls walkTile().
//   ROWS         of invocations in a group
//   DIFFERENCE   1 to visit the squared difference from `other`
// validate: COLUMNS=64 ROWS=4 DIFFERENCE=1
layout(local_size_x = COLUMNS, local_size_y = ROWS) in;

uniform sampler2D source;
#if DIFFERENCE
uniform sampler2D other;
#endif
uniform int tile_height;

void visit(vec4 color);

vec4 colorAt(ivec2 pixel) {
    vec4 color = texelFetch(source, pixel, 0);
#if DIFFERENCE
    color -= texelFetch(other, pixel, 0);
    color *= color;
#endif
    return color;
}

void walkTile() {
    const int together = 4; // Reads that a GPU waits for at once.
    ivec2 size = textureSize(source, 0);
    int x = int(gl_GlobalInvocationID.x);
    int top = int(gl_WorkGroupID.y) * tile_height;
    int bottom = x < size.x ? min(top + tile_height, size.y) : top;
    for (int y = top + int(gl_LocalInvocationID.y); y < bottom; y += together * ROWS) {
        vec4 colors[together];
        for (int i = 0; i < together; ++i) colors[i] = colorAt(ivec2(x, min(y + i * ROWS, size.y - 1)));
        for (int i = 0; i < together; ++i)
            if (y + i * ROWS < bottom) visit(colors[i]);
    }
}
