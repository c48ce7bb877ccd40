// The two ends of a filter's pass. Between them a Pixel holds linear values that can be averaged.
//   CHANNELS      1 to 4: how many are computed
//   FORMAT        the target's
//   WEIGH_BY      the source's channel of opacity, or 0 if there is none or an earlier pass has weighed by it
//   UNWEIGH_BY    the same, for the target
//   ENCODE_SRGB   1 if the target stands in for an sRGB image
//   TRANSPOSED    if defined, the source's rows are read as columns
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=1
#include <glisk/border.glsl>
#include <glisk/colour.glsl>

uniform sampler2D source;
layout(FORMAT) writeonly uniform image2D target;

#if CHANNELS == 1
#define Pixel float
vec4 widen(Pixel value) { return vec4(value, 0.0, 0.0, 1.0); }
#elif CHANNELS == 2
#define Pixel vec2
vec4 widen(Pixel value) { return vec4(value, 0.0, 1.0); }
#elif CHANNELS == 3
#define Pixel vec3
vec4 widen(Pixel value) { return vec4(value, 1.0); }
#else
#define Pixel vec4
vec4 widen(Pixel value) { return value; }
#endif

Pixel readSource(ivec2 pixel, ivec2 offset) {
#ifdef TRANSPOSED
    vec4 color = readPixel(source, pixel.yx, offset.yx);
#else
    vec4 color = readPixel(source, pixel, offset);
#endif
#if WEIGH_BY == 1
    color.rg = weighByAlpha(color.rrrg).ra;
#elif WEIGH_BY == 3
    color = weighByAlpha(color);
#endif
    return Pixel(color);
}

vec4 encodeForTarget(Pixel value) {
    vec4 color = widen(value);
#if UNWEIGH_BY == 1
    color.rg = unweighByAlpha(color.rrrg).ra;
#elif UNWEIGH_BY == 3
    color = unweighByAlpha(color);
#endif
#if ENCODE_SRGB
    color = linearToSrgb(color);
#endif
    return color;
}

// GL drops a store outside the image, so groups may overhang it. Checked mode has to be told that this is meant.
void writeTarget(ivec2 pixel, Pixel value) {
#ifdef GLISK_CHECKED
    if (any(greaterThanEqual(pixel, imageSize(target)))) return;
#endif
    imageStore(target, pixel, encodeForTarget(value));
}
