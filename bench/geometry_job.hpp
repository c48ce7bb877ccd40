#pragma once

// The geometry, colour and measuring jobs that glisk_bench and cuda/npp_geometry.cu time, and the checks of their
// results.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace bench {

enum class ImageOp {
    copy,
    nearest,
    bilinear,
    area,
    bicubic,
    lanczos,
    enlarge,
    warp,
    warp_bicubic,
    flip,
    turn,
    crop,
    pyramid,
    to_float,
    grey,
    matrix,
    threshold,
    histogram,
    sums,
    statistics,
    psnr,
};

inline constexpr std::array image_op_names{"copy",
                                           "halve nearest",
                                           "halve bilinear",
                                           "halve area",
                                           "halve bicubic",
                                           "halve lanczos",
                                           "enlarge bicubic",
                                           "warp_affine bilinear",
                                           "warp_affine bicubic",
                                           "flip",
                                           "rotate 90",
                                           "crop",
                                           "mip_pyramid",
                                           "convert to float",
                                           "grey",
                                           "color_matrix",
                                           "threshold",
                                           "histogram",
                                           "summed_area_table",
                                           "statistics",
                                           "psnr"};

/// Samples are bytes, or floats from 0 to 1.
struct ImageJob {
    ImageOp op = ImageOp::copy;
    int width = 0;
    int height = 0;
    int channels = 4;
    bool is_float = false;

    /// A turn of about 10 degrees and a zoom, from the source's pixel numbers to the target's. It fills the target.
    [[nodiscard]] std::array<std::array<double, 3>, 2> warp() const {
        constexpr double c = 1.4;
        constexpr double s = 0.25;
        return {{{c, -s, (width - c * width + s * height) / 2}, {s, c, (height - s * width - c * height) / 2}}};
    }
    static constexpr float sepia[3][3] = {{0.39f, 0.47f, 0.13f}, {0.35f, 0.41f, 0.11f}, {0.27f, 0.33f, 0.09f}};
    static constexpr int crop_margin = 33;

    [[nodiscard]] std::string name(const std::string& implementation) const {
        return std::string(image_op_names.at(std::size_t(op))) + "/" + std::to_string(width) + "x" +
               std::to_string(height) + (channels == 1 ? " r" : " rgba") + (is_float ? "32f/" : "8/") + implementation;
    }

    [[nodiscard]] bool halves() const { return op >= ImageOp::nearest && op <= ImageOp::lanczos; }
    [[nodiscard]] int target_width() const { return op == ImageOp::turn ? height : target_side(width); }
    [[nodiscard]] int target_height() const { return op == ImageOp::turn ? width : target_side(height); }
    [[nodiscard]] int target_channels() const { return op == ImageOp::grey ? 1 : channels; }

    /// Slow waves under faint noise, so that every kind of interpolation has about one answer. It is opaque.
    /// PSNR compares it with black.
    template <class T> [[nodiscard]] const std::vector<T>& input() const {
        static std::vector<T> samples;
        static std::array<int, 3> made_for{};
        if (std::exchange(made_for, {width, height, channels}) == std::array{width, height, channels}) return samples;
        samples.resize(std::size_t(width) * height * channels);
        std::vector<float> across(std::size_t(width) * channels);
        for (int x = 0; x < width; ++x)
            for (int channel = 0; channel < channels; ++channel)
                across[x * channels + channel] = float(wave(x, channel));
        std::minstd_rand random;
        for (std::size_t y = 0, at = 0; y < std::size_t(height); ++y) {
            const auto down = float(wave(double(y), 5));
            for (std::size_t i = 0; i < across.size(); ++i) {
                const int level = channels == 4 && i % 4 == 3 ? 255 : int(across[i] + down) + int(random() % 8) - 3;
                samples[at++] = T(is_float ? float(level) / 255 : float(level));
            }
        }
        return samples;
    }

    /// `result` holds the target's samples; or the first channel's 256 counts, or its least, greatest and mean; or
    /// decibels.
    template <class T, class R> [[nodiscard]] std::string check(const std::vector<R>& result) const {
        if (op == ImageOp::histogram || op == ImageOp::statistics || op == ImageOp::psnr)
            return check_totals<T>(result);
        const double white = std::is_floating_point_v<R> ? 255 : 1;
        const int steps = op == ImageOp::sums ? 2 : 47;
        for (int i = 0; i < (steps + 1) * (steps + 1) * target_channels(); ++i) {
            const int channel = i % target_channels();
            const int x = i / target_channels() % (steps + 1) * (target_width() - 1) / steps;
            const int y = i / target_channels() / (steps + 1) * (target_height() - 1) / steps;
            const double found = white * result.at((std::size_t(y) * target_width() + x) * target_channels() + channel);
            const bool interpolates = op >= ImageOp::nearest && op <= ImageOp::warp_bicubic;
            if (!(std::abs(found - expected_at<T>(x, y, channel)) <= (interpolates ? 9 : 1)))
                return "pixel " + std::to_string(x) + ", " + std::to_string(y) + " has " + std::to_string(found) +
                       ", not " + std::to_string(expected_at<T>(x, y, channel));
        }
        return {};
    }

private:
    static double wave(double place, int phase) { return 64 + 58 * std::sin(place / 60 + phase); }

    [[nodiscard]] int target_side(int side) const {
        if (halves() || op == ImageOp::pyramid) return side / 2;
        return op == ImageOp::enlarge ? side * 3 / 2 : op == ImageOp::crop ? side - 2 * crop_margin : side;
    }

    template <class T> [[nodiscard]] double expected_at(int x, int y, int channel) const {
        const std::vector<T>& samples = input<T>();
        const auto at = [&](int column, int row, int which) {
            return (is_float ? 255.0 : 1.0) * samples[(std::size_t(row) * width + column) * channels + which];
        };
        const auto smooth = [&](double u, double v) { return channel == 3 ? 255 : wave(u, channel) + wave(v, 5); };
        const auto mixed = [&](const float(&row)[3]) {
            return row[0] * at(x, y, 0) + row[1] * at(x, y, 1) + row[2] * at(x, y, 2);
        };
        if (halves()) return smooth(2 * x + 0.5, 2 * y + 0.5);
        double sum = 0;
        switch (op) {
        case ImageOp::enlarge: return smooth(x / 1.5, y / 1.5);
        case ImageOp::warp:
        case ImageOp::warp_bicubic: {
            const auto [top, bottom] = warp();
            const double u = (x - top[2]) / (top[0] * top[0] + top[1] * top[1]);
            const double v = (y - bottom[2]) / (top[0] * top[0] + top[1] * top[1]);
            return smooth(top[0] * u + bottom[0] * v, top[1] * u + bottom[1] * v);
        }
        case ImageOp::flip: return at(width - 1 - x, y, channel);
        case ImageOp::turn: return at(y, height - 1 - x, channel);
        case ImageOp::crop: return at(x + crop_margin, y + crop_margin, channel);
        case ImageOp::grey: return mixed({0.299f, 0.587f, 0.114f});
        case ImageOp::matrix: return channel == 3 ? 255 : mixed(sepia[channel]);
        case ImageOp::threshold: return at(x, y, channel) > 127.5 ? 255 : 0;
        case ImageOp::pyramid:
            for (int i = 0; i < 4; ++i) sum += at(2 * x + i % 2, 2 * y + i / 2, channel) / 4;
            return sum;
        case ImageOp::sums:
            for (int row = 0; row <= y; ++row)
                for (int column = 0; column <= x; ++column) sum += at(column, row, channel);
            return sum;
        default: return at(x, y, channel);
        }
    }

    template <class T, class R> [[nodiscard]] std::string check_totals(const std::vector<R>& result) const {
        const std::vector<T>& samples = input<T>();
        const double pixels = double(width) * height;
        // Of the first channel alone, to keep the check of a large image short.
        std::vector<double> counts(256);
        for (std::size_t i = 0; i < samples.size(); i += channels)
            ++counts[std::size_t(is_float ? samples[i] * 255 + 0.5 : samples[i])];
        double least = 255, greatest = 0, mean = 0, squares = 0;
        for (int level = 0; level < 256; ++level) {
            if (counts[level] == 0) continue;
            least = std::min<double>(least, level);
            greatest = level;
            mean += level * counts[level] / pixels;
            squares += level * level * counts[level] / pixels;
        }
        std::vector<double> expected = counts;
        if (op == ImageOp::statistics) expected = {least, greatest, mean};
        if (op == ImageOp::psnr) expected = {10 * std::log10(255 * 255 / squares)};
        for (std::size_t i = 0; i < expected.size(); ++i)
            if (!(std::abs(result.at(i) - expected[i]) < 0.01))
                return "figure " + std::to_string(i) + " is " + std::to_string(result[i]) + ", not " +
                       std::to_string(expected[i]);
        return {};
    }
};

inline std::vector<ImageJob> image_jobs() {
    using enum ImageOp;
    std::vector<ImageJob> jobs;
    for (std::size_t op = 0; op < image_op_names.size(); ++op)
        if (ImageOp(op) != sums && ImageOp(op) != psnr) jobs.push_back({ImageOp(op), 3840, 2160});
    for (const ImageOp op : {copy, bilinear, lanczos, warp, threshold, histogram, sums, statistics, psnr})
        jobs.push_back({op, 3840, 2160, 1});
    for (const ImageOp op : {copy, bilinear, lanczos, warp, statistics}) jobs.push_back({op, 3840, 2160, 4, true});
    for (const int side : {512, 8192})
        for (const ImageOp op : {copy, lanczos, warp, histogram, statistics}) jobs.push_back({op, side, side});
    return jobs;
}

} // namespace bench
