// Samples the source at an affine function of each pixel.
//   TAPS   on each axis: 1 is nearest, 2 bilinear, 4 Catmull-Rom and 6 Lanczos
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0 TAPS=1
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0 TAPS=2
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0 TAPS=4
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0 TAPS=6
#version 430
#include <filter/pixels.glsl>

layout(local_size_x = 16, local_size_y = 8) in;

uniform mat3x2 to_source; // Between pixel numbers: centres are whole.

// Of the taps around a place that lies `t` past the one before the middle.
vec2[TAPS] weightsAt(vec2 t) {
#if TAPS == 1
    return vec2[](vec2(1.0));
#elif TAPS == 2
    return vec2[](1.0 - t, t);
#elif TAPS == 4
    vec2 s = 1.0 - t;
    return vec2[](-0.5 * t * s * s, 1.0 + t * t * (1.5 * t - 2.5), 1.0 + s * s * (1.5 * s - 2.5), -0.5 * s * t * t);
#else
    // sin(pi x) is the same at each tap but for its sign, so it cancels. GLSL's sin() is too coarse near 0.
    const float pi = 3.14159265;
    vec2 weights[TAPS];
    vec2 total = vec2(0.0);
    for (int i = 0; i < TAPS; ++i) {
        vec2 x = max(abs(t - float(i - 2)), 1e-9);
        vec2 angle = min(x, 3.0 - x) * (pi / 3.0);
        vec2 a2 = angle * angle;
        vec2 sine = angle * (1.0 - a2 / 6.0 * (1.0 - a2 / 20.0 * (1.0 - a2 / 42.0 * (1.0 - a2 / 72.0))));
        weights[i] = (i == 1 || i == 4 ? -sine : sine) / (x * x);
        total += weights[i];
    }
    for (int i = 0; i < TAPS; ++i) weights[i] /= total;
    return weights;
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 place = clamp(to_source * vec3(pixel, 1.0), -1e9, 1e9);
    vec2 before = floor(TAPS == 1 ? place + 0.5 : place);
    vec2 weights[TAPS] = weightsAt(place - before);
    ivec2 first = ivec2(before) - (TAPS - 1) / 2;
    Pixel sum = Pixel(0.0);
    for (int y = 0; y < TAPS; ++y) {
        Pixel row = Pixel(0.0);
        for (int x = 0; x < TAPS; ++x) row += weights[x].x * readSource(first, ivec2(x, y));
        sum += weights[y].y * row;
    }
    writeTarget(pixel, sum);
}
