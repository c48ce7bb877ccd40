#pragma once

// The blur that glisk_bench and cuda/npp.cu time, and the check of its result.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace bench {

/// A Gaussian over RGBA8 pixels with a clamped border.
struct BlurJob {
    int width = 0;
    int height = 0;
    int sigma = 0;

    [[nodiscard]] int radius() const { return 3 * sigma; }

    [[nodiscard]] std::string name(const std::string& implementation) const {
        return "gaussian_blur/" + std::to_string(width) + "x" + std::to_string(height) + " rgba8 sigma " +
               std::to_string(sigma) + "/" + implementation;
    }

    [[nodiscard]] std::vector<float> taps() const {
        std::vector<float> weights;
        double total = 0;
        for (int i = -radius(); i <= radius(); ++i)
            total += weights.emplace_back(float(std::exp(-0.5 * i * i / (sigma * sigma))));
        for (float& weight : weights) weight = float(weight / total);
        return weights;
    }

    /// Noise over a chequer, so that a wide blur leaves something to check. It is opaque, as the peers ignore alpha.
    [[nodiscard]] std::vector<std::uint8_t> input() const {
        std::vector<std::uint8_t> bytes(offset(0, height), 255);
        std::minstd_rand random;
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x)
                for (int channel = 0; channel < 3; ++channel)
                    bytes[offset(x, y) + channel] =
                        std::uint8_t(random() % 128 + (x / 50 + y / 70 + channel) % 2 * 128);
        return bytes;
    }

    /// Compares a grid of pixels, edges and corners among them, with sums in double precision.
    [[nodiscard]] std::string check(const std::vector<std::uint8_t>& source, const std::vector<std::uint8_t>& result,
                                    double tolerance = 1) const {
        constexpr int steps = 47;
        const std::vector<float> weights = taps();
        for (int row = 0; row <= steps; ++row) {
            for (int column = 0; column <= steps; ++column) {
                const int x = column * (width - 1) / steps;
                const int y = row * (height - 1) / steps;
                for (int channel = 0; channel < 4; ++channel) {
                    const double expected = blurred_at(source, weights, x, y, channel);
                    const int found = result.at(offset(x, y) + channel);
                    if (std::abs(found - expected) > tolerance)
                        return "pixel " + std::to_string(x) + ", " + std::to_string(y) + " has " +
                               std::to_string(found) + ", not " + std::to_string(expected);
                }
            }
        }
        return {};
    }

private:
    [[nodiscard]] std::size_t offset(int x, int y) const { return 4 * (std::size_t(y) * width + x); }

    [[nodiscard]] double blurred_at(const std::vector<std::uint8_t>& source, const std::vector<float>& weights, int x,
                                    int y, int channel) const {
        double sum = 0;
        for (int j = -radius(); j <= radius(); ++j) {
            for (int i = -radius(); i <= radius(); ++i) {
                const std::size_t at = offset(std::clamp(x + i, 0, width - 1), std::clamp(y + j, 0, height - 1));
                sum += double(weights[i + radius()]) * weights[j + radius()] * source[at + channel];
            }
        }
        return sum;
    }
};

inline constexpr BlurJob blur_jobs[] = {{3840, 2160, 1}, {3840, 2160, 3}, {3840, 2160, 10}, {512, 512, 3}};

} // namespace bench
