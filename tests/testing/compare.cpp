#include "runtime/common.hpp"
#include "support/limits.hpp"

#include <glisk/image_file.hpp>
#include <glisk/testing.hpp>

#include <cmath>

using namespace glisk::testing;

namespace samples {
struct Padded {
    float weight;
    alignas(16) glm::ivec2 cell;
};
GLISK_STRUCT(Padded, weight, cell);
} // namespace samples

namespace {

bool mentions(const Comparison& comparison, std::string_view part) { return comparison.message.contains(part); }

} // namespace

TEST_CASE("a failed comparison gives the count, the first and the worst element") {
    const Buffer<float> actual(gpu(), {1, 2.5, 3, 9, 5});
    REQUIRE(compare(actual, {1, 2.5, 3, 9, 5}));
    REQUIRE(compare(actual, actual.slice(0)));
    const Comparison result = compare(actual, Floats{1, 2, 3, 4, 5}, {.absolute = 0.25});
    REQUIRE_FALSE(result);
    REQUIRE((result.differing == 2 && result.first->index == 1 && result.worst->index == 3));
    REQUIRE(text_of(result) == "2 of 5 elements differ by more than 0.25 absolute\n  first: [1] is 2.5, expected 2\n  "
                               "worst: [3] is 9, expected 4");
    REQUIRE(compare(actual, Floats(3)).message == "there are 5 elements, but 3 were expected");
    REQUIRE_ERROR(compare(actual, actual, {.relative = NAN}), invalid_value);
}

TEST_CASE("each kind of tolerance has its edge") {
    const auto agree = []<class T>(T actual, T expected, const Tolerance& tolerance) {
        return compare(Buffer<T>(gpu(), {actual}), std::array{expected}, tolerance).agrees;
    };
    const float tiny = std::numeric_limits<float>::denorm_min();
    REQUIRE((agree(101.f, 100.f, {.relative = 0.01}) && !agree(102.f, 100.f, {.relative = 0.01})));
    REQUIRE((agree(std::nextafter(1.0, 2.0), 1.0, {.ulps = 1}) && !agree(std::nextafter(1.0, 2.0), 1.0, {})));
    REQUIRE((agree(-tiny, tiny, {.ulps = 2}) && !agree(-tiny, tiny, {.ulps = 1})));
    REQUIRE((agree(-1, 1, {.ulps = 2}) && !agree(-1, 1, {.absolute = 1})));
    REQUIRE((agree(NAN, -NAN, {}) && agree(-0.f, 0.f, {}) && !agree(NAN, 1.f, {.absolute = INFINITY})));
    REQUIRE_FALSE(agree(INFINITY, std::numeric_limits<float>::max(), {.ulps = 1}));
    REQUIRE_FALSE(agree(~std::uint64_t{0}, ~std::uint64_t{1}, {}));
}

TEST_CASE("structs are compared by member, without their padding") {
    const Buffer<samples::Padded> actual(gpu(), 2);
    actual.as<std::uint32_t>().slice(1, 1).fill(99);
    std::vector<samples::Padded> expected(2);
    REQUIRE(compare(actual, expected));
    expected[1].cell.y = 4;
    REQUIRE(compare(actual, expected).first->place == "[1].cell.y");
    struct Undescribed {
        float x;
    };
    REQUIRE_ERROR(compare(actual.as<Undescribed>(), actual.as<Undescribed>(), {.ulps = 1}), wrong_type, "GLISK_STRUCT");
}

TEST_CASE("images that differ leave pictures of themselves and of the difference") {
    const test::TempDir folder;
    const Image actual(gpu(), {.size = {3, 2}, .label = "sky"});
    const Image expected(gpu(), {.size = {3, 2}});
    std::vector<glm::u8vec4> pixels(6, {80, 80, 80, 255});
    expected.write(pixels);
    pixels[1].r = 81;
    pixels[5].g = 83;
    actual.write(pixels);

    const Pictures here{.folder = folder.path()};
    REQUIRE(compare(actual, expected, {.ulps = 3}, here));
    REQUIRE(compare(actual, expected, {.absolute = 3 / 255.}, here));
    REQUIRE(std::filesystem::is_empty(folder.path()));
    const Comparison result = compare(actual, expected, {.ulps = 2}, here);
    REQUIRE((result.differing == 1 && result.worst->place == "(2, 1).g"));
    REQUIRE(mentions(result, "sky.difference.png"));
    REQUIRE(glisk::load_image(gpu(), folder.path() / "sky.actual.png").read<glm::u8vec4>() == pixels);
    const auto marked = glisk::load_image(gpu(), folder.path() / "sky.difference.png").read<glm::u8vec4>();
    REQUIRE((marked[5].r == 255 && marked[1].r == marked[1].b));
    REQUIRE(mentions(compare(actual, Image(gpu(), {.size = {2, 2}})), "3x2 rgba8, but 2x2"));

    const Image counts(gpu(), {.size = {1, 1}, .format = Format::r32ui});
    const Image small(gpu(), {.size = {1, 1}, .format = Format::r8ui});
    counts.fill(7U);
    small.fill(std::uint8_t{7});
    REQUIRE(compare(counts, small));
    counts.fill(263U);
    REQUIRE(compare(counts, small, {}, here).first->actual == 263);
}

TEST_CASE("a golden image is written only when the switch says so") {
    const test::TempDir folder;
    const auto file = folder.path() / "golden/grey.png";
    const Image image(gpu(), {.size = {2, 2}, .format = Format::r32f});
    const auto run = [&] { return compare_golden(image, file, {}, {.folder = folder.path()}); };
    image.fill(0.3f);
    REQUIRE((!run() && mentions(run(), "GLISK_UPDATE_GOLDEN=1") && !exists(file)));
    setenv("GLISK_UPDATE_GOLDEN", "1", 1);
    const Comparison update = run();
    unsetenv("GLISK_UPDATE_GOLDEN");
    REQUIRE(update);
    REQUIRE_THAT(image, MatchesGolden(file));
    image.fill(0.301f);
    REQUIRE(run().differing == 4);
    REQUIRE(exists(folder.path() / "grey.difference.png"));
    image.fill(2.f);
    REQUIRE(mentions(run(), "holds 2"));
    REQUIRE_ERROR(compare_golden(image, folder.path() / "lossy.jpg"), unsupported, "PNG");
}

TEST_CASE("an update that cannot be written leaves the golden image as it was") {
    const test::TempDir folder;
    const auto file = folder.path() / "golden.png";
    const Image old(gpu(), {.size = {2, 2}});
    const Image changed(gpu(), {.size = {1000, 1000}});
    glisk::save_image(old, file);
    setenv("GLISK_UPDATE_GOLDEN", "1", 1);
    // Under zink, lavapipe 26 keeps images in a file, which the limit that stands for a full disk would cut short.
    if (!test::is_zink_26(gpu().info().name, gpu().info().driver))
        REQUIRE_ERROR(test::on_full_disk([&] { return compare_golden(changed, file); }), io, "golden.png", "too large");
    REQUIRE_ERROR(compare_golden(old, file / "below/a.png"), io, "a.png", "Not a directory");
    unsetenv("GLISK_UPDATE_GOLDEN");
    REQUIRE_THAT(old, MatchesGolden(file));
}

TEST_CASE("the matchers take host values, buffers and images") {
    const Buffer<float> values(gpu(), {1, 2});
    const Image image(gpu(), {.size = {1, 1}});
    REQUIRE_THAT(values, Matches({1.f, 2.f}));
    REQUIRE_THAT(values, Matches(Floats{1, 2.1f}, {.absolute = 0.2}));
    REQUIRE_THAT(values, Matches(values));
    REQUIRE_THAT(image, Matches(image.level(0)));
    const auto wrong = Matches({1.f, 3.f});
    REQUIRE_FALSE(wrong.match(values));
    REQUIRE(wrong.toString().contains("[1] is 2, expected 3"));
}
