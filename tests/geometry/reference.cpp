#include "geometry/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace test {
namespace {

using glisk::Interpolation;

double sinc(double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); }

double interpolation_kernel(Interpolation method, double x) {
    x = std::abs(x);
    if (method == Interpolation::lanczos) return x < 3 ? sinc(x) * sinc(x / 3) : 0;
    if (method != Interpolation::bicubic) return std::max(1 - x, 0.0);
    constexpr double a = -0.5; // Keys, 1981.
    return x < 1 ? (a + 2) * x * x * x - (a + 3) * x * x + 1 : x < 2 ? a * (x * x * x - 5 * x * x + 8 * x - 4) : 0;
}

double resize_weight(Interpolation method, int pixel, int result, int from, int to) {
    const double step = double(from) / to;
    if (method == Interpolation::nearest) return (2 * result + 1) * from / (2 * to) == pixel ? 1 : 0;
    if (method == Interpolation::area)
        return std::max(std::min(pixel + 1.0, (result + 1) * step) - std::max(double(pixel), result * step), 0.0);
    return interpolation_kernel(method, (pixel + 0.5 - (result + 0.5) * step) / std::max(step, 1.0));
}

Picture resize_rows_and_transpose(const Picture& source, int width, Interpolation method) {
    Picture result{source.height, width, std::vector(std::size_t(source.height) * width, glm::dvec4(0))};
    for (int x = 0; x < width; ++x) {
        double total = 0;
        for (int i = 0; i < source.width; ++i) {
            const double weight = resize_weight(method, i, x, source.width, width);
            total += weight;
            for (int y = 0; y < source.height && weight != 0; ++y)
                result.pixels[x * result.width + y] += weight * source.pixels[y * source.width + i];
        }
        for (int y = 0; y < source.height; ++y) result.pixels[x * result.width + y] /= total;
    }
    return result;
}

/// Multiplies the colours by opacity to the power of 1 or -1.
auto weigh_by_opacity(glisk::Alpha alpha, int power) {
    const int opacity = alpha == glisk::Alpha::straight ? 3 : alpha == glisk::Alpha::grey_alpha ? 1 : 0;
    return [=](glm::dvec4 color) {
        for (int c = 0; c < opacity; ++c) color[c] *= power > 0 ? color[opacity] : 1 / color[opacity];
        return color;
    };
}

} // namespace

Picture draw_picture(glisk::Extent size, const std::function<glm::dvec4(int x, int y)>& color) {
    Picture picture{size.x, size.y, {}};
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) picture.pixels.push_back(color(x, y));
    return picture;
}

Picture map_picture(Picture picture, const std::function<glm::dvec4(glm::dvec4)>& change) {
    for (glm::dvec4& pixel : picture.pixels) pixel = change(pixel);
    return picture;
}

Picture resize_reference(const Picture& source, glisk::Extent size, const glisk::ResizeOptions& options) {
    Picture picture = map_picture(source, weigh_by_opacity(options.alpha, 1));
    for (const int length : {size.x, size.y}) picture = resize_rows_and_transpose(picture, length, options.method);
    return map_picture(picture, weigh_by_opacity(options.alpha, -1));
}

Picture warp_reference(const Picture& source, glisk::Extent size, const glisk::WarpOptions& options) {
    const auto weigh = weigh_by_opacity(options.alpha, 1);
    const glm::dmat3 back = glm::inverse(glm::dmat3(options.transform));
    return draw_picture(size, [&](int x, int y) {
        const glm::dvec2 place = back * glm::dvec3(x + 0.5, y + 0.5, 1);
        const glm::ivec2 under = glm::floor(place);
        const auto at = [&](glm::ivec2 pixel) {
            return source.at(pixel.x, pixel.y, options.border, options.border_color);
        };
        if (options.method == Interpolation::nearest) return at(under);
        glm::dvec4 sum(0);
        double total = 0;
        for (int j = under.y - 3; j <= under.y + 3; ++j) {
            for (int i = under.x - 3; i <= under.x + 3; ++i) {
                const double weight = interpolation_kernel(options.method, i + 0.5 - place.x) *
                                      interpolation_kernel(options.method, j + 0.5 - place.y);
                sum += weight * weigh(at({i, j}));
                total += weight;
            }
        }
        return weigh_by_opacity(options.alpha, -1)(sum / total);
    });
}

std::vector<glisk::Image> load_photos() {
    std::vector<glisk::Image> photos;
    if (const auto images = shared_images())
        for (const char* name : {"astronaut.png", "camera.png", "coffee.png", "hubble_deep_field.jpg", "rocket.jpg"})
            photos.push_back(glisk::load_image(gpu(), *images / "photos" / name, {.keep_grey = true}));
    return photos;
}

} // namespace test
