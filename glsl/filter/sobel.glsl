// Sobel's two 3x3 sums along a strip. Include it after <glisk/strip.glsl>.

#define SOBEL_COLUMNS (STRIP_COLUMNS - 2)

struct Gradient {
    Pixel x;
    Pixel y;
};

// The last two rows of each column: differences in x, and sums in x for the difference in y.
Gradient older[SOBEL_COLUMNS];
Gradient old[SOBEL_COLUMNS];

void clearGradients() {
    for (int i = 0; i < SOBEL_COLUMNS; ++i) older[i] = old[i] = Gradient(Pixel(0.0), Pixel(0.0));
}

// Takes in stripRow, and returns the gradient one row above its element `column + 1`.
Gradient advanceGradient(int column) {
    Pixel left = stripRow[column];
    Pixel right = stripRow[column + 2];
    Gradient row = Gradient(right - left, left + right + 2.0 * stripRow[column + 1]);
    Gradient result = Gradient(older[column].x + row.x + 2.0 * old[column].x, row.y - older[column].y);
    older[column] = old[column];
    old[column] = row;
    return result;
}
