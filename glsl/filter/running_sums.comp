// The running sums of LINES rows or columns. Each is cut into PIECES, which are summed, and then scanned with the
// total of those before. With one piece, each pixel is read once and there is no barrier.
//   SUM      0 for floats, 1 for unsigned integers from a normalised source, 2 for those from an integer one
// validate: SUM=1 FORMAT=rgba32ui CHANNELS=4 LINES=16 PIECES=32
// validate: SUM=2 FORMAT=r32ui CHANNELS=1 LINES=8 PIECES=1
// validate: SUM=0 FORMAT=rg32f CHANNELS=2 LINES=16 PIECES=32
#version 430
layout(local_size_x = LINES, local_size_y = PIECES) in;

#if SUM == 0
#define Wide vec4
#define Scalar float
layout(FORMAT) writeonly uniform image2D target;
#else
#define Wide uvec4
#define Scalar uint
layout(FORMAT) writeonly uniform uimage2D target;
#endif
#if SUM == 2
uniform usampler2D source;
#else
uniform sampler2D source;
#endif

uniform ivec2 axis; // (1, 0) or (0, 1)
uniform vec4 white; // The stored value that a shader reads as 1.

shared Scalar totals[CHANNELS][PIECES][LINES];

Wide valueAt(ivec2 pixel) {
#if SUM == 1
    return Wide(texelFetch(source, pixel, 0) * white + 0.5);
#else
    return texelFetch(source, pixel, 0);
#endif
}

void main() {
    const int together = 8; // Reads that a GPU waits for at once.
    ivec2 size = textureSize(source, 0);
    ivec2 id = ivec2(gl_LocalInvocationID.xy);
    // An invocation past the last line repeats it.
    ivec2 line = min(int(gl_GlobalInvocationID.x) * axis.yx, size - 1);
    int pixels = size.x * axis.x + size.y * axis.y;
    int piece = (pixels + PIECES - 1) / PIECES;
    int first = id.y * piece;
    int end = min(first + piece, pixels);

    Wide sum = Wide(0);
    Wide values[together];
#if PIECES > 1
    for (int i = first; i < end; i += together) {
        for (int k = 0; k < together; ++k) values[k] = valueAt(line + min(i + k, end - 1) * axis);
        for (int k = 0; k < together; ++k) sum += i + k < end ? values[k] : Wide(0);
    }
    for (int c = 0; c < CHANNELS; ++c) totals[c][id.y][id.x] = sum[c];
    barrier();
    sum = Wide(0);
    for (int before = 0; before < id.y; ++before)
        for (int c = 0; c < CHANNELS; ++c) sum[c] += totals[c][before][id.x];
#endif
    for (int i = first; i < end; i += together) {
        for (int k = 0; k < together; ++k) values[k] = valueAt(line + min(i + k, end - 1) * axis);
        // What lies past the end of a piece is the next one's to write.
        for (int k = 0; k < together; ++k) {
            sum += values[k];
            if (i + k < end) imageStore(target, line + (i + k) * axis, sum);
        }
    }
}
