// From a window's sum to the target's pixel. RESULT is a filter::Result::Kind, which describes each.
#include <filter/opacity.glsl>

uniform sampler2D original;
uniform float gain;
uniform float bias;

void writeResult(ivec2 pixel, Pixel sum) {
#if RESULT == 0
    writeTarget(pixel, sum);
#elif RESULT == 1
    writeTarget(pixel, gain * sum);
#elif RESULT == 2
    Pixel mean = unweigh(sum);
    writeTarget(pixel, withOpacity(gain * mean + bias, opacityOf(mean)));
#elif RESULT == 3
    Pixel center = Pixel(readPixel(original, pixel));
    writeTarget(pixel, withOpacity(overCenter(sum, gain, center) + bias, opacityOf(center)));
#else
    Pixel center = Pixel(readPixel(original, pixel));
    Pixel detail = center - unweigh(sum);
    writeTarget(pixel, withOpacity(center + gain * step(bias, abs(detail)) * detail, opacityOf(center)));
#endif
}
