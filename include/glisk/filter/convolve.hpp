#pragma once

#include <glisk/filter/common.hpp>

#include <vector>

// Weights lie over the image as they are written, row 0 first, with element `count / 2` of each axis on the pixel.
// They are neither flipped nor normalised. Weights that are all 0 or more blur opacity too; others leave it as it is.

namespace glisk {

struct ConvolveOptions {
    std::vector<float> weights{};
    int width = 0;      ///< Of a row of weights. 0: they form a square.
    float offset = 0.f; ///< Added to each colour, as an unsigned target needs for a signed result.
    Border border = Border::clamp;
    glm::vec4 border_color{0.f};
    Alpha alpha = Alpha::straight;
};

void convolve(const ImageView& source, const ImageView& target, const ConvolveOptions& options);

struct SeparableOptions {
    std::vector<float> horizontal{1.f};
    std::vector<float> vertical{1.f};
    float offset = 0.f;
    Border border = Border::clamp;
    glm::vec4 border_color{0.f};
    Alpha alpha = Alpha::straight;
};

/// As convolve() with the weights `horizontal[x] * vertical[y]`, in time that grows with their sum.
void convolve_separable(const ImageView& source, const ImageView& target, const SeparableOptions& options);

} // namespace glisk
