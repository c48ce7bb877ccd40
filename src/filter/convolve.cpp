#include "filter/separable.hpp"
#include "support/text.hpp"

#include <glisk/filter/convolve.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace glisk {
namespace {

using filter::Ends;
using filter::Result;

/// Up to this side, a window is unrolled and its weights are uniforms.
constexpr int max_unrolled_side = 11;
constexpr std::size_t max_side = 255;
constexpr std::size_t max_separable_side = 4095;

void check_weights(std::string_view name, std::string_view option, std::span<const float> weights) {
    if (weights.empty()) detail::fail(Errc::invalid_value, name, ": ", option, " is empty; give at least one weight");
    for (std::size_t i = 0; i < weights.size(); ++i)
        if (!std::isfinite(weights[i])) filter::require_finite(name, detail::concat(option, '[', i, ']'), weights[i]);
}

void check_sides(std::string_view name, std::size_t width, std::size_t height, std::size_t limit) {
    if (std::max(width, height) > limit)
        detail::fail(Errc::limit_exceeded, name, ": the window is ", width, 'x', height, ", but a side may be ", limit,
                     " at most; gaussian_blur and box_blur take any size");
}

float total_of(std::span<const float> weights) { return float(std::accumulate(weights.begin(), weights.end(), 0.0)); }

/// Whether all have one sign, and are not all 0.
bool is_mean(std::span<const float> weights) {
    const auto [least, greatest] = std::ranges::minmax(weights);
    return (least >= 0) != (greatest <= 0);
}

std::vector<float> normalised(std::vector<float> weights) {
    const float total = total_of(weights);
    for (float& weight : weights) weight /= total;
    return weights;
}

/// `blurs`: the weights will be normalised, and the result makes up for that.
Result convolution_result(const Ends& ends, bool blurs, float total, float offset) {
    return {blurs ? Result::Kind::blurred : Result::Kind::signed_sum, total, offset, ends.source};
}

void convolve_window(const Ends& ends, glm::ivec2 window, std::span<const float> weights, const Result& result) {
    filter::KernelCall call{.file = "filter/convolve.comp", .arguments = {{"window_size", window}}};
    if (std::max(window.x, window.y) <= max_unrolled_side) {
        const Extent threads = use_strips(ends, call, window, tuned_strip(ends, window, 4));
        call.arguments.emplace_back("weights", weights);
        return run_kernel(ends, std::move(call), threads, result);
    }
    const auto buffer = Buffer<float>::scratch(ends.gpu(), weights.size());
    buffer.write(weights);
    call.arguments.emplace_back("weights", buffer);
    const Extent threads = use_strips(ends, call, {0, 0}, {.height = 8});
    run_kernel(ends, std::move(call), threads, result);
}

} // namespace

void convolve(const ImageView& source, const ImageView& target, const ConvolveOptions& options) {
    constexpr std::string_view name = "convolve";
    check_weights(name, "weights", options.weights);
    filter::require_finite(name, "offset", options.offset);
    const std::size_t count = options.weights.size();
    const auto side = std::size_t(std::lround(std::sqrt(double(count))));
    if (options.width == 0 && side * side != count)
        detail::fail(Errc::size_mismatch, name, ": ", count, " weights do not form a square; give their width");
    const std::size_t width = options.width == 0 ? side : std::size_t(options.width);
    if (options.width < 0 || count % width != 0)
        detail::fail(Errc::size_mismatch, name, ": ", count, " weights do not form rows of width ", options.width);
    check_sides(name, width, count / width, max_side);
    const Ends ends = filter::checked_ends(name, source, target, options);

    const Batch batch(ends.gpu());
    const float total = total_of(options.weights);
    const bool blurs = ends.coding.weigh_by != 0 && is_mean(options.weights) && total > 0;
    convolve_window(ends, {width, count / width}, blurs ? normalised(options.weights) : options.weights,
                    convolution_result(ends, blurs, total, options.offset));
}

void convolve_separable(const ImageView& source, const ImageView& target, const SeparableOptions& options) {
    constexpr std::string_view name = "convolve_separable";
    check_weights(name, "horizontal", options.horizontal);
    check_weights(name, "vertical", options.vertical);
    filter::require_finite(name, "offset", options.offset);
    check_sides(name, options.horizontal.size(), options.vertical.size(), max_separable_side);
    const Ends ends = filter::checked_ends(name, source, target, options);

    const Batch batch(ends.gpu());
    const float total = total_of(options.horizontal) * total_of(options.vertical);
    const bool blurs =
        ends.coding.weigh_by != 0 && is_mean(options.horizontal) && is_mean(options.vertical) && total > 0;
    const std::vector<float> horizontal = blurs ? normalised(options.horizontal) : options.horizontal;
    const std::vector<float> vertical = blurs ? normalised(options.vertical) : options.vertical;
    const Result result = convolution_result(ends, blurs, total, options.offset);
    if (std::max(horizontal.size(), vertical.size()) <= filter::max_fused_taps)
        return filter::convolve_fused(ends, horizontal, vertical, result);

    const filter::TwoPasses passes(ends, total_of(horizontal));
    convolve_window(passes.first, {1, horizontal.size()}, horizontal, {});
    convolve_window(passes.second, {1, vertical.size()}, vertical, result);
}

} // namespace glisk
