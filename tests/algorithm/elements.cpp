#include "algorithm/cases.hpp"

#include <numeric>

using namespace glisk::shader;
using namespace test;
using glisk::Buffer;

TEST_CASE("the design's example runs") {
    const std::vector<float> host = random_floats(1000);
    const Buffer<float> x(gpu(), host), y(gpu(), 1000), z(gpu(), 1000), kept(gpu(), 1000);
    const WordBuffer count(gpu(), 1), bins(gpu(), 2);

    float total = glisk::reduce(x);
    float top = glisk::reduce(x, glisk::maximum);
    glisk::inclusive_scan(x, y);
    glisk::exclusive_scan(x, y);
    glisk::copy_if(x, kept, count, [](Float v, Float limit) { return v > limit; }, 0.5f);
    glisk::histogram(x, bins, {.lower = 0, .upper = 1});
    auto lengths = glisk::map([](Float u, Float v, Float k) { return k * sqrt(u * u + v * v); }, x, y, 2.f);
    glisk::copy(lengths, z);
    float sum = glisk::reduce(lengths);
    const auto written = z.read();
    glisk::copy(glisk::map(glisk::glsl<float>("float add(float a, float b) { return a + b; }"), x, y), z);

    const WordBuffer order(gpu(), 1000);
    glisk::sort_by_key(kept, order, {.count = count, .descending = true});
    CHECK(kept.read()[0] == top);

    const auto above = std::uint32_t(std::count_if(host.begin(), host.end(), [](float v) { return v > 0.5f; }));
    CHECK(std::abs(total - std::accumulate(host.begin(), host.end(), 0.0)) < 1e-3);
    CHECK(top == *std::max_element(host.begin(), host.end()));
    CHECK(count.read() == Words{above});
    CHECK(bins.read() == Words{1000 - above, above});
    CHECK(std::abs(written[0] - 2 * host[0]) < 1e-6);
    CHECK(std::abs(sum / std::accumulate(written.begin(), written.end(), 0.0) - 1) < 1e-6);
    CHECK(std::abs(z.read().back() - total) < 1e-3);
}

TEST_CASE("maps nest over buffers of any type and offset, indices and scalars") {
    for_each_case([](std::size_t size) {
        const auto affines = random_affines(size);
        const auto bytes = random_values<std::uint8_t>(size, [](std::uint32_t word) { return std::uint8_t(word); });
        const Fenced a(affines, 2);
        const Fenced b(bytes, 3);
        const Fenced y{std::vector<glm::uvec3>(size)};
        const auto inner = glisk::map([](Struct<Affine> f, UInt v) { return f.scale * v + f.shift; }, a.view, b.view);
        const auto outer = [](UInt v, UInt i, Bool flip, Struct<Affine> g) {
            return UVec3(v, i, select(flip, g.shift, g.scale));
        };
        glisk::copy(glisk::map(outer, inner, glisk::indices(gpu(), size), true, Affine{5, 6}), y.view);
        std::vector<glm::uvec3> expected;
        expected.reserve(size);
        for (std::size_t i = 0; i < size; ++i)
            expected.emplace_back(affines[i].scale * bytes[i] + affines[i].shift, i, 6);
        check_same(y.read(), expected);
    });
}

TEST_CASE("a new scalar compiles and allocates nothing, and a new capture is honoured") {
    const Buffer<int> x(gpu(), {1, 2, 3});
    const auto scaled = [&](int k) {
        return glisk::reduce(glisk::map([](Int v, Int scale) { return v * scale; }, x, k));
    };
    CHECK(scaled(2) == 12);
    const glisk::Stats before = gpu().stats();
    CHECK(scaled(3) == 18);
    CHECK(gpu().stats().compiles == before.compiles);
    CHECK(gpu().stats().allocations == before.allocations);
    CHECK(gpu().stats().dispatches == before.dispatches + 1);
    for (const int k : {4, 5}) CHECK(glisk::reduce(glisk::map([k](Int v) { return v * k; }, x)) == 6 * k);
}

TEST_CASE("copy_if keeps the order, and leaves the rest of the output alone") {
    for_each_case([](std::size_t size) {
        const Words values = random_words(size, 100);
        const WordBuffer x(gpu(), values);
        const WordBuffer count(gpu(), {7, 7});
        for (const std::uint32_t limit : {0, 50, 100}) {
            const Fenced kept(Words(size, 777), 1);
            glisk::copy_if(x, kept.view, count.slice(1), [](UInt v, UInt below) { return v < below; }, limit);
            Words expected(size, 777);
            const auto end =
                std::copy_if(values.begin(), values.end(), expected.begin(), [&](auto v) { return v < limit; });
            check_same(kept.read(), expected);
            CHECK(count.read() == Words{7, std::uint32_t(end - expected.begin())});
        }
    });
}

TEST_CASE("partition is stable, runs in place, and may replace the count that limits it") {
    for_each_case([](std::size_t size) {
        auto values = random_affines(size);
        const Fenced x(values);
        const std::size_t live = size - size / 5;
        const WordBuffer count(gpu(), {std::uint32_t(live)});
        glisk::partition(x.view, x.view, count, {.count = count}, [](Struct<Affine> f) { return f.shift % 3U == 0U; });
        const auto end = std::stable_partition(values.begin(), values.begin() + std::ptrdiff_t(live),
                                               [](Affine f) { return f.shift % 3 == 0; });
        check_same(x.read(), values);
        CHECK(count.read()[0] == end - values.begin());
    });
}

TEST_CASE("unique keeps the first of each run") {
    for_each_case([](std::size_t size) {
        Words values = random_words(size, 2);
        const WordBuffer x(gpu(), values);
        const WordBuffer count(gpu(), {7});
        glisk::unique(x, x, count);
        values.erase(std::unique(values.begin(), values.end()), values.end());
        REQUIRE(count.read()[0] == values.size());
        check_same(x.slice(0, values.size()).read(), values);
    });
}

TEST_CASE("a histogram of integers is exact") {
    for_each_case([](std::size_t size) {
        const Words words = random_words(size);
        const WordBuffer x(gpu(), words);
        const auto bytes = x.as<std::uint8_t>().slice(0, size * 4 - size % 4);
        Words expected(256);
        for (const std::uint8_t byte : bytes.read()) ++expected[byte];
        const Fenced of_bytes(Words(256, 9), 1);
        glisk::histogram(bytes, of_bytes.view);
        check_same(of_bytes.read(), expected);

        // The larger number does not fit shared memory.
        for (const std::size_t bins : {7, 20011}) {
            constexpr std::int64_t lower = -2000000011, upper = 1900000003;
            expected.assign(bins, 0);
            for (const std::uint32_t word : words)
                if (int(word) >= lower && int(word) < upper) ++expected[(int(word) - lower) * bins / (upper - lower)];
            const Fenced found(Words(bins, 9));
            glisk::histogram(x.as<int>(), found.view, {.lower = lower, .upper = upper});
            check_same(found.read(), expected);
        }
    });
}

TEST_CASE("a histogram's bins hold their lower edge and not their upper") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const WordBuffer bins(gpu(), 3);
    glisk::histogram(Buffer<float>(gpu(), {-1, -1.01f, 0, std::nextafter(2.f, 0.f), 2, nan, 1e30f}), bins,
                     {.lower = -1, .upper = 2});
    CHECK(bins.read() == Words{1, 1, 1});
    const Buffer<int> x(gpu(), {-1, 0, 2, 3, 5, 6, 8, 9});
    glisk::histogram(x, bins, {.upper = 9});
    CHECK(bins.read() == Words{2, 2, 2});
    glisk::histogram(x, bins, {.lower = 2, .count = WordBuffer(gpu(), {3})});
    CHECK(bins.read() == Words{1, 0, 0});
}

TEST_CASE("iota, gather, scatter and lower_bound follow indices") {
    for_each_case([](std::size_t size) {
        const Fenced ramp(std::vector<int>(size), 1);
        glisk::iota(ramp.view, -5, 3);
        std::vector<int> steps(size);
        for (std::size_t i = 0; i < size; ++i) steps[i] = -5 + 3 * int(i);
        check_same(ramp.read(), steps);

        // A permutation, of which some fall outside.
        Words places(size);
        for (std::size_t i = 0; i < size; ++i) places[i] = std::uint32_t(i * 104729 % size + 2);
        const WordBuffer at(gpu(), places);
        std::vector<int> gathered(size, 1), scattered(size, 1);
        const Fenced from(gathered), to(scattered);
        glisk::gather(ramp.view, at, from.view);
        glisk::scatter(ramp.view, at, to.view);
        for (std::size_t i = 0; i < size; ++i) {
            if (places[i] >= size) continue;
            gathered[i] = steps[places[i]];
            scattered[places[i]] = steps[i];
        }
        check_same(from.read(), gathered);
        check_same(to.read(), scattered);

        Words sorted = random_words(size, 1000);
        std::sort(sorted.begin(), sorted.end());
        const Words needles = random_words(9000, 1002);
        const Fenced found(Words(needles.size(), 9));
        glisk::lower_bound(WordBuffer(gpu(), sorted), WordBuffer(gpu(), needles), found.view);
        Words expected;
        for (const std::uint32_t needle : needles)
            expected.push_back(std::uint32_t(std::lower_bound(sorted.begin(), sorted.end(), needle) - sorted.begin()));
        check_same(found.read(), expected);
    });
}

TEMPLATE_TEST_CASE("lower_bound finds each place of a table that it samples", "", float, std::int64_t) {
    for_each_strategy([] {
        auto& tuning = glisk::algo::tuning_of(gpu());
        const std::size_t usual = std::exchange(tuning.long_search, 200);
        const SmallBlocks small;
        // With no, one and two levels of samples, and with whole runs or some elements past the last.
        for (const auto& [size, levels] : {std::pair{199, 0}, {208, 1}, {223, 1}, {20011, 2}}) {
            INFO("size " << size);
            // Values repeat across the ends of runs and windows. The needles reach past both ends of the table.
            std::vector<TestType> sorted;
            for (const std::uint32_t word : random_words(std::size_t(size), std::uint32_t(size / 2)))
                sorted.push_back(TestType(int(word) - 50));
            std::ranges::sort(sorted);
            std::vector<TestType> needles;
            Words expected;
            for (int value = size / 2 - 48; value > -53; --value) {
                needles.push_back(TestType(value));
                expected.push_back(std::uint32_t(std::ranges::lower_bound(sorted, TestType(value)) - sorted.begin()));
            }
            const WordBuffer count(gpu(), {std::uint32_t(needles.size())});
            needles.push_back(0);
            expected.push_back(7);

            const Fenced table(sorted, 1);
            const Buffer<TestType> wanted(gpu(), needles);
            const Fenced found(Words(needles.size(), 7));
            const auto before = gpu().stats().dispatches;
            glisk::lower_bound(table.view, wanted, found.view, {.count = count});
            CHECK(gpu().stats().dispatches - before >= std::uint64_t(1 + 2 * levels));
            check_same(found.read(), expected);
        }
        tuning.long_search = usual;
    });
}

TEST_CASE("algorithms refuse wrong lengths, overlaps and bounds, and change nothing") {
    const WordBuffer x(gpu(), {1, 2, 3, 4}, {"x"});
    const WordBuffer y(gpu(), 4);
    const WordBuffer shorter(gpu(), 3);
    const WordBuffer count(gpu(), 1);
    const auto add = [](UInt a, UInt b) { return a + b; };
    const auto is_odd = [](UInt a) { return a % 2U == 1U; };
    REQUIRE_ERROR(glisk::map(add, x, shorter), size_mismatch, "argument 1 holds 4", "argument 2 holds 3");
    REQUIRE_ERROR(glisk::copy(glisk::map(add, x, y), shorter), size_mismatch, "holds 4", "holds 3");
    REQUIRE_ERROR(glisk::inclusive_scan(x, shorter), size_mismatch, "inclusive_scan");
    REQUIRE_ERROR(glisk::reduce_into(x, y), size_mismatch, "one element");
    REQUIRE_ERROR(glisk::copy_if(x, shorter, count, is_odd), size_mismatch, "all may be kept");
    REQUIRE_ERROR(glisk::unique(x, y, count.slice(1)), size_mismatch, "count");
    REQUIRE_ERROR(glisk::segmented_reduce(x, y, count), size_mismatch, "need 2 offsets");
    REQUIRE_ERROR(glisk::scatter(x, shorter, y), size_mismatch, "indices");
    REQUIRE_ERROR(glisk::gather(x, shorter, y), size_mismatch, "gather");

    REQUIRE_ERROR(glisk::exclusive_scan(x.slice(1), x.slice(0, 3)), overlap, "'x'", "element for element");
    REQUIRE_ERROR(glisk::copy(glisk::map(add, shorter, x.slice(1)), x.slice(0, 3)), overlap, "'x'");
    REQUIRE_ERROR(glisk::reduce_into(x, x.slice(0, 1)), overlap, "the result");
    REQUIRE_ERROR(glisk::copy_if(x, y, y, is_odd), overlap, "the count");
    REQUIRE_ERROR(glisk::inclusive_scan(x, y, glisk::plus, {.count = y}), overlap, "the count");
    REQUIRE_ERROR(glisk::gather(x, y, x), overlap, "gather");
    REQUIRE_ERROR(glisk::histogram(x, x), overlap, "bins");
    REQUIRE_ERROR(glisk::segmented_inclusive_scan(y, x, x), overlap, "offsets");

    REQUIRE_ERROR(glisk::histogram(x, y, {.lower = 1, .upper = 1}), invalid_value, "less than");
    REQUIRE_ERROR(glisk::histogram(x, y, {.lower = 0.5}), invalid_value, "whole numbers");
    REQUIRE_ERROR(glisk::histogram(x.as<float>(), y, {.lower = -3e38, .upper = 3e38}), invalid_value, "too wide");
    REQUIRE_ERROR(glisk::reduce(x.as<std::byte>().slice(1, 4).as<float>()), misaligned, "byte 1");
    REQUIRE_ERROR(glisk::reduce(glisk::indices(gpu(), std::size_t{1} << 32)), limit_exceeded, "4294967296");

    const auto dangling = glisk::map(add, x, WordBuffer(gpu(), 4));
    REQUIRE_ERROR(glisk::copy(dangling, y), destroyed);
    const glisk::Context other;
    REQUIRE_ERROR(glisk::inclusive_scan(x, WordBuffer(other, 4)), wrong_context, "the output");
    CHECK(x.read() == Words{1, 2, 3, 4});
    CHECK(y.read() == Words{0, 0, 0, 0});
}
