// Makes each pixel of the target by itself. A kernel defines `vec4 shade(ivec2 pixel)`, then calls shadePixels().
//   DECODE_SRGB   1 if shade() gives the stored values of an sRGB image, and the target wants light
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0 DECODE_SRGB=1 COLUMNS=32 ROWS=4 PIXELS_EACH=4
#include <filter/pixels.glsl>

layout(local_size_x = COLUMNS, local_size_y = ROWS) in;

vec4 shade(ivec2 pixel);

// All reads come before the first store, so that a GPU waits for them together.
void shadePixels() {
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, PIXELS_EACH);
    ivec2 last = imageSize(target) - 1;
    vec4 colors[PIXELS_EACH];
    for (int i = 0; i < PIXELS_EACH; ++i) colors[i] = shade(min(first + ivec2(0, i), last));
    for (int i = 0; i < PIXELS_EACH; ++i) {
#if DECODE_SRGB
        colors[i] = srgbToLinear(colors[i]);
#endif
        writeTarget(first + ivec2(0, i), Pixel(colors[i]));
    }
}
