#pragma once

// The geometry, colour and measuring jobs that glisk_bench and cuda/npp_geometry.cu time, and the checks of their
// results.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace bench {

enum class ImageOp {
    copy,
    resize,
    warp,
    rotate,
    flip,
    turn,
    crop,
    pyramid,
    to_float,
    grey,
    to_linear,
    to_srgb,
    matrix,
    threshold,
    histogram,
    sums,
    statistics,
    psnr,
};

inline constexpr std::array image_op_names{"copy",
                                           "resize",
                                           "warp_affine",
                                           "rotate 30",
                                           "flip",
                                           "rotate 90",
                                           "crop",
                                           "mip_pyramid",
                                           "convert to float",
                                           "grey",
                                           "srgb_to_linear",
                                           "linear_to_srgb",
                                           "color_matrix",
                                           "threshold",
                                           "histogram",
                                           "summed_area_table",
                                           "statistics",
                                           "psnr"};

/// In the order of glisk::Interpolation.
enum class Method { nearest, bilinear, area, bicubic, lanczos };
inline constexpr std::array method_names{"nearest", "bilinear", "area", "bicubic", "lanczos"};

/// Samples are bytes, or floats from 0 to 1.
struct ImageJob {
    ImageOp op = ImageOp::copy;
    Method method = Method::bilinear;
    int percent = 100; ///< Of a resize.
    int width = 3840;
    int height = 2160;
    int channels = 4;
    bool is_float = false;
    bool has_video_curve = false; ///< Rec. 709's in place of sRGB's.

    static constexpr double degrees = 30;

    /// From the source's pixel numbers to the target's. A warp turns by about 10 degrees and zooms to fill the target.
    [[nodiscard]] std::array<std::array<double, 3>, 2> warp() const {
        const double angle = degrees * std::numbers::pi / 180;
        const double c = op == ImageOp::rotate ? std::cos(angle) : 1.4;
        const double s = op == ImageOp::rotate ? std::sin(angle) : 0.25;
        const double x = (width - 1) / 2.0;
        const double y = (height - 1) / 2.0;
        return {{{c, -s, x - c * x + s * y}, {s, c, y - s * x - c * y}}};
    }
    static constexpr float sepia[3][3] = {{0.39f, 0.47f, 0.13f}, {0.35f, 0.41f, 0.11f}, {0.27f, 0.33f, 0.09f}};
    static constexpr int crop_margin = 33;

    [[nodiscard]] std::string name(const std::string& implementation) const {
        std::string job = image_op_names.at(std::size_t(op));
        if (op == ImageOp::resize) job += " " + std::to_string(percent) + "%";
        if (interpolates()) job += std::string(" ") + method_names.at(std::size_t(method));
        return job + "/" + std::to_string(width) + "x" + std::to_string(height) + (channels == 1 ? " r" : " rgba") +
               (is_float ? "32f/" : "8/") + implementation;
    }

    [[nodiscard]] bool interpolates() const { return op >= ImageOp::resize && op <= ImageOp::rotate; }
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
            const std::optional<double> expected = expected_at<T>(x, y, channel);
            if (expected && !(std::abs(found - *expected) <= (interpolates() ? 9 : 1.5)))
                return "pixel " + std::to_string(x) + ", " + std::to_string(y) + " has " + std::to_string(found) +
                       ", not " + std::to_string(*expected);
        }
        return {};
    }

private:
    static double wave(double place, int phase) { return 64 + 58 * std::sin(place / 60 + phase); }

    [[nodiscard]] int target_side(int side) const {
        if (op == ImageOp::pyramid) return side / 2;
        return op == ImageOp::crop ? side - 2 * crop_margin : side * percent / 100;
    }

    /// Of a level from 0 to 255.
    [[nodiscard]] double through_curve(double level) const {
        const double slope = has_video_curve ? 4.5 : 12.92;
        const double knee = has_video_curve ? 0.018 : 0.0031308;
        const double lift = has_video_curve ? 0.099 : 0.055;
        const double power = has_video_curve ? 0.45 : 1 / 2.4;
        const double x = level / 255;
        if (op == ImageOp::to_srgb) return 255 * (x < knee ? slope * x : (1 + lift) * std::pow(x, power) - lift);
        return 255 * (x < slope * knee ? x / slope : std::pow((x + lift) / (1 + lift), 1 / power));
    }

    /// Nothing at or past the edge of a turned image.
    template <class T> [[nodiscard]] std::optional<double> expected_at(int x, int y, int channel) const {
        const std::vector<T>& samples = input<T>();
        const auto at = [&](int column, int row, int which) {
            return (is_float ? 255.0 : 1.0) * samples[(std::size_t(row) * width + column) * channels + which];
        };
        const auto smooth = [&](double u, double v) { return channel == 3 ? 255 : wave(u, channel) + wave(v, 5); };
        const auto mixed = [&](const float (&row)[3]) {
            return row[0] * at(x, y, 0) + row[1] * at(x, y, 1) + row[2] * at(x, y, 2);
        };
        double sum = 0;
        switch (op) {
        case ImageOp::resize:
            return smooth((x + 0.5) * width / target_width() - 0.5, (y + 0.5) * height / target_height() - 0.5);
        case ImageOp::warp:
        case ImageOp::rotate: {
            const auto [top, bottom] = warp();
            const double u = (x - top[2]) / (top[0] * top[0] + top[1] * top[1]);
            const double v = (y - bottom[2]) / (top[0] * top[0] + top[1] * top[1]);
            const double column = top[0] * u + bottom[0] * v;
            const double row = top[1] * u + bottom[1] * v;
            if (std::min({column, row, width - 1 - column, height - 1 - row}) < 3) return std::nullopt;
            return smooth(column, row);
        }
        case ImageOp::flip: return at(width - 1 - x, y, channel);
        case ImageOp::turn: return at(y, height - 1 - x, channel);
        case ImageOp::crop: return at(x + crop_margin, y + crop_margin, channel);
        case ImageOp::grey: return mixed({0.299f, 0.587f, 0.114f});
        case ImageOp::to_linear:
        case ImageOp::to_srgb: return through_curve(at(x, y, channel));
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
        double least = 255, greatest = 0, mean = 0;
        for (int level = 0; level < 256; ++level) {
            if (counts[level] == 0) continue;
            least = std::min<double>(least, level);
            greatest = level;
            mean += level * counts[level] / pixels;
        }
        std::vector<double> expected = counts;
        if (op == ImageOp::statistics) expected = {least, greatest, mean};
        if (op == ImageOp::psnr) {
            double squares = 0;
            for (const T sample : samples) squares += double(sample) * sample;
            expected = {10 * std::log10(255.0 * 255 * double(samples.size()) / squares)};
        }
        for (std::size_t i = 0; i < expected.size(); ++i)
            if (!(std::abs(result.at(i) - expected[i]) < 0.01))
                return "figure " + std::to_string(i) + " is " + std::to_string(result[i]) + ", not " +
                       std::to_string(expected[i]);
        return {};
    }
};

inline std::vector<ImageJob> image_jobs() {
    using enum ImageOp;
    using enum Method;
    std::vector<ImageJob> jobs{{copy}};
    for (const Method method : {nearest, bilinear, area, bicubic, lanczos}) jobs.push_back({resize, method, 50});
    for (const Method method : {nearest, bilinear, area, bicubic, lanczos}) jobs.push_back({resize, method, 65});
    for (const Method method : {nearest, bilinear, bicubic, lanczos}) jobs.push_back({resize, method, 150});
    for (const Method method : {nearest, bilinear, bicubic}) jobs.push_back({warp, method});
    jobs.push_back({rotate, bicubic});
    for (int op = int(flip); op <= int(psnr); ++op)
        if (ImageOp(op) != sums) jobs.push_back({ImageOp(op)});

    const auto add_with = [&](const std::vector<ImageJob>& more, auto change) {
        for (const ImageJob& job : more) change(jobs.emplace_back(job));
    };
    const std::vector<ImageJob> some{{copy}, {resize, bilinear, 50}, {resize, lanczos, 50}, {warp}, {statistics}};
    add_with(some, [](ImageJob& job) { job.is_float = true; });
    add_with(some, [](ImageJob& job) { job.channels = 1; });
    add_with({{threshold}, {histogram}, {sums}, {psnr}}, [](ImageJob& job) { job.channels = 1; });
    for (const int side : {512, 8192}) {
        add_with(some, [=](ImageJob& job) { job.width = job.height = side; });
        add_with({{histogram}}, [=](ImageJob& job) { job.width = job.height = side; });
    }
    return jobs;
}

} // namespace bench
