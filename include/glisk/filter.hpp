#pragma once

#include <glisk/image.hpp>

#include <glm/vec4.hpp>

// Filters take 2D images of any format but the integer ones. The source and the target have one size, may differ in
// format, and may be the same image. Nothing is rounded to 8 bits on the way, and sRGB formats are filtered as linear
// light. No filter waits for the GPU.

namespace glisk {

/// What a filter finds beyond the edge of the row `abcd`.
enum class Border {
    clamp,    ///< `aa|abcd|dd`
    mirror,   ///< `ba|abcd|dc`
    wrap,     ///< `cd|abcd|ab`
    constant, ///< The options' `border_color`.
};

/// What the fourth channel of the source means.
enum class Alpha {
    straight,    ///< Opacity. Each colour counts as much as its alpha, so a transparent one does not bleed.
    independent, ///< Data like the other three. Also right for premultiplied colour.
};

struct GaussianOptions {
    float sigma = 1.f; ///< In pixels. 0 copies; a negative or non-finite value is an error.
    Border border = Border::clamp;
    glm::vec4 border_color{0.f}; ///< As a shader would read it from the source.
    Alpha alpha = Alpha::straight;
};

/// Blurs with a Gaussian that reaches `ceil(3 * sigma)` pixels to each side.
void gaussian_blur(const ImageView& source, const ImageView& target, const GaussianOptions& options = {});

} // namespace glisk
