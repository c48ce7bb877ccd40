#include "algorithm/cases.hpp"

#include <numeric>

using namespace glisk::shader;
using namespace test;
using glisk::Buffer;

namespace {

// A matrix, small members, and padding.
struct Item {
    glm::mat2 turn{1};
    std::uint8_t steps = 0;
    std::int16_t least = 32767;

    friend bool operator==(const Item&, const Item&) = default;
};
GLISK_STRUCT(Item, turn, steps, least);

Words random_offsets(std::size_t size) {
    Words offsets = random_words(size / 50 + 3, std::uint32_t(size + 1));
    // One long segment, and runs of empty ones.
    for (std::uint32_t& offset : offsets)
        if (offset > size / 4 && offset < size / 4 * 3) offset = std::uint32_t(size / 4);
    std::sort(offsets.begin(), offsets.end());
    if (size % 2 == 1) offsets.back() = std::uint32_t(size);
    return offsets;
}

} // namespace

TEST_CASE("sums and scans equal the standard library's") {
    for_each_case([](std::size_t size) {
        const Words values = random_words(size);
        const WordBuffer x(gpu(), values);
        const Fenced y{Words(size)};
        CHECK(glisk::reduce(x) == std::accumulate(values.begin(), values.end(), 0U));
        glisk::exclusive_scan(x, y.view);
        Words expected(size);
        std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0U);
        check_same(y.read(), expected);
    });
}

TEST_CASE("a scan runs in place, on a slice at any offset, up to a count on the GPU") {
    for_each_case([](std::size_t size) {
        const auto values = random_values<int>(size, [](std::uint32_t word) { return int(word) / 4; });
        for (const std::size_t count : {std::size_t{0}, size / 3, size + 9}) {
            const Fenced x(values, 3);
            const WordBuffer counts(gpu(), {7, std::uint32_t(count)});
            glisk::inclusive_scan(x.view, x.view, glisk::maximum, {.count = counts.slice(1)});
            auto expected = values;
            std::inclusive_scan(values.begin(), values.begin() + std::ptrdiff_t(std::min(count, size)),
                                expected.begin(), [](int a, int b) { return std::max(a, b); });
            check_same(x.read(), expected);
        }
    });
}

TEST_CASE("an operator that does not commute keeps its order") {
    for_each_case([](std::size_t size) {
        const auto values = random_affines(size);
        const Buffer<Affine> x(gpu(), values);
        CHECK(glisk::reduce(x, composition()) == std::accumulate(values.begin(), values.end(), Affine{}, then));
        glisk::inclusive_scan(x, x, composition());
        std::vector<Affine> expected(size);
        std::inclusive_scan(values.begin(), values.end(), expected.begin(), then);
        check_same(x.read(), expected);
    });
}

TEST_CASE("an operator may be GLSL text, over a struct of any layout") {
    const glisk::Operator<Item> join(glisk::glsl<Item>(R"(
        const uint count = 255u;
        Item combine(Item a, Item b) { return Item(b.turn * a.turn, (a.steps + b.steps) & count, min(a.least, b.least)); })"),
                                     Item{});
    const auto values = random_values<Item>(5000, [](std::uint32_t word) {
        return Item{word % 2 == 0 ? glm::mat2(0, 1, -1, 0) : glm::mat2(1, 0, 0, -1), std::uint8_t(word >> 1),
                    std::int16_t(word >> 9)};
    });
    std::vector<Item> expected(values.size());
    std::exclusive_scan(values.begin(), values.end(), expected.begin(), Item{}, [](const Item& a, const Item& b) {
        return Item{b.turn * a.turn, std::uint8_t(a.steps + b.steps), std::min(a.least, b.least)};
    });
    for_each_strategy([&] {
        const Buffer<Item> y(gpu(), values.size());
        glisk::exclusive_scan(Buffer<Item>(gpu(), values), y, join);
        check_same(y.read(), expected);
    });
}

TEST_CASE("an operator's type may be large, up to a limit") {
    using Large = std::array<std::uint32_t, 20>;
    const auto add =
        glisk::glsl<Large>("uint[20] add(uint a[20], uint b[20]) { a[0] += b[0]; a[19] += b[19]; return a; }");
    const WordBuffer words(gpu(), std::size_t{20} * 65 * 50);
    words.fill(1);
    const Large total = glisk::reduce(words.as<Large>(), {add, Large{}});
    CHECK(total.front() == 65 * 50);
    CHECK(total.back() == 65 * 50);
    using Larger = std::array<std::uint32_t, 65>;
    REQUIRE_ERROR(glisk::reduce(words.as<Larger>(), {[](auto a, auto) { return a; }, Larger{}}), limit_exceeded,
                  "260 bytes");
}

TEST_CASE("a look-back that finds tiles late computes them itself") {
    for_each_strategy([] {
        if (glisk::strategy(gpu()) != glisk::Strategy::single_pass) return;
        auto& tuning = glisk::algo::tuning_of(gpu());
        const auto before = tuning;
        tuning.scrambles = true;
        tuning.patience = 1;
        const auto values = random_affines(gpu().info().is_software ? 40000 : 5000000);
        const Buffer<Affine> x(gpu(), values);
        glisk::inclusive_scan(x, x, composition());
        tuning = before;
        std::vector<Affine> expected(values.size());
        std::inclusive_scan(values.begin(), values.end(), expected.begin(), then);
        check_same(x.read(), expected);
    });
}

TEST_CASE("built-in operators take vectors, bytes and 64-bit integers") {
    const Words words = random_words(3001);
    const WordBuffer x(gpu(), words);
    const auto bytes = x.as<std::int8_t>().slice(1, 9998);
    const auto byte_values = bytes.read();
    CHECK(glisk::reduce(bytes) == std::accumulate(byte_values.begin(), byte_values.end(), 0));

    const auto longs = x.slice(0, 3000).as<std::int64_t>();
    const auto long_values = longs.read();
    CHECK(glisk::reduce(longs, glisk::minimum) == *std::min_element(long_values.begin(), long_values.end()));
    const auto unsigned_values = longs.as<std::uint64_t>().read();
    CHECK(glisk::reduce(longs.as<std::uint64_t>()) == std::reduce(unsigned_values.begin(), unsigned_values.end()));
    const Buffer<std::uint64_t> factors(gpu(), {0x123456789, 0xfedcba987, 3});
    CHECK(glisk::reduce(factors, glisk::multiplies) == std::uint64_t{0x123456789} * 0xfedcba987 * 3);
    CHECK(glisk::reduce(x, glisk::bit_xor) == std::accumulate(words.begin(), words.end(), 0U, std::bit_xor()));
    CHECK(glisk::reduce(WordBuffer(gpu(), {14, 7, 15}), glisk::bit_and) == 6);

    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Buffer<glm::vec3> points(gpu(), {{nan, -2, -3}, {-4, nan, -1}, {-7, -8, nan}});
    CHECK(glisk::reduce(points, glisk::maximum) == glm::vec3(-4, -2, -1));
    CHECK(glisk::reduce(Buffer<double>(gpu(), {1e15, 0.125, -1e15})) == 0.125);
}

TEST_CASE("argmin and argmax find the first extreme that is a number") {
    for_each_case([](std::size_t size) {
        auto values = random_values<float>(size, [](std::uint32_t word) { return float(word % 5000); });
        std::optional<std::size_t> expected;
        for (std::size_t i = 0; i < size; ++i) {
            if (i % 7 == 0) values[i] = std::numeric_limits<float>::quiet_NaN();
            if (i % 7 != 0 && (!expected || values[i] > values[*expected])) expected = i;
        }
        CHECK(glisk::argmax(Buffer<float>(gpu(), values)) == expected);
    });
    // The least of these equals the operator's identity.
    CHECK(glisk::argmin(WordBuffer(gpu(), {~0U, ~0U})) == 0);
}

TEST_CASE("float sums and scans are accurate, and repeat bit for bit") {
    for_each_strategy([] {
        const bool is_slow = gpu().info().is_software && glisk::strategy(gpu()) != glisk::Strategy::serial;
        const std::size_t size = is_slow ? 1 << 18 : 1 << 24;
        const Buffer<float> x(gpu(), size);
        const Buffer<float> y(gpu(), size);
        // Equal values make every rounding error point the same way.
        for (const auto& values : {random_floats(size), std::vector(size, 0.1f)}) {
            x.write(values);
            const float total = glisk::reduce(x);
            glisk::inclusive_scan(x, y);
            const auto sums = y.read();
            double sum = 0;
            double worst = 0;
            for (std::size_t i = 0; i < size; ++i) {
                sum += values[i];
                worst = std::max(worst, std::abs(sums[i] - sum) / sum);
            }
            CHECK(std::abs(total - sum) < 3e-7 * sum);
            CHECK(worst < 1e-6);
            glisk::inclusive_scan(x, y);
            check_same(y.read(), sums);
            CHECK(glisk::reduce(x) == total);
        }
        const float infinity = std::numeric_limits<float>::infinity();
        x.slice(100, 1).fill(infinity);
        CHECK(glisk::reduce(x) == infinity);
    });
}

TEST_CASE("a thousand scans never differ") {
    // On a CPU driver, look-back is too slow for so many.
    const bool is_software = gpu().info().is_software;
    const Buffer<float> x(gpu(), random_floats(is_software ? 20000 : 1 << 24));
    const Buffer<float> first(gpu(), x.size());
    const Buffer<float> again(gpu(), x.size());
    const auto differences =
        glisk::map([](UInt a, UInt b) { return UInt(a != b); }, first.as<std::uint32_t>(), again.as<std::uint32_t>());
    glisk::inclusive_scan(x, first);
    const WordBuffer found(gpu(), is_software ? 10 : 1000);
    for (std::size_t i = 0; i < found.size(); ++i) {
        again.fill(0);
        glisk::inclusive_scan(x, again);
        glisk::reduce_into(differences, found.slice(i, 1));
    }
    check_same(found.read(), Words(found.size()));
    again.fill(-1);
    CHECK(glisk::reduce(differences) == x.size());
}

TEST_CASE("segments are reduced and scanned apart") {
    for_each_case([](std::size_t size) {
        const auto values = random_affines(size);
        const Words offsets = random_offsets(size);
        const Buffer<Affine> x(gpu(), values);
        const WordBuffer starts(gpu(), offsets);
        std::vector<Affine> expected;
        for (std::size_t s = 0; s + 1 < offsets.size(); ++s)
            expected.push_back(
                std::accumulate(values.begin() + offsets[s], values.begin() + offsets[s + 1], Affine{}, then));
        const Fenced totals(std::vector(expected.size(), Affine{9, 9}));
        glisk::segmented_reduce(x, starts, totals.view, composition());
        check_same(totals.read(), expected);

        const Words words = random_words(size);
        const WordBuffer y(gpu(), words);
        glisk::segmented_exclusive_scan(y, starts, y);
        Words sums(size);
        for (std::size_t i = 1; i < size; ++i)
            sums[i] = std::binary_search(offsets.begin(), offsets.end(), i) ? 0 : sums[i - 1] + words[i - 1];
        check_same(y.read(), sums);
    });
    const Buffer<float> x(gpu(), {1, 2, 3, 4, 5});
    glisk::segmented_inclusive_scan(x, WordBuffer(gpu(), {0, 2, 2, 5}), x);
    CHECK(x.read() == std::vector<float>{1, 3, 3, 7, 12});
}

TEST_CASE("a buffer may be larger than a storage block") {
    if (gpu().info().is_software && glisk::strategy(gpu()) != glisk::Strategy::serial) return; // Too slow.
    const std::size_t block = gpu().info().limits.storage_block_bytes;
    if (block > gpu().info().limits.memory_bytes / 16) return; // Too large.
    const WordBuffer whole(gpu(), block / 4 + 100001);
    const auto x = whole.slice(1);
    x.fill(1);
    glisk::inclusive_scan(x, x);
    const auto is_right =
        glisk::map([](UInt sum, UInt i) { return UInt(sum == i + 1U); }, x, glisk::indices(gpu(), x.size()));
    CHECK(glisk::reduce(is_right) == x.size());
}

TEST_CASE("functions with loops stay under llvmpipe's loop cap") {
    const auto slow_sum = glisk::glsl<std::uint32_t>(R"(
        uint add(uint a, uint b) {
            for (uint i = 0u; i < 40u + (a & 1u) && b != 0u; ++i) {
                uint carries = (a & b) << 1u;
                a ^= b;
                b = carries;
            }
            return a;
        })");
    const auto slow_copy =
        glisk::glsl<std::uint32_t>("uint f(uint n) { uint i = 0u; while (i * i < n * n) ++i; return i; }");
    const Words values = random_words(20000, 400);
    const WordBuffer x(gpu(), values);
    CHECK(glisk::reduce(glisk::map(slow_copy, x), {slow_sum, 0}) == std::accumulate(values.begin(), values.end(), 0U));
}
