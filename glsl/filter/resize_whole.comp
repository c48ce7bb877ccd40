// Shrinks by a whole FACTOR. Every pixel then has the same TAPS WEIGHTS, so they are constants, and each row of the
// source is read once for all the results that it reaches. A tile is two blocks high.
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=0 IS_FLOAT=0 INVOCATIONS=128 TEAM=2 COLUMNS_EACH=1 FACTOR=2 TAPS=4 WEIGHTS=0.125,0.375,0.375,0.125
#version 430
#include <filter/resize_tile.glsl>

const float weights[TAPS] = float[](WEIGHTS);
const int overlap = TAPS - FACTOR;             // Of the pixels under two neighbouring results.
const int span = blockSize * FACTOR + overlap; // The rows under a block.

Pixel sums[2 * blockSize];
ivec2 sourceSize;
ivec2 first; // This invocation's first pixel of the source.
float columnScale;

int firstUnder(int result) { return result * FACTOR - overlap / 2; }
bool liesInside(int pixel, int size) { return uint(pixel) < uint(size); }

// Pixels outside count as 0, and this makes the weights of the others add up to 1.
float scaleAt(int result, int size) {
    float total = 0.0;
    for (int i = 0; i < TAPS; ++i) total += liesInside(firstUnder(result) + i, size) ? weights[i] : 0.0;
    return 1.0 / total;
}

void addRow(int row, bool nearEdge) {
    Pixel value = readSource(first, ivec2(0, row));
    if (nearEdge && !(liesInside(first.x, sourceSize.x) && liesInside(first.y + row, sourceSize.y))) value = Pixel(0.0);
    for (int k = 0; k < sums.length(); ++k) {
        int tap = row - k * FACTOR;
        if (tap >= 0 && tap < TAPS) sums[k] = addWeighed(sums[k], weights[clamp(tap, 0, TAPS - 1)], value);
    }
}

Pixel resizeRow(int part, int row) {
    Pixel sum = Pixel(0.0);
    for (int i = 0; i < TAPS; ++i) sum = addWeighed(sum, weights[i], resized[row + columnInTile(0) * FACTOR + i]);
    return columnScale * sum;
}

void finishBlock(int index, bool nearEdge) {
    Pixel block[blockSize];
    for (int k = 0; k < blockSize; ++k) {
        int row = index * blockSize + k;
        block[k] = sums[row] * (nearEdge ? scaleAt(tileCorner().y + row, sourceSize.y) : 1.0);
    }
    writeBlock(index, block);
}

void shrinkTile(bool nearEdge) {
    columnScale = nearEdge ? scaleAt(tileCorner().x + columnInTile(0), sourceSize.x) : 1.0;
    for (int k = 0; k < sums.length(); ++k) sums[k] = Pixel(0.0);
#define UNROLL_COUNT TAPS + 3 * FACTOR
#define UNROLL_STEP(i) addRow(i, nearEdge)
#include <glisk/unroll.glsl>
    finishBlock(0, nearEdge);
#define UNROLL_COUNT 4 * FACTOR
#define UNROLL_STEP(i) addRow(span + i, nearEdge)
#include <glisk/unroll.glsl>
    finishBlock(1, nearEdge);
}

void main() {
    sourceSize = textureSize(source, 0);
    ivec2 corner = tileCorner() * FACTOR - overlap / 2;
    ivec2 end = corner + tile_size * FACTOR + overlap;
    first = corner + ivec2(gl_LocalInvocationID.x, 0);
    // Minding the edges takes a fifth longer, so the tiles that are clear of them have their own copy of the code.
    if (overlap > 0 && (any(lessThan(corner, ivec2(0))) || any(greaterThan(end, sourceSize)))) {
        shrinkTile(true);
    } else {
        shrinkTile(false);
    }
}
