#pragma once

#include <glisk/filter/common.hpp>

// Sums and counts over an image. Every pixel counts, a transparent one too.

namespace glisk {

enum class Channel {
    red,
    green,
    blue,
    alpha,
    grey, ///< Rec. 601 of three or four channels, else the first.
    each, ///< One histogram for each channel of the source, one after another.
};

struct ImageHistogramOptions {
    Channel channel = Channel::grey;
    float lower = 0.f;
    float upper = 1.f; ///< Belongs to the last bin, so 256 bins count the 256 values of a byte.
};

/// Overwrites `bins`, at most 4096, with counts of even ranges. NaN and values outside them are left out. An sRGB
/// format is counted by its stored values. Does not wait.
void histogram(const ImageView& source, const View<std::uint32_t>& bins, const ImageHistogramOptions& options = {});

/// Each pixel of the target becomes the sum of the source from its first pixel to that one, both included.
/// The target has 32-bit channels: floats, or unsigned integers for the exact stored values of a normalised source.
/// Those wrap, which leaves the sum of any rectangle right if it is less than 2^32. Does not wait.
void summed_area_table(const ImageView& source, const ImageView& target);

/// Of each channel, as a shader reads it. NaN is never the least or the greatest, but makes the mean NaN.
struct ImageStatistics {
    glm::vec4 least;
    glm::vec4 greatest;
    glm::vec4 mean;
};

/// Waits for the GPU.
[[nodiscard]] ImageStatistics statistics(const ImageView& source);
/// `result` holds one element. Does not wait.
void statistics_into(const ImageView& source, const View<ImageStatistics>& result);

struct PsnrOptions {
    double peak = 1;
};

/// The peak signal-to-noise ratio of the stored values in decibels, infinite for equal images. It covers the channels
/// that both have, but opacity only if they differ in it, so RGB and opaque RGBA score the same. Waits for the GPU.
[[nodiscard]] double psnr(const ImageView& a, const ImageView& b, const PsnrOptions& options = {});

} // namespace glisk
