// Resamples one axis through a Gaussian of any width. All lengths are in pixels of the source.
// validate: CHANNELS=4 FORMAT=rgba32f WEIGH_BY=3 UNWEIGH_BY=0 ENCODE_SRGB=0
// validate: CHANNELS=1 FORMAT=r8 WEIGH_BY=0 UNWEIGH_BY=0 ENCODE_SRGB=0
#version 430
#include <filter/pixels.glsl>

layout(local_size_x = 16, local_size_y = 8) in;

uniform ivec2 axis;         // (1, 0) or (0, 1)
uniform float first_center; // Where the target's first pixel lies.
uniform float spacing;      // Of the target's pixels.
uniform float sigma;
uniform float reach;
uniform bool flat_border; // Whether each pixel beyond an edge equals the first one there.

// The sum of a Gaussian's taps from the one at `nearest` outwards. The taps are steps, which are wider than the curve
// by a variance of 1/12; erfc is Abramowitz and Stegun's 7.1.26.
float tailWeight(float nearest) {
    float x = (nearest - 0.5) * inversesqrt(2.0 * (sigma * sigma - 1.0 / 12.0));
    float t = 1.0 / (1.0 + 0.3275911 * abs(x));
    float series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
    float erfc = series * exp(-x * x);
    const float rootHalfPi = 1.253314137;
    return rootHalfPi * sigma * (x < 0.0 ? 2.0 - erfc : erfc);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 line = pixel * axis.yx;
    float center = first_center + spacing * dot(vec2(pixel), vec2(axis));
    float first = ceil(center - reach);
    float last = floor(center + reach);
    Pixel sum = Pixel(0.0);
    float total = 0.0;

    // All that lies beyond a flat border is one tap, so the work is bounded by the image and not by sigma.
    float size = dot(vec2(textureSize(source, 0)), vec2(axis));
    if (flat_border && (first < 0.0 || last >= size)) {
        float before = tailWeight(center + 1.0);
        float after = tailWeight(size - center);
        if (first < 0.0) {
            sum += before * readSource(line, -axis);
            total += before;
        }
        if (last >= size) {
            sum += after * readSource(line, int(size) * axis);
            total += after;
        }
        first = clamp(first, 0.0, size);
        last = clamp(last, -1.0, size - 1.0);
    }

    // Four taps at a time keep the longest line under llvmpipe's cap on loops.
    float falloff = -0.5 / (sigma * sigma);
    for (int i = int(first); i <= int(last); i += 4) {
        vec4 places = vec4(i) + vec4(0.0, 1.0, 2.0, 3.0);
        vec4 weight = exp(falloff * (places - center) * (places - center)) * vec4(lessThanEqual(places, vec4(last)));
        ivec2 start = line + i * axis;
        sum += weight.x * readSource(start, ivec2(0)) + weight.y * readSource(start, axis) +
               weight.z * readSource(start, 2 * axis) + weight.w * readSource(start, 3 * axis);
        total += dot(weight, vec4(1.0));
    }
    writeTarget(pixel, sum / total);
}
