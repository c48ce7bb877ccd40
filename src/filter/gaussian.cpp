#include "filter/separable.hpp"
#include "support/text.hpp"

#include <glisk/filter/blur.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace glisk {
namespace {

using filter::PixelCoding;

constexpr std::string_view filter_name = "gaussian_blur";

void blur_narrow(const SampledImage& source, const ImageView& target, const PixelCoding& coding, double sigma,
                 int radius) {
    std::array<float, filter::max_fused_radius + 1> storage{1.f};
    const std::span weights = std::span(storage).first(std::size_t(radius) + 1);
    double total = 1;
    for (std::size_t i = 1; i < weights.size(); ++i) {
        weights[i] = float(std::exp(-double(i * i) / (2 * sigma * sigma)));
        total += 2 * double(weights[i]);
    }
    for (float& weight : weights) weight = float(weight / total);
    filter::convolve_separable(source, target, coding, weights);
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

void blur_wide(const SampledImage& source, const ImageView& target, const PixelCoding& coding,
               const GaussianOptions& options) {
    const CoarseAxis x(target.width(), options.sigma, options.border);
    const CoarseAxis y(target.height(), options.sigma, options.border);
    const PixelCoding first = coding.to_intermediate();
    const PixelCoding middle = first.from_intermediate();
    const Context& gpu = target.context();
    const Image rows = Image::scratch(gpu, {.size = {target.width(), y.samples}, .format = first.format});
    const Image grid = Image::scratch(gpu, {.size = {x.samples, y.samples}, .format = first.format});

    glm::vec4 weighed_border = source.sampler.border;
    for (int channel = 0; channel < coding.weigh_by; ++channel)
        weighed_border[channel] *= weighed_border[coding.weigh_by];

    resample(source, rows, first, down({0, 1}, y));
    resample(bordered(rows, options.border, weighed_border), grid, middle, down({1, 0}, x));
    resample(bordered(grid), rows, middle, up({1, 0}, x));
    filter::write_target(rows, target, [&](const ImageView& output) {
        resample(bordered(rows), output, coding.from_intermediate(), up({0, 1}, y));
    });
}

} // namespace

void gaussian_blur(const ImageView& source, const ImageView& target, const GaussianOptions& options) {
    if (!std::isfinite(options.sigma) || options.sigma < 0)
        detail::fail(Errc::invalid_value, filter_name, ": sigma is ", options.sigma,
                     ", but must be a finite number of pixels, 0 or more");
    filter::check_images(filter_name, source, target);
    PixelCoding coding = filter::pixel_coding(filter_name, source.format(), target.format(), options.alpha);

    const Batch batch(source.context());
    const ImageView input = source.level(0);
    const ImageView output = target.level(0);
    if (options.sigma == 0) {
        if (input.format() == output.format() && !input.overlaps(output)) return copy(input, output);
        coding.weigh_by = coding.unweigh_by = 0;
    }
    const SampledImage pixels = bordered(input, options.border, options.border_color);
    const double radius = std::ceil(3 * double(options.sigma));
    if (radius > filter::max_fused_radius) return blur_wide(pixels, output, coding, options);
    blur_narrow(pixels, output, coding, options.sigma, int(radius));
}

} // namespace glisk
