#include "filter/separable.hpp"

#include <glisk/filter/blur.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glisk {
namespace {

using filter::Ends;
using filter::PixelCoding;

bool is_narrow(double sigma) { return std::ceil(3 * sigma) <= filter::max_fused_radius; }

void blur_narrow(const Ends& ends, double sigma, const filter::Result& result = {}) {
    const auto radius = std::size_t(std::ceil(3 * sigma));
    std::vector<float> weights(2 * radius + 1, 1.f);
    double total = 1;
    for (std::size_t i = 1; i <= radius; ++i) {
        weights[radius - i] = weights[radius + i] = float(std::exp(-double(i * i) / (2 * sigma * sigma)));
        total += 2 * double(weights[radius + i]);
    }
    for (float& weight : weights) weight = float(weight / total);
    filter::convolve_fused(ends, weights, weights, result);
}

/// One axis of a wide blur. Two Gaussians of sigma / sqrt(2) in a row make one of sigma, and between them a sample
/// every sigma / 1.5 pixels is enough: the aliasing is exp(-(pi * 1.5)^2 / 2), or 2e-5. So a pixel takes about twelve
/// taps on the way down to those samples and twelve on the way back, whatever sigma is.
struct CoarseAxis {
    /// How far each of the two reaches, in its own sigmas.
    static constexpr double reach = 4.5;
    /// Samples beyond each edge: as far as the way back can reach.
    static constexpr int margin = 7;

    CoarseAxis(int pixels, double sigma, Border border) {
        // A wider blur than this gives the same result: the mean if the image repeats, else what lies beyond it.
        const bool repeats = border == Border::mirror || border == Border::wrap;
        sigma = std::min(sigma, (repeats ? 1.5 : 1e5) * pixels + 4);
        half_sigma = sigma / std::numbers::sqrt2;
        // Few spacings mean few sizes of scratch image while sigma changes.
        spacing = std::exp2(std::floor(2 * std::log2(sigma / 1.5)) / 2);
        samples = int(std::ceil((pixels - 1) / spacing)) + 1 + 2 * margin;
    }

    double half_sigma = 0;
    double spacing = 0;
    int samples = 0;
};

/// The uniforms of gaussian_resample.comp.
struct Resampling {
    glm::ivec2 axis;
    double first_center = 0;
    double spacing = 0;
    double sigma = 0;
};

Resampling down(glm::ivec2 axis, const CoarseAxis& coarse) {
    return {axis, -CoarseAxis::margin * coarse.spacing, coarse.spacing, coarse.half_sigma};
}

Resampling up(glm::ivec2 axis, const CoarseAxis& coarse) {
    return {axis, CoarseAxis::margin, 1 / coarse.spacing, coarse.half_sigma / coarse.spacing};
}

void resample(const SampledImage& source, const ImageView& target, const PixelCoding& coding, const Resampling& how) {
    const bool flat_border = source.sampler.wrap == Wrap::clamp || source.sampler.wrap == Wrap::border;
    filter::pass_program(target.context(), "filter/gaussian_resample.comp", coding)
        ->dispatch(target.size(), {{"source", source},
                                   {"target", target},
                                   {"axis", how.axis},
                                   {"first_center", float(how.first_center)},
                                   {"spacing", float(how.spacing)},
                                   {"sigma", float(how.sigma)},
                                   {"reach", float(CoarseAxis::reach * how.sigma)},
                                   {"flat_border", flat_border}});
}

void blur_wide(const Ends& ends, double sigma, Border border) {
    const ImageView& target = ends.target;
    const CoarseAxis x(target.width(), sigma, border);
    const CoarseAxis y(target.height(), sigma, border);
    const PixelCoding first = ends.coding.to_intermediate();
    const PixelCoding middle = first.from_intermediate();
    const Image rows = scratch_floats(ends, {target.width(), y.samples});
    const Image grid = scratch_floats(ends, {x.samples, y.samples});

    resample(ends.source, rows, first, down({0, 1}, y));
    resample(with_border_of(ends, rows), grid, middle, down({1, 0}, x));
    resample(bordered(grid), rows, middle, up({1, 0}, x));
    filter::write_target(rows, target, [&](const ImageView& output) {
        resample(bordered(rows), output, ends.coding.from_intermediate(), up({0, 1}, y));
    });
}

} // namespace

void gaussian_blur(const ImageView& source, const ImageView& target, const GaussianOptions& options) {
    constexpr std::string_view name = "gaussian_blur";
    filter::require_non_negative(name, "sigma", options.sigma);
    Ends ends = filter::checked_ends(name, source, target, options);

    const Batch batch(ends.gpu());
    if (options.sigma == 0) {
        const ImageView& input = ends.source.image;
        if (input.format() == target.format() && !input.overlaps(ends.target)) return copy(input, ends.target);
        ends.coding.weigh_by = ends.coding.unweigh_by = 0;
    }
    if (is_narrow(options.sigma)) return blur_narrow(ends, options.sigma);
    blur_wide(ends, options.sigma, options.border);
}

void unsharp_mask(const ImageView& source, const ImageView& target, const UnsharpOptions& options) {
    constexpr std::string_view name = "unsharp_mask";
    filter::require_non_negative(name, "sigma", options.sigma);
    filter::require_finite(name, "amount", options.amount);
    filter::require_non_negative(name, "threshold", options.threshold);
    const Ends ends = filter::checked_ends(name, source, target, options);

    const Batch batch(ends.gpu());
    const filter::Result result{filter::Result::Kind::sharpened, options.amount, options.threshold, ends.source};
    if (is_narrow(options.sigma)) return blur_narrow(ends, options.sigma, result);
    const Image blurred = scratch_floats(ends, target.size());
    blur_wide({ends.source, blurred, ends.coding.to_intermediate()}, options.sigma, options.border);
    blur_narrow({bordered(blurred), ends.target, ends.coding.from_intermediate()}, 0, result);
}

} // namespace glisk
