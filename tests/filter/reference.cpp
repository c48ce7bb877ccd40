#include "filter/reference.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace test {
namespace {

using glisk::Border;

/// -1 stands for the border's colour.
int fold(int index, int size, Border border) {
    if (index >= 0 && index < size) return index;
    const int phase = (index % (2 * size) + 2 * size) % (2 * size);
    switch (border) {
    case Border::clamp: return std::clamp(index, 0, size - 1);
    case Border::mirror: return phase < size ? phase : 2 * size - 1 - phase;
    case Border::wrap: return phase % size;
    case Border::constant: break;
    }
    return -1;
}

Picture convolve_and_transpose(const Picture& picture, const std::vector<double>& taps, Border border,
                               glm::dvec4 border_color) {
    Picture result{picture.height, picture.width, std::vector<glm::dvec4>(picture.pixels.size(), glm::dvec4(0))};
    const int radius = int(taps.size()) / 2;
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            for (int i = -radius; i <= radius; ++i)
                result.pixels[x * result.width + y] += taps[i + radius] * picture.at(x + i, y, border, border_color);
    return result;
}

} // namespace

double to_linear(double value) { return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4); }
double to_srgb(double light) { return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055; }

glm::dvec4 Picture::at(int x, int y, Border border, glm::dvec4 border_color) const {
    x = fold(x, width, border);
    y = fold(y, height, border);
    return x < 0 || y < 0 ? border_color : pixels[y * width + x];
}

Picture read_picture(const glisk::ImageView& image) {
    const glisk::FormatInfo& format = glisk::format_info(image.format());
    const std::vector<float> values = image.read<float>();
    Picture picture{image.width(), image.height(), std::vector(image.size().count(), glm::dvec4(0, 0, 0, 1))};
    for (std::size_t i = 0; i < values.size(); ++i) {
        const int channel = int(i % format.channels);
        picture.pixels[i / format.channels][channel] = format.is_srgb && channel < 3 ? to_linear(values[i]) : values[i];
    }
    return picture;
}

glisk::Image random_image(const glisk::Context& gpu, glisk::Extent size, glisk::Format format, float least_alpha) {
    const int channels = glisk::format_info(format).channels;
    std::mt19937 random(size.count());
    std::uniform_real_distribution<float> noise(0.f, 0.4f);
    std::vector<float> values;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            for (int channel = 0; channel < channels; ++channel) {
                const bool is_bright = (x / (11 + 7 * channel) + y / (31 - 5 * channel) + channel) % 2 == 0;
                const float value = noise(random) + (is_bright ? 0.6f : 0.f);
                values.push_back(channel == 3 ? std::max(value, least_alpha) : value);
            }
        }
    }
    glisk::Image image(gpu, {.size = size, .format = format});
    image.write(values);
    return image;
}

Picture gaussian_reference(Picture picture, const glisk::GaussianOptions& options, double reach) {
    const double sigma = options.sigma;
    const int radius = int(std::ceil(reach * sigma));
    std::vector<double> taps;
    double total = 0;
    for (int i = -radius; i <= radius; ++i) total += taps.emplace_back(std::exp(-0.5 * (i / sigma) * (i / sigma)));
    for (double& tap : taps) tap /= total;

    const int opacity = options.alpha == glisk::Alpha::straight ? 3 : options.alpha == glisk::Alpha::grey_alpha ? 1 : 0;
    const auto weigh = [&](glm::dvec4& pixel) {
        for (int channel = 0; channel < opacity; ++channel) pixel[channel] *= pixel[opacity];
    };
    glm::dvec4 border_color(options.border_color);
    weigh(border_color);
    std::ranges::for_each(picture.pixels, weigh);
    for (int axis = 0; axis < 2; ++axis) picture = convolve_and_transpose(picture, taps, options.border, border_color);
    for (glm::dvec4& pixel : picture.pixels)
        for (int channel = 0; channel < opacity; ++channel) pixel[channel] /= pixel[opacity];
    return picture;
}

double largest_error(const glisk::ImageView& image, const Picture& expected) {
    const glisk::FormatInfo& format = glisk::format_info(image.format());
    const std::vector<float> values = image.read<float>();
    double largest = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const int channel = int(i % format.channels);
        const double light = expected.pixels.at(i / format.channels)[channel];
        const double error = std::abs(values[i] - (format.is_srgb && channel < 3 ? to_srgb(light) : light));
        if (std::isnan(error)) return std::numeric_limits<double>::infinity();
        largest = std::max(largest, error);
    }
    return largest;
}

} // namespace test
