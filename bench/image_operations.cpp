// Each public operation on images that neighbourhood.cpp and geometry.cpp leave out. `convert` is their floor.

#include "harness.hpp"
#include "operation_job.hpp"

#include <glisk/filter.hpp>
#include <glisk/glisk.hpp>
#include <glisk/image_file.hpp>
#include <glisk/kernel.hpp>
#include <glisk/testing.hpp>

#include <algorithm>

namespace bench {
namespace {

using Greys = std::vector<glm::u8vec4>;

/// From black on the left to white on the right.
Greys grey_ramp(glisk::Extent size) {
    Greys pixels(size.count());
    for (int x = 0; x < size.x; ++x) pixels[std::size_t(x)] = {glm::u8vec3((x * 256 + 128) / size.x), 255};
    for (auto row = pixels.begin() + size.x; row != pixels.end(); row += size.x)
        std::copy_n(pixels.begin(), size.x, row);
    return pixels;
}

struct Pictures {
    explicit Pictures(glisk::Extent extent) : size(extent) { source.write(host); }

    void keep_file(glisk::FileType type) {
        if (file.empty()) file = glisk::encode_pixels(glisk::download(source), type);
    }

    /// The first row of whatever the operation made.
    [[nodiscard]] Greys first_row() const {
        Greys pixels = result;
        if (!saved.empty()) pixels = glisk::load_image(gpu(), saved).read<glm::u8vec4>();
        if (pixels.empty()) pixels = target.read<glm::u8vec4>();
        pixels.resize(std::size_t(size.x));
        return pixels;
    }

    glisk::Extent size;
    Greys host = grey_ramp(size);
    Greys result;
    std::vector<std::byte> file;
    std::vector<std::byte> saved;
    glisk::Image source{gpu(), {.size = size}};
    glisk::Image target{gpu(), {.size = size}};
};

struct ImageOperation {
    const char* name;
    void (*run)(Pictures&);
    /// From a level of the source to that of the result.
    double (*expected)(double) = [](double level) { return level; };
    double tolerance = 0;
};

void paint_ramp(Pictures& p) {
    using namespace glisk::shader;
    glisk::for_each_pixel(
        p.target,
        [](const IVec2& pixel, const Int& width) {
            return Vec4(Vec3(Float((pixel.x * 256 + 128) / width) / 255.f), 1.f);
        },
        p.size.x);
}

const ImageOperation image_operations[] = {
    {"image convert", [](Pictures& p) { glisk::convert(p.source, p.target); }},
    {"image copy", [](Pictures& p) { glisk::copy(p.source, p.target); }},
    {"image fill", [](Pictures& p) { p.target.fill(glm::vec4(1)); }, [](double) { return 255.0; }},
    {"new Image", [](Pictures& p) { p.source = glisk::Image(gpu(), {.size = p.size}), std::swap(p.source, p.target); },
     [](double) { return 0.0; }},
    {"image write", [](Pictures& p) { p.target.write(p.host); }},
    {"image read_into", [](Pictures& p) { p.result.resize(p.host.size()), p.source.read_into(p.result); }},
    {"for_each_pixel", paint_ramp},
    {"tone_map", [](Pictures& p) { glisk::tone_map(p.source, p.target, {.curve = glisk::ToneCurve::clip}); },
     [](double level) { return level < 0.8 ? 12.92 * level : 255 * (1.055 * std::pow(level / 255, 1 / 2.4) - 0.055); },
     1},
    {"equalize", [](Pictures& p) { glisk::equalize(p.source, p.target); }, [](double level) { return level; }, 5},
    {"Otsu's threshold", [](Pictures& p) { glisk::threshold(p.source, p.target, {glisk::otsu}); },
     [](double level) { return level < 120   ? 0
                               : level > 136 ? 255
                                             : std::nan(""); }},
    {"image compare",
     [](Pictures& p) {
         glisk::convert(p.source, p.target);
         if (!glisk::testing::compare(p.target, p.source)) throw std::runtime_error("a copy differs");
     }},
    {"save PNG", [](Pictures& p) { p.saved = glisk::encode_pixels(glisk::download(p.source), glisk::FileType::png); }},
    {"save JPEG", [](Pictures& p) { p.saved = glisk::encode_pixels(glisk::download(p.source), glisk::FileType::jpeg); },
     [](double level) { return level; }, 3},
    {"load PNG", [](Pictures& p) { p.keep_file(glisk::FileType::png), p.target = glisk::load_image(gpu(), p.file); }},
    {"load JPEG", [](Pictures& p) { p.keep_file(glisk::FileType::jpeg), p.target = glisk::load_image(gpu(), p.file); },
     [](double level) { return level; }, 3},
};

/// A NaN among the expected levels stands for any.
bool has_levels(const Pictures& pictures, const ImageOperation& operation) {
    const Greys row = pictures.first_row();
    for (std::size_t x = 0; x < row.size(); ++x)
        if (std::abs(row[x].g - operation.expected(pictures.host[x].g)) > operation.tolerance) return false;
    return true;
}

const Topic image_operation_topic([] {
    for (const OperationSize& size : operation_sizes)
        for (const ImageOperation& operation : image_operations)
            add(size.name(operation.name), [&]() -> Case {
                const auto pictures = std::make_shared<Pictures>(glisk::Extent(size.width, size.height));
                return {[=] { operation.run(*pictures); },
                        [=] { return has_levels(*pictures, operation) ? "" : "the pixels are wrong"; }};
            });
});

} // namespace
} // namespace bench
