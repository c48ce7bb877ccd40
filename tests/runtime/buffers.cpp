#include "common.hpp"

TEST_CASE("buffers are zeroed, written, read and filled at awkward sizes") {
    const std::size_t n = GENERATE(0, 1, 3, 255, 65537, 2500001);
    // Leaves other bytes behind in the driver's heap.
    Buffer<std::uint32_t>(gpu(), n).fill(0xDEADBEEF);
    const Buffer<std::uint32_t> buffer(gpu(), n);
    REQUIRE(std::size(buffer) == n);
    REQUIRE((buffer.read() == Words(n)));
    const Words values = ramp<std::uint32_t>(n, 5);
    buffer.write(values);
    REQUIRE((buffer.read() == values));
    REQUIRE((buffer.read_async().get() == values));
    buffer.fill(0x01020304);
    REQUIRE((buffer.read() == Words(n, 0x01020304)));
}

TEST_CASE("a buffer is made from any contiguous range or a braced list") {
    const float plain[] = {1, 2};
    REQUIRE(Buffer<float>(gpu(), plain).read() == Floats{1, 2});
    REQUIRE(Buffer<float>(gpu(), std::array{3.f}).read() == Floats{3});
    REQUIRE(Buffer<std::uint32_t>(gpu(), {7}).read() == Words{7});
    REQUIRE(Buffer(gpu(), Floats{4, 5}).read() == Floats{4, 5});
}

TEMPLATE_TEST_CASE("fill sets a slice of any element type at any offset, and nothing else", "", std::uint8_t,
                   std::uint16_t, float, glm::vec3, glm::u8vec3, glm::vec4, glm::dvec4) {
    const std::size_t count = GENERATE(5, 400003 / sizeof(TestType));
    const std::size_t lead = GENERATE(0, 1, 20);
    std::vector<std::uint8_t> expected(lead + count * sizeof(TestType) + 3, 0xAA);
    const Buffer<std::uint8_t> bytes(gpu(), expected);
    const std::vector<std::uint8_t> pattern = ramp<std::uint8_t>(sizeof(TestType), 1);
    TestType value;
    std::memcpy(&value, pattern.data(), sizeof value);
    bytes.slice(lead, count * sizeof value).as<TestType>().fill(value);
    for (std::size_t i = 0; i < count; ++i) std::memcpy(&expected[lead + i * sizeof value], &value, sizeof value);
    REQUIRE((bytes.read() == expected));
}

TEST_CASE("copy moves a slice between any two offsets, in one buffer too") {
    const std::size_t count = GENERATE(0, 9, 300007);
    const std::size_t from = GENERATE(0, 4, 21);
    const std::size_t to = GENERATE(0, 5, 36);
    std::vector<std::uint8_t> source(count + 40);
    for (std::size_t i = 0; i < source.size(); ++i) source[i] = std::uint8_t(i % 251);
    const Buffer<std::uint8_t> a(gpu(), source);
    const Buffer<std::uint8_t> b(gpu(), source.size());

    std::vector<std::uint8_t> expected(source.size());
    glisk::copy(a.slice(from, count), b.slice(to, count));
    std::memcpy(&expected[to], &source[from], count);
    REQUIRE((b.read() == expected));

    glisk::copy(a.slice(from, count), a.slice(to, count));
    std::memmove(&source[to], &source[from], count);
    REQUIRE((a.read() == source));
}

TEST_CASE("a mistake with a buffer is named, and changes nothing") {
    const Buffer<float> cells(gpu(), ramp<float>(256), {.label = "cells"});
    REQUIRE_ERROR(cells.write(Floats(300)), size_mismatch, "'cells' holds 256 elements, but 300 were written");
    REQUIRE_ERROR(cells.write(Floats(3)), size_mismatch, "slice");
    REQUIRE_ERROR(cells.read_into(Floats(3)), size_mismatch, "256", "3");
    REQUIRE_ERROR(cells.slice(250, 7), out_of_range, "'cells'", "256", "250", "7");
    REQUIRE_ERROR(cells.slice(1, ~std::size_t{0}), out_of_range);
    REQUIRE_ERROR(cells.slice(257), out_of_range);
    REQUIRE_ERROR(cells.as<glm::vec3>(), size_mismatch, "1024", "12");
    REQUIRE_ERROR(glisk::copy(cells.slice(0, 2), cells.slice(2, 3)), size_mismatch, "2", "3");
    REQUIRE_ERROR(Buffer<float>(gpu(), std::size_t{1} << 42), out_of_memory, "17592186044416 bytes");
    REQUIRE_ERROR(Buffer<float>(gpu(), std::size_t(-1)), out_of_memory);
    REQUIRE(cells.read() == ramp<float>(256));
}

TEST_CASE("views follow their storage through moves and swaps, and throw once it is gone") {
    Buffer<float> a(gpu(), {1, 2, 3}, {.label = "first"});
    Buffer<float> b(gpu(), {4, 5});
    const glisk::View<const float> tail = a.slice(1);
    std::swap(a, b);
    REQUIRE(tail.read() == Floats{2, 3});
    REQUIRE(tail.overlaps(b));
    REQUIRE_FALSE(tail.overlaps(a));
    REQUIRE_FALSE(tail.overlaps(b.slice(0, 1)));
    b = std::move(a);
    REQUIRE_ERROR(tail.read(), destroyed, "'first'");
    REQUIRE_ERROR(a.read(), destroyed, "moved"); // NOLINT(bugprone-use-after-move): that is the test
}

TEST_CASE("scratch memory is reused, never shared, and can be released") {
    gpu().release_scratch();
    const auto frame = [] {
        const auto a = Buffer<float>::scratch(gpu(), 1000);
        const auto b = Buffer<float>::scratch(gpu(), 1000);
        const Image image = Image::scratch(gpu(), {.size = {8, 8}});
        REQUIRE(a.gl_name() != b.gl_name());
        return a.slice(0);
    };
    frame();
    const std::uint64_t allocations = gpu().stats().allocations;
    REQUIRE_ERROR(frame().read(), destroyed);
    REQUIRE(gpu().stats().allocations == allocations);
    REQUIRE(gpu().stats().scratch_bytes >= 8256);
    gpu().release_scratch();
    REQUIRE(gpu().stats().scratch_bytes == 0);
}

namespace printed {
struct Pair {
    glm::ivec2 at;
    float weights[2];
};
GLISK_STRUCT(Pair, at, weights);
} // namespace printed

TEST_CASE("buffers print") {
    REQUIRE(text_of(Buffer<float>(gpu(), {1, 2.5})) == "[1, 2.5]");
    REQUIRE(text_of(Buffer<float>(gpu(), 0)) == "[]");
    REQUIRE(text_of(Buffer<printed::Pair>(gpu(), {{{1, 2}, {3, 4}}})) == "[{at: (1, 2), weights: [3, 4]}]");
    REQUIRE(text_of(Buffer<int>(gpu(), ramp<int>(100))).contains("15, ... 68 more ..., 84"));
}

// Hidden, since it takes 5 GiB: run it as `test_runtime [large]`.
TEST_CASE("a buffer past 2 GiB is filled, copied and read", "[.large]") {
    const std::size_t count = (std::size_t{1} << 29) + 1027;
    const Buffer<std::uint32_t> source(gpu(), count);
    source.fill(7);
    source.slice(count - 1).write({3});
    {
        const Buffer<std::uint32_t> target(gpu(), count);
        glisk::copy(source, target);
        REQUIRE(target.slice(count - 2).read() == Words{7, 3});
    }
    const auto pending = source.read_async();
    REQUIRE(pending.span()[count / 2] == 7);
    REQUIRE(pending.span().back() == 3);
}
