#include "geometry/reference.hpp"

#include <limits>

using namespace glisk;
using namespace test;

namespace {

Image resized(const ImageView& source, Extent size, Format format, const ResizeOptions& options = {}) {
    Image target = dirty_image(size, format);
    resize(source, target, options);
    return target;
}

double resize_error(const ImageView& source, Extent size, Format format, const ResizeOptions& options = {}) {
    Picture expected = resize_reference(read_picture(source), size, options);
    if (format_info(format).type == ChannelType::unorm)
        expected = map_picture(expected, [](glm::dvec4 color) { return glm::clamp(color, 0.0, 1.0); });
    return largest_error(resized(source, size, format, options), expected);
}

Interpolation any_method() {
    using enum Interpolation;
    return GENERATE(nearest, bilinear, area, bicubic, lanczos);
}

/// Opaque red on the left, and hidden green on the right.
Image half_hidden(Extent size) {
    std::vector<glm::u8vec4> pixels;
    pixels.reserve(size.count());
    for (std::size_t i = 0; i < size.count(); ++i)
        pixels.push_back(int(i) % size.x < size.x / 2 - 1 ? glm::u8vec4(255, 0, 0, 255) : glm::u8vec4(0, 200, 0, 0));
    return image_of(size, Format::rgba8, pixels);
}

void require_only_red_visible(const ImageView& image) {
    int partly_visible = 0;
    for (const glm::u8vec4 pixel : image.read<glm::u8vec4>()) {
        if (pixel.a > 0 && glm::u8vec3(pixel) != glm::u8vec3(255, 0, 0)) FAIL("a visible pixel has green " << +pixel.g);
        partly_visible += pixel.a > 0 && pixel.a < 255 ? 1 : 0;
    }
    CHECK(partly_visible > 0);
}

} // namespace

TEST_CASE("photos shrink to within a level of the reference", "[large]") {
    for (const Image& photo : load_photos()) {
        if (!compiles_quickly() && photo.format() != Format::rgba8) continue;
        CAPTURE(photo.label());
        CHECK(resize_error(photo, {photo.width() / 2, photo.height() / 2}, photo.format()) <= half_a_level);
    }
}

TEST_CASE("every method resizes awkward sizes") {
    const Interpolation method = any_method();
    const auto [from, to] = GENERATE(table<Extent, Extent>({
        {{1, 1}, {5, 3}},
        {{5, 3}, {1, 1}},
        {{75, 411}, {38, 263}},
        {{23, 37}, {71, 301}},
        {{23, 140}, {71, 39}},
        {{700, 300}, {9, 7}},
        {{40, 4}, {3, 1}},
    }));
    // The methods differ only in their weights.
    if (!compiles_quickly() && method != Interpolation::nearest && method != Interpolation::lanczos && from.x != 75)
        return;
    CAPTURE(method, from, to);
    CHECK(resize_error(random_image(gpu(), from, Format::r32f), to, Format::r32f, {method}) < 1e-5);
}

TEST_CASE("a shrink by a whole factor is right up to the edges") {
    using enum Interpolation;
    const Interpolation method = GENERATE(bilinear, area, bicubic, lanczos);
    const int factor = GENERATE(2, 3, 4);
    if (!compiles_quickly() && !(method == bilinear && factor == 3)) return;
    for (const Extent size : {Extent(1, 1), Extent(2, 5), Extent(131, 23)}) {
        CAPTURE(method, factor, size);
        const Image source = random_image(gpu(), {factor * size.x, factor * size.y}, Format::r32f);
        CHECK(resize_error(source, size, Format::r32f, {method}) < 1e-5);
    }
}

TEST_CASE("a resize is right for every height") {
    const Image source = random_image(gpu(), {3, 290}, Format::r32f);
    const Interpolation method = GENERATE(Interpolation::area, Interpolation::lanczos);
    // A GPU's kernel is compiled for each length of window.
    const bool has_time = compiles_quickly() || gpu().info().tuning == Tuning::cpu;
    for (int height = 1; height < 330; height += !has_time ? 109 : height < 60 ? 1 : 10) {
        CAPTURE(method, height);
        REQUIRE(resize_error(source, {3, height}, Format::r32f, {method}) < 1e-5);
    }
}

TEST_CASE("the longest line shrinks to one pixel") {
    const Extent size = GENERATE(Extent(16384, 2), Extent(2, 16384));
    CHECK(resize_error(random_image(gpu(), size, Format::r32f), {1, 1}, Format::r32f) < 1e-4);
}

TEST_CASE("a resize takes any formats") {
    using enum Format;
    const auto [from, to, alpha, tolerance] = GENERATE(table<Format, Format, Alpha, double>({
        {rgba8, rgba8, Alpha::straight, half_a_level},
        {rg16, rg16, Alpha::grey_alpha, 2e-5},
        {rgba16f, rgba16f, Alpha::independent, 1e-3},
        {srgb8_alpha8, srgb8_alpha8, Alpha::straight, 1.0 / 255},
    }));
    const Extent size = GENERATE(Extent(31, 25), Extent(23, 19), Extent(3, 2));
    if (!compiles_quickly() && size.x != (from == rgba8 || from == rgba16f ? 31 : 3)) return;
    CAPTURE(from, to, size);
    CHECK(resize_error(random_image(gpu(), {46, 38}, from), size, to, {Interpolation::bilinear, alpha}) <= tolerance);
}

TEST_CASE("shrinking leaves no alias of a fine pattern") {
    std::vector<float> stripes(200 * 200);
    for (std::size_t i = 1; i < stripes.size(); i += 2) stripes[i] = 1.f;
    const Image source = image_of({200, 200}, Format::r32f, stripes);
    const Image warped = dirty_image({16, 16}, Format::r32f);
    warp_affine(source, warped, {.transform = {0.19, 0.05, -0.05, 0.19, -6, -14}});
    for (const float value : warped.read<float>()) REQUIRE(std::abs(value - 0.5f) < 0.03f);
    for (const float value : resized(source, {21, 21}, Format::r32f).read<float>())
        REQUIRE(std::abs(value - 0.5f) < 0.04f);
}

TEST_CASE("an infinite pixel reaches only the results that cover it") {
    std::vector<float> values(16 * 16, 1.f);
    values[5 * 16 + 5] = std::numeric_limits<float>::infinity();
    std::vector<float> expected(8 * 8, 1.f);
    expected[2 * 8 + 2] = values[5 * 16 + 5];
    const Image source = image_of({16, 16}, Format::r32f, values);
    CHECK(resized(source, {8, 8}, Format::r32f, {Interpolation::area}).read<float>() == expected);
}

TEST_CASE("hidden colour bleeds into no resize, turn or pyramid") {
    const Image source = half_hidden({64, 32});
    require_only_red_visible(resized(source, {32, 16}, Format::rgba8));
    require_only_red_visible(resized(source, {90, 50}, Format::rgba8));
    CHECK(resized(source, {32, 16}, Format::rgba8).read<glm::u8vec4>().back() == glm::u8vec4(0, 200, 0, 0));
    const Image chain(gpu(), {.size = source.size(), .levels = all_levels});
    mip_pyramid(source, chain);
    for (int level = 1; level < chain.levels(); ++level) require_only_red_visible(chain.level(level));
    rotate(source, source, {.degrees = 20});
    require_only_red_visible(source);
}

TEST_CASE("a repeated resize compiles, allocates and uploads nothing", "[unchecked]") {
    const Image image(gpu(), {.size = {64, 32}, .levels = 2});
    resize(image.level(0), image.level(1));
    const Stats before = gpu().stats();
    resize(image.level(0), image.level(1));
    const Stats after = gpu().stats();
    CHECK(after.compiles + after.allocations + after.bytes_written + after.waits ==
          before.compiles + before.allocations + before.bytes_written + before.waits);
    CHECK(after.dispatches == before.dispatches + 1);
}

TEST_CASE("each level of a pyramid is the unrounded area mean of the one before") {
    const auto [size, format, tolerance] = GENERATE(table<Extent, Format, double>({
        {{1, 1}, Format::rgba8, 1e-7},
        {{255, 383}, Format::rgba8, half_a_level},
        {{256, 144}, Format::rgba8, half_a_level},
        {{301, 3}, Format::rgba8, half_a_level},
        {{1028, 1024}, Format::r32f, 1e-6},
        {{30, 21}, Format::srgb8_alpha8, 1.0 / 255},
        {{13, 30}, Format::r32f, 1e-6},
    }));
    if (size.x > 1000 && gpu().info().tuning == Tuning::cpu) return; // Only a GPU treats a large image otherwise.
    CAPTURE(size, format);
    const Image source = random_image(gpu(), size, format);
    const Image chain(gpu(), {.size = size, .format = format, .levels = all_levels});
    const bool in_place = size.x == 256;
    if (in_place) copy(source, chain);
    const std::uint64_t before = gpu().stats().dispatches;
    mip_pyramid(in_place ? chain : source, chain);
    if (in_place) CHECK(gpu().stats().dispatches - before == 2);
    Picture expected = read_picture(source);
    for (int level = 0; level < chain.levels(); ++level) {
        CAPTURE(level);
        expected = resize_reference(expected, chain.level(level).size(), {Interpolation::area});
        CHECK(largest_error(chain.level(level), expected) <= tolerance);
    }
}

TEST_CASE("a warp samples where its transform says, with every border") {
    const Interpolation method = any_method();
    const Border border = GENERATE(Border::clamp, Border::mirror, Border::wrap, Border::constant);
    const Extent size = GENERATE(Extent(1, 1), Extent(19, 13));
    const Format format = GENERATE(Format::rgba32f, Format::r32f);
    // A software driver compiles for each border too.
    if (!compiles_quickly() && method != Interpolation::bilinear && (border != Border::constant || size.x == 1)) return;
    CAPTURE(method, border, size, format);
    const Image source = random_image(gpu(), size, format, 0.5f);
    const Image target = dirty_image({33, 21}, format);
    const glm::vec4 color(0.9f, 0.1f, 0.4f, format == Format::r32f ? 1.f : 0.5f);
    const WarpOptions options{{1.3137, 0.4213, -0.3371, 1.5519, 9.1713, -2.4391}, method, border, color};
    warp_affine(source, target, options);
    CHECK(largest_error(target, warp_reference(read_picture(source), target.size(), options)) < 5e-5);
}

TEST_CASE("a turn is clockwise about the centre") {
    const Image source = random_image(gpu(), {21, 10}, Format::rgba32f, 0.5f);
    CHECK(rotated_size(source.size(), 30) == Extent(24, 20));
    const Image target = dirty_image({24, 20}, Format::rgba32f);
    rotate(source, target, {.degrees = 30 - 720, .border = Border::mirror});
    const glm::dmat2 turn(std::sqrt(0.75), 0.5, -0.5, std::sqrt(0.75));
    const glm::dvec2 shift = glm::dvec2(12, 10) - turn * glm::dvec2(10.5, 5);
    const WarpOptions same{{turn[0], turn[1], shift}, Interpolation::bicubic, Border::mirror};
    CHECK(largest_error(target, warp_reference(read_picture(source), target.size(), same)) < 5e-5);
}

TEST_CASE("crops, flips and quarter turns keep every bit") {
    const Format format = GENERATE(Format::r8, Format::srgb8_alpha8, Format::rgba16, Format::rg32f);
    CAPTURE(format);
    const Image source = random_image(gpu(), {37, 21}, format, 0.f);
    const Picture picture = read_picture(source);
    const auto check = [&](const Image& target, const std::function<glm::ivec2(int x, int y)>& from) {
        const auto color = [&](int x, int y) { return picture.pixels[from(x, y).y * 37 + from(x, y).x]; };
        CHECK((read_picture(target).pixels == draw_picture(target.size(), color).pixels));
    };
    const Image part = dirty_image({5, 18}, format);
    crop(source, part, {{32, 3}});
    check(part, [](int x, int y) { return glm::ivec2(x + 32, y + 3); });
    const Image turned = dirty_image(rotated_size(source.size(), 90), format);
    rotate(source, turned);
    check(turned, [](int x, int y) { return glm::ivec2(y, 20 - x); });
    rotate(source, turned, {.degrees = -90});
    check(turned, [](int x, int y) { return glm::ivec2(36 - y, x); });
    flip(source, source);
    check(source, [](int x, int y) { return glm::ivec2(x, 20 - y); });
    flip(source, source, {Flip::left_right});
    check(source, [](int x, int y) { return glm::ivec2(36 - x, 20 - y); });
    rotate(source, source, {.degrees = 180});
    check(source, [](int x, int y) { return glm::ivec2(x, y); });
}

TEST_CASE("geometry that cannot be done names the cause") {
    const Image image(gpu(), {.size = {8, 6}});
    const Image small(gpu(), {.size = {4, 4}});
    const double nan = std::numeric_limits<double>::quiet_NaN();
    REQUIRE_ERROR(resize(image.as(Format::r32ui), small), format_mismatch, "resize", "r32ui");
    REQUIRE_ERROR(resize(image, small, {.alpha = Alpha::grey_alpha}), format_mismatch, "two channels");
    REQUIRE_ERROR(flip(image, small), size_mismatch, "flip", "8x6", "4x4");
    REQUIRE_ERROR(mip_pyramid(image, small), size_mismatch, "mip_pyramid");
    REQUIRE_ERROR(crop(image, small, {{5, 0}}), out_of_range, "4x4", "5, 0", "8x6");
    REQUIRE_ERROR(crop(image, small, {{0, -1}}), out_of_range, "0, -1");
    REQUIRE_ERROR(rotate(image, small, {.degrees = nan}), invalid_value, "angle is nan");
    REQUIRE_ERROR(warp_affine(image, small, {.transform = {1, 2, 2, 4, 0, 0}}), invalid_value, "determinant is 0");
    REQUIRE_ERROR(warp_affine(image, small, {.transform = {1, 0, 0, 1, nan, 0}}), invalid_value, "nan");
}
