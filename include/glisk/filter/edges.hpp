#pragma once

#include <glisk/filter/common.hpp>

namespace glisk {

enum class Gradient {
    magnitude, ///< The Euclidean length.
    x,         ///< Positive where values grow with x.
    y,
};

struct SobelOptions {
    Gradient gradient = Gradient::magnitude;
    float scale = 1.f;  ///< At 1, a step from 0 to 1 gives 4.
    float offset = 0.f; ///< Added last, as an unsigned target needs for a signed result.
    Border border = Border::clamp;
    glm::vec4 border_color{0.f};
    Alpha alpha = Alpha::straight;
};

/// The 3x3 Sobel gradient of each channel. Opacity stays as it is.
void sobel(const ImageView& source, const ImageView& target, const SobelOptions& options = {});

struct CannyOptions {
    float low = 0.1f;   ///< An edge goes on while Sobel's magnitude is above this,
    float high = 0.3f;  ///< and must be above this somewhere.
    float sigma = 1.4f; ///< Of the blur that comes first; 0 for none.
    Border border = Border::clamp;
    glm::vec4 border_color{0.f};
    Alpha alpha = Alpha::straight;
};

/// Thin white edges on opaque black, followed to their ends however long they are.
void canny(const ImageView& source, const ImageView& target, const CannyOptions& options = {});

} // namespace glisk
