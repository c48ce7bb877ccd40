#include "filter/window_reference.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

namespace test {
namespace {

using glm::dvec4;

/// A picture with a filter's border and its channel of opacity.
struct Surroundings {
    template <class Options>
    Surroundings(const Picture& of, const Options& options)
        : picture(&of), border(options.border), color(options.border_color),
          opacity(options.alpha == glisk::Alpha::straight     ? 3
                  : options.alpha == glisk::Alpha::grey_alpha ? 1
                                                              : 0) {}

    [[nodiscard]] dvec4 at(int x, int y) const { return picture->at(x, y, border, color); }
    [[nodiscard]] double weight(dvec4 pixel) const { return opacity == 0 ? 1 : pixel[opacity]; }

    [[nodiscard]] dvec4 with_opacity(dvec4 pixel, double value) const {
        if (opacity != 0) pixel[opacity] = value;
        return pixel;
    }

    [[nodiscard]] dvec4 weighed(dvec4 pixel) const { return with_opacity(pixel * weight(pixel), weight(pixel)); }
    [[nodiscard]] dvec4 unweighed(dvec4 pixel) const { return with_opacity(pixel / weight(pixel), weight(pixel)); }

    [[nodiscard]] Picture map(const std::function<dvec4(int, int)>& pixel_at) const {
        Picture result{picture->width, picture->height, {}};
        for (int y = 0; y < result.height; ++y)
            for (int x = 0; x < result.width; ++x) result.pixels.push_back(pixel_at(x, y));
        return result;
    }

    const Picture* picture;
    glisk::Border border;
    dvec4 color;
    int opacity;
};

Picture convolved(const Surroundings& image, const std::vector<double>& weights, int width, double offset) {
    const int height = int(weights.size()) / width;
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const bool blurs = std::ranges::min(weights) >= 0 && total > 0;
    return image.map([&](int x, int y) {
        const dvec4 center = image.at(x, y);
        dvec4 sum(0);
        for (int i = 0; i < width * height; ++i) {
            const dvec4 pixel = image.at(x + i % width - width / 2, y + i / width - height / 2);
            sum += weights[i] * (blurs ? image.weighed(pixel) : center + image.weight(pixel) * (pixel - center));
        }
        if (!blurs) return image.with_opacity(sum + offset, image.weight(center));
        const dvec4 mean = image.unweighed(sum / total);
        return image.with_opacity(total * mean + offset, image.weight(mean));
    });
}

/// `fraction` is 0 for the least value, and 1 for the greatest.
Picture ranked(const Surroundings& image, glisk::Radius radius, double fraction) {
    std::vector<double> values;
    return image.map([&](int x, int y) {
        dvec4 result(0);
        for (int channel = 0; channel < 4; ++channel) {
            values.clear();
            for (int j = -radius.y; j <= radius.y; ++j)
                for (int i = -radius.x; i <= radius.x; ++i)
                    values.push_back(image.weighed(image.at(x + i, y + j))[channel]);
            const auto picked = values.begin() + std::lround(fraction * double(values.size() - 1));
            std::ranges::nth_element(values, picked);
            result[channel] = *picked;
        }
        return image.unweighed(result);
    });
}

/// The steepest channel's gradient in x and y, and its length.
dvec4 steepest_gradient(const Surroundings& image, int x, int y) {
    dvec4 across(0);
    dvec4 down(0);
    for (int i = -1; i <= 1; ++i) {
        const double weight = i == 0 ? 2 : 1;
        across += weight * (image.weighed(image.at(x + 1, y + i)) - image.weighed(image.at(x - 1, y + i)));
        down += weight * (image.weighed(image.at(x + i, y + 1)) - image.weighed(image.at(x + i, y - 1)));
    }
    dvec4 steepest(0);
    for (int c = 0; c < 4; ++c)
        if (const double length = std::hypot(across[c], down[c]); length > steepest.z)
            steepest = {across[c], down[c], length, 0};
    return steepest;
}

} // namespace

Picture reference(const Picture& picture, const glisk::BoxOptions& options) {
    const int width = 2 * options.radius.x + 1;
    const int count = width * (2 * options.radius.y + 1);
    return convolved({picture, options}, std::vector(count, 1.0 / count), width, 0);
}

Picture reference(const Picture& picture, const glisk::ConvolveOptions& options) {
    const int width = options.width != 0 ? options.width : int(std::sqrt(options.weights.size()));
    return convolved({picture, options}, {options.weights.begin(), options.weights.end()}, width, options.offset);
}

Picture reference(const Picture& picture, const glisk::SeparableOptions& options) {
    std::vector<double> weights;
    for (const double y : options.vertical)
        for (const double x : options.horizontal) weights.push_back(x * y);
    return convolved({picture, options}, weights, int(options.horizontal.size()), options.offset);
}

Picture reference(const Picture& picture, const glisk::UnsharpOptions& options) {
    const Surroundings image(picture, options);
    const Picture blurred =
        gaussian_reference(picture, {options.sigma, options.border, options.border_color, options.alpha},
                           options.sigma > 16.0 / 3 ? 6 : 3);
    return image.map([&](int x, int y) {
        dvec4 pixel = image.at(x, y);
        const dvec4 detail = pixel - blurred.at(x, y, options.border, {});
        for (int c = 0; c < 4; ++c)
            if (std::abs(detail[c]) >= options.threshold) pixel[c] += options.amount * detail[c];
        return image.with_opacity(pixel, image.weight(image.at(x, y)));
    });
}

Picture reference(const Picture& picture, const glisk::SobelOptions& options) {
    const Surroundings image(picture, options);
    const Picture across = convolved(image, {-1, 0, 1, -2, 0, 2, -1, 0, 1}, 3, 0);
    const Picture down = convolved(image, {-1, -2, -1, 0, 0, 0, 1, 2, 1}, 3, 0);
    return image.map([&](int x, int y) {
        const dvec4 u = across.at(x, y, options.border, {});
        const dvec4 v = down.at(x, y, options.border, {});
        dvec4 result = options.gradient == glisk::Gradient::x ? u : v;
        if (options.gradient == glisk::Gradient::magnitude) result = glm::sqrt(u * u + v * v);
        return image.with_opacity(double(options.scale) * result + double(options.offset), image.weight(u));
    });
}

Picture reference(const Picture& picture, const glisk::BilateralOptions& options) {
    const Surroundings image(picture, options);
    const int radius = int(std::ceil(2 * options.sigma));
    return image.map([&](int x, int y) {
        const dvec4 center = image.at(x, y);
        dvec4 sum(0);
        double total = 0;
        for (int j = -radius; j <= radius; ++j) {
            for (int i = -radius; i <= radius; ++i) {
                if (i * i + j * j > radius * radius) continue;
                const dvec4 pixel = image.at(x + i, y + j);
                const dvec4 contrast = image.with_opacity(pixel - center, 0) / double(options.color_sigma);
                const double apart = (i * i + j * j) / std::pow(options.sigma, 2);
                const double weight = image.weight(pixel) * std::exp(-(apart + glm::dot(contrast, contrast)) / 2);
                sum += weight * pixel;
                total += weight;
            }
        }
        return image.with_opacity(sum / total, image.weight(center));
    });
}

Picture reference(const Picture& picture, const glisk::MedianOptions& options) {
    return ranked({picture, options}, options.radius, 0.5);
}

Picture eroded(const Picture& picture, const glisk::MorphologyOptions& options) {
    return ranked({picture, options}, options.radius, 0);
}

Picture dilated(const Picture& picture, const glisk::MorphologyOptions& options) {
    return ranked({picture, options}, options.radius, 1);
}

Picture reference(const Picture& picture, const glisk::CannyOptions& options) {
    const Picture blurred =
        options.sigma == 0
            ? picture
            : gaussian_reference(picture, {options.sigma, options.border, options.border_color, options.alpha});
    const Surroundings image(blurred, options);
    const Picture gradients = image.map([&](int x, int y) { return steepest_gradient(image, x, y); });
    const auto strength = [&](int x, int y) { return gradients.at(x, y, glisk::Border::constant, dvec4(0)).z; };
    const auto is_candidate = [&](int x, int y) {
        const dvec4 here = gradients.at(x, y, glisk::Border::constant, dvec4(0));
        const double angle = std::round(std::atan2(here.y, here.x) * 4 / std::numbers::pi) * std::numbers::pi / 4;
        const int i = int(std::lround(std::cos(angle)));
        const int j = int(std::lround(std::sin(angle)));
        if (i != 0 && j != 0)
            return here.z > std::max({double(options.low), strength(x - i, y - j), strength(x + i, y + j)});
        return here.z > std::max<double>(options.low, strength(x - i * i, y - j * j)) &&
               here.z >= strength(x + i * i, y + j * j);
    };

    Picture edges = image.map([](int, int) { return dvec4(0, 0, 0, 1); });
    std::vector<glm::ivec2> open;
    for (int y = 0; y < edges.height; ++y)
        for (int x = 0; x < edges.width; ++x)
            if (strength(x, y) > options.high) open.emplace_back(x, y);
    while (!open.empty()) {
        const glm::ivec2 pixel = open.back();
        open.pop_back();
        if (!is_candidate(pixel.x, pixel.y) || edges.pixels[pixel.y * edges.width + pixel.x].x == 1) continue;
        edges.pixels[pixel.y * edges.width + pixel.x] = dvec4(1);
        for (int i = 0; i < 9; ++i) open.emplace_back(pixel.x + i % 3 - 1, pixel.y + i / 3 - 1);
    }
    return edges;
}

} // namespace test
