#pragma once

// Plain double-precision filters to compare with.

#include <glisk/filter.hpp>

#include <vector>

namespace test {

/// Pixels as a shader reads them: linear, with 0, 0 and 1 for missing channels.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<glm::dvec4> pixels;

    /// Anywhere, in or around the picture.
    [[nodiscard]] glm::dvec4 at(int x, int y, glisk::Border border, glm::dvec4 border_color) const;
};

double to_linear(double value);
double to_srgb(double light);

Picture read_picture(const glisk::ImageView& image);

/// Random blocks and single pixels, so that edges survive a wide blur. The fourth channel is at least `least_alpha`.
glisk::Image random_image(const glisk::Context& gpu, glisk::Extent size, glisk::Format format,
                          float least_alpha = 0.2f);

/// With taps out to `ceil(reach * sigma)`.
Picture gaussian_reference(Picture picture, const glisk::GaussianOptions& options, double reach = 3);

/// The largest difference in the channels that `image` has, and in its own encoding. Infinite if any is NaN.
double largest_error(const glisk::ImageView& image, const Picture& expected);

} // namespace test
