#pragma once

#include <glisk/filter/common.hpp>

namespace glisk {

struct GaussianOptions {
    float sigma = 1.f; ///< In pixels. 0 copies; a negative or non-finite value is an error.
    Border border = Border::clamp;
    glm::vec4 border_color{0.f}; ///< As a shader would read it from the source.
    Alpha alpha = Alpha::straight;
};

/// Blurs with a Gaussian that reaches at least `3 * sigma` pixels to each side. Past a sigma of 5.3, a wider one takes
/// no longer.
void gaussian_blur(const ImageView& source, const ImageView& target, const GaussianOptions& options = {});

struct BoxOptions {
    Radius radius = 1;
    Border border = Border::clamp;
    glm::vec4 border_color{0.f};
    Alpha alpha = Alpha::straight;
};

/// The mean of a rectangle. The work for a pixel is bounded, whatever the radius.
void box_blur(const ImageView& source, const ImageView& target, const BoxOptions& options = {});

struct UnsharpOptions {
    float sigma = 1.f;
    float amount = 1.f;
    float threshold = 0.f; ///< A channel that is closer than this to its blur stays as it is.
    Border border = Border::clamp;
    glm::vec4 border_color{0.f};
    Alpha alpha = Alpha::straight;
};

/// Sharpens: adds `amount` times each pixel's difference from its Gaussian blur. Opacity stays as it is.
void unsharp_mask(const ImageView& source, const ImageView& target, const UnsharpOptions& options = {});

struct BilateralOptions {
    float sigma = 2.f;        ///< In pixels. The window is a disc of radius `ceil(2 * sigma)`.
    float color_sigma = 0.1f; ///< Of the Euclidean distance between two colours, as a shader reads them.
    Border border = Border::clamp;
    glm::vec4 border_color{0.f};
    Alpha alpha = Alpha::straight;
};

/// Blurs, but not across edges: a neighbour counts less the more its colour differs. Opacity stays as it is.
void bilateral(const ImageView& source, const ImageView& target, const BilateralOptions& options = {});

} // namespace glisk
