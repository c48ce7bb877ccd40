// The filters' own suite compiles too many variants to run in checked mode, so this runs each kernel once.

#include "checked/common.hpp"

#include <glisk/filter.hpp>

#include <random>

using namespace glisk;

namespace {

struct FilterRun {
    std::string name;
    std::function<void(const Image& source, const Image& target)> run;
};

std::vector<std::uint8_t> filtered_in(Context& gpu, const FilterRun& filter) {
    const Image source(gpu, {.size = {37, 19}});
    const Image target(gpu, {.size = source.size()});
    std::vector<glm::u8vec4> pixels(source.size().count());
    std::minstd_rand random(1);
    for (glm::u8vec4& pixel : pixels) pixel = {random() % 256, random() % 256, random() % 256, 128 + random() % 128};
    source.write(pixels);
    filter.run(source, target);

    std::vector<std::uint8_t> channels;
    for (const glm::u8vec4 pixel : target.read<glm::u8vec4>())
        channels.insert(channels.end(), {pixel.r, pixel.g, pixel.b, pixel.a});
    return channels;
}

/// For a filter whose target has another shape.
void through(const Image& target, const ImageOptions& shape, const std::function<void(const Image&)>& fill,
             int level = 0) {
    const Image result(target.context(), shape);
    fill(result);
    resize(result.level(level), target, {.method = Interpolation::nearest});
}

} // namespace

TEST_CASE("the filters raise nothing in checked mode, and use no poison") {
    using In = const Image&;
    const FilterRun filter = GENERATE(values<FilterRun>({
        {"gaussian", [](In a, In b) { gaussian_blur(a, b, {.sigma = 0.7f}); }},
        {"wide gaussian", [](In a, In b) { gaussian_blur(a, b, {.sigma = 40.f}); }},
        {"box", [](In a, In b) { box_blur(a, b); }},
        {"wide box", [](In a, In b) { box_blur(a, b, {.radius = 70}); }},
        {"unsharp mask", [](In a, In b) { unsharp_mask(a, b, {.sigma = 0.7f}); }},
        {"bilateral", [](In a, In b) { bilateral(a, b, {.sigma = 1.f}); }},
        {"convolve", [](In a, In b) { convolve(a, b, {.weights = {0.1f, 0.2f, 0.1f, 0.2f, 0.1f, 0.3f}, .width = 3}); }},
        {"sobel", [](In a, In b) { sobel(a, b, {.scale = 0.2f}); }},
        {"canny", [](In a, In b) { canny(a, b, {.sigma = 0.f}); }},
        {"median", [](In a, In b) { median(a, b); }},
        {"wide median", [](In a, In b) { median(a, b, {.radius = 4}); }},
        {"erode", [](In a, In b) { erode(a, b); }},
        {"wide dilate", [](In a, In b) { dilate(a, b, {.radius = 70}); }},
        {"resize", [](In a, In b) { through(b, {.size = {11, 50}}, [&](In c) { resize(a, c); }); }},
        {"pyramid",
         [](In a, In b) { through(b, {.size = a.size(), .levels = all_levels}, [&](In c) { mip_pyramid(a, c); }, 2); }},
        {"rotate", [](In a, In b) { rotate(a, b, {.degrees = 30}); }},
        {"equalize", [](In a, In b) { equalize(a, b); }},
        {"summed area",
         [](In a, In b) {
             through(b, {.size = a.size(), .format = Format::rgba32f}, [&](In c) { summed_area_table(a, c); });
         }},
    }));
    CAPTURE(filter.name);
    const std::vector<std::uint8_t> expected = filtered_in(test::gpu(), filter);
    const std::vector<std::uint8_t> actual = filtered_in(test::checked_gpu(), filter);
    // The driver may fuse other operations around the checks.
    CHECK(
        std::equal(actual.begin(), actual.end(), expected.begin(), [](int a, int b) { return std::abs(a - b) <= 1; }));
}
