#pragma once

#include <glisk/image.hpp>

#include <glm/vec4.hpp>

// Filters read a 2D image of any format but the integer ones, and write one that a shader can store, or srgb8_alpha8.
// The two have one size, may differ in format, and may be the same image. Nothing is rounded on the way, and sRGB
// formats are filtered as linear light. No filter waits for the GPU.

namespace glisk {

/// What a filter finds beyond the edge of the row `abcd`.
enum class Border {
    clamp,    ///< `aa|abcd|dd`
    mirror,   ///< `ba|abcd|dc`
    wrap,     ///< `cd|abcd|ab`
    constant, ///< The options' `border_color`.
};

/// Which channel of the source is opacity. Each colour counts as much as its opacity, so a hidden one does not bleed.
enum class Alpha {
    straight,    ///< The fourth, if there is one.
    grey_alpha,  ///< The second of two.
    independent, ///< None: every channel is data. Also right for premultiplied colour.
};

/// `image` as the argument for a kernel that reads it through <glisk/border.glsl> or <glisk/tile.glsl>.
[[nodiscard]] SampledImage bordered(const ImageView& image, Border border = Border::clamp,
                                    glm::vec4 border_color = glm::vec4(0.f));

/// How many pixels a window reaches to each side: one number, or `{x, y}`.
struct Radius {
    constexpr Radius(int both) : x(both), y(both) {}
    constexpr Radius(int across, int down) : x(across), y(down) {}

    int x;
    int y;
};

} // namespace glisk
