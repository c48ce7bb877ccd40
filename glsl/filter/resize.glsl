// What the resize kernels share. Results come in blocks of four along an axis, so that one read serves all four.
// A table has, for each block, its first source pixel, then a vec4 of weights for each of `span` pixels from there.
//   IS_FLOAT   1 if the source may hold infinities
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=0 IS_FLOAT=1
#include <filter/pixels.glsl>

const int blockSize = 4;

// An infinity stays out of the results that it has no weight in.
Pixel addWeighed(Pixel sum, float weight, Pixel value) {
#if IS_FLOAT
    return weight == 0.0 ? sum : sum + weight * value;
#else
    return sum + weight * value;
#endif
}

void clearBlock(out Pixel block[blockSize]) {
    for (int k = 0; k < blockSize; ++k) block[k] = Pixel(0.0);
}

void addToBlock(inout Pixel block[blockSize], vec4 weights, Pixel value) {
    for (int k = 0; k < blockSize; ++k) block[k] = addWeighed(block[k], weights[k], value);
}
