#pragma once

#include <glisk/filter/common.hpp>

// These pick one value of a window, in each channel. Colours are ranked as they look over black.

namespace glisk {

struct MedianOptions {
    int radius = 1; ///< 1 is 3x3, and 2 is 5x5.
    Border border = Border::clamp;
    glm::vec4 border_color{0.f};
    Alpha alpha = Alpha::straight;
};

void median(const ImageView& source, const ImageView& target, const MedianOptions& options = {});

struct MorphologyOptions {
    Radius radius = 1;
    Border border = Border::clamp;
    glm::vec4 border_color{0.f};
    Alpha alpha = Alpha::straight;
};

/// The least value of a rectangle.
void erode(const ImageView& source, const ImageView& target, const MorphologyOptions& options = {});
/// The greatest value of a rectangle.
void dilate(const ImageView& source, const ImageView& target, const MorphologyOptions& options = {});

} // namespace glisk
