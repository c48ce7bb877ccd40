#include "algorithm/device.hpp"
#include "algorithm/sort/tuning.hpp"
#include "support/support.hpp"

#include <glisk/algorithm/sort.hpp>
#include <glisk/glisk.hpp>

#include <algorithm>
#include <bit>
#include <compare>
#include <cstring>
#include <limits>
#include <numeric>
#include <random>

namespace {

using glisk::Buffer;
using glisk::Strategy;
using glisk::detail::SortTuning;
using Bytes = std::vector<std::byte>;
using Words = std::vector<std::uint32_t>;

/// Chooses a strategy for its scope, and undoes that and any change to the tuning.
struct SortSetup {
    explicit SortSetup(Strategy choice = Strategy::automatic) { set_strategy(test::gpu(), choice); }
    SortSetup(const SortSetup&) = delete;
    SortSetup& operator=(const SortSetup&) = delete;
    ~SortSetup() {
        set_strategy(test::gpu(), Strategy::automatic);
        tuning = SortTuning(test::gpu());
        glisk::detail::limit_block_bytes(test::gpu(), 0);
    }

    SortTuning& tuning = test::gpu().local<SortTuning>();
};

struct SortCase {
    std::size_t size;
    std::size_t value_bytes = 4;
    std::uint64_t varying_bits = ~std::uint64_t{0}; ///< The others are set in every key.
    std::uint64_t distinct = 0;                     ///< 0: any number.
    std::size_t offset = 0;                         ///< In elements.
    bool in_place = true;
    std::optional<std::uint32_t> count{};
    glisk::SortOptions options{};
};

/// A slice with other data on both sides, to show stray writes.
struct Framed {
    Framed(const Bytes& content, std::size_t lead_bytes, std::byte frame)
        : expected(lead_bytes + content.size() + 13, frame), buffer(test::gpu(), expected.size()), lead(lead_bytes),
          view(buffer.slice(lead, content.size())) {
        std::ranges::copy(content, expected.begin() + std::ptrdiff_t(lead));
        buffer.write(expected);
    }

    void expect_in_order(const Bytes& from, const Words& order, std::size_t element) {
        for (std::size_t i = 0; i < order.size() && element > 0; ++i)
            std::memcpy(&expected[lead + i * element], &from[order[i] * element], element);
    }

    /// The first wrong byte, counted from the slice's start.
    [[nodiscard]] std::string fault() const {
        const Bytes found = buffer.read();
        const auto at = std::ranges::mismatch(found, expected).in1;
        return at == found.end() ? "none" : "byte " + std::to_string(at - found.begin() - std::ptrdiff_t(lead));
    }

    Bytes expected;
    Buffer<std::byte> buffer;
    std::size_t lead;
    glisk::View<std::byte> view;
};

glisk::detail::SortColumn column_of(const Framed& from, const Framed& to, std::size_t element) {
    glisk::detail::SortColumn column(from.view, to.view);
    column.element = element;
    return column;
}

template <class Key> bool sorts_before(Key a, Key b, const glisk::SortOptions& options) {
    if constexpr (std::is_unsigned_v<Key>) {
        const int bits = options.end_bit.value_or(8 * sizeof(Key)) - options.begin_bit;
        const auto part = [&](Key key) { return Key(key >> options.begin_bit) << (8 * sizeof(Key) - bits); };
        return bits > 0 && part(a) < part(b);
    } else if constexpr (std::is_integral_v<Key>) {
        return a < b;
    } else {
        return std::is_lt(std::strong_order(a, b));
    }
}

template <class Key> void check_sort(SortCase sort) {
    CAPTURE(sizeof(Key), sort.size, sort.value_bytes, sort.varying_bits, sort.distinct, sort.offset, sort.in_place,
            sort.count.value_or(sort.size), sort.options.descending, sort.options.begin_bit);
    std::mt19937_64 random(sort.size);
    std::vector<Key> keys(sort.size);
    for (Key& key : keys) {
        const std::uint64_t drawn = sort.distinct > 0 ? ~(random() % sort.distinct * 0x9E3779B97F4A7C15) : random();
        key = std::bit_cast<Key>(
            std::conditional_t<sizeof(Key) == 4, std::uint32_t, std::uint64_t>(drawn | ~sort.varying_bits));
    }
    const auto key_span = std::as_bytes(std::span(keys));
    const Bytes key_bytes(key_span.begin(), key_span.end());
    Bytes values(sort.size * sort.value_bytes);
    for (std::byte& byte : values) byte = std::byte(random());

    Words order(std::min<std::size_t>(sort.size, sort.count.value_or(sort.size)));
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, [&](std::uint32_t a, std::uint32_t b) {
        if (sort.options.descending) std::swap(a, b);
        return sorts_before(keys[a], keys[b], sort.options);
    });

    Framed keys_in(key_bytes, sort.offset * sizeof(Key), std::byte{1});
    Framed values_in(values, sort.offset * sort.value_bytes, std::byte{2});
    Framed other_keys(Bytes(key_bytes.size()), (sort.offset + 1) * sizeof(Key), std::byte{3});
    Framed other_values(Bytes(values.size()), (sort.offset + 2) * sort.value_bytes, std::byte{4});
    Framed& keys_out = sort.in_place ? keys_in : other_keys;
    Framed& values_out = sort.in_place ? values_in : other_values;
    keys_out.expect_in_order(key_bytes, order, sizeof(Key));
    values_out.expect_in_order(values, order, sort.value_bytes);

    const Buffer<std::uint32_t> counts(test::gpu(), {7, sort.count.value_or(0)});
    if (sort.count) sort.options.count = counts.slice(1);
    std::optional<glisk::detail::SortColumn> value_column;
    if (sort.value_bytes > 0) value_column = column_of(values_in, values_out, sort.value_bytes);
    sort_columns(glisk::detail::key_kind<Key>(), column_of(keys_in, keys_out, sizeof(Key)), value_column, sort.options);
    CHECK(keys_out.fault() == "none");
    CHECK(values_out.fault() == "none");
    if (!sort.in_place) CHECK(keys_in.fault() + ", " + values_in.fault() == "none, none");
}

constexpr auto check_unsigned = check_sort<std::uint32_t>;

} // namespace

TEST_CASE("sorts take buffers, slices and a count on the GPU") {
    const Buffer<int> keys(test::gpu(), {3, -1, 3, 0, 9});
    const Buffer<glm::vec2> values(test::gpu(), {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}});
    const Buffer<std::uint32_t> count(test::gpu(), {4});
    glisk::sort_by_key(keys, values, {.count = count, .descending = true});
    CHECK(keys.read() == std::vector{3, 3, 0, -1, 9});
    CHECK(values.read() == std::vector<glm::vec2>{{0, 0}, {2, 2}, {3, 3}, {1, 1}, {4, 4}});

    const Buffer<int> sorted(test::gpu(), 5);
    glisk::sort(glisk::View<const int>(keys), sorted);
    CHECK(sorted.read() == std::vector{-1, 0, 3, 3, 9});
    const std::uint64_t dispatches = test::gpu().stats().dispatches;
    glisk::sort(keys.slice(1));
    CHECK(test::gpu().stats().dispatches == dispatches + 1);
    CHECK(keys.read() == std::vector{3, -1, 0, 3, 9});
}

TEST_CASE("floats sort in the total order") {
    using limits = std::numeric_limits<float>;
    const std::vector<float> ordered{-limits::quiet_NaN(),
                                     -limits::infinity(),
                                     -1.f,
                                     -limits::denorm_min(),
                                     -0.f,
                                     0.f,
                                     limits::denorm_min(),
                                     limits::max(),
                                     limits::infinity(),
                                     limits::quiet_NaN()};
    const Words expected = Buffer<float>(test::gpu(), ordered).as<std::uint32_t>().read();
    const Buffer<float> keys(test::gpu(), std::vector(ordered.rbegin(), ordered.rend()));
    glisk::sort(keys);
    CHECK(keys.as<std::uint32_t>().read() == expected);
}

TEST_CASE("small sorts equal a stable sort") {
    const std::size_t most = SortSetup().tuning.small.size();
    for (const std::size_t size : {std::size_t{0}, std::size_t{1}, std::size_t{33}, most - 1, most}) {
        check_unsigned({.size = size, .distinct = 9, .offset = 3});
        check_sort<float>({.size = size, .value_bytes = 0, .in_place = false, .options = {.descending = true}});
        check_sort<double>({.size = size, .count = 20});
        check_sort<std::uint64_t>({.size = size, .options = {.begin_bit = 27, .end_bit = 62}});
    }
    check_unsigned({.size = 100, .count = 0});
    check_unsigned({.size = 100, .in_place = false, .options = {.begin_bit = 5, .end_bit = 5}});
}

TEST_CASE("each strategy equals a stable sort") {
    const int choice = GENERATE(1, 2, 3);
    CAPTURE(choice);
    const SortSetup setup{Strategy(choice)};
    const std::size_t least = setup.tuning.small.size() + 1;
    for (const std::size_t value_bytes : {0, 4}) {
        const std::size_t tile = (value_bytes == 0 ? setup.tuning.bare_keys : setup.tuning.narrow_keys).size();
        for (const std::size_t size : {least, 5 * tile - 1, 5 * tile, std::size_t{70'001}})
            check_unsigned({.size = size, .value_bytes = value_bytes, .offset = size % 7, .in_place = size % 2 == 1});
        for (const std::uint64_t distinct : {1, 2, 300})
            check_unsigned({.size = 9'001, .value_bytes = value_bytes, .distinct = distinct});
        check_unsigned({.size = 9'001, .value_bytes = value_bytes, .varying_bits = 0x0100'0301});
        check_sort<float>({.size = 9'001, .value_bytes = value_bytes, .options = {.descending = true}});
        check_sort<std::int32_t>({.size = 9'001, .value_bytes = value_bytes});
        for (const std::uint32_t count : {0U, 1U, 8'999U, ~0U})
            check_sort<float>({.size = 20'000, .value_bytes = value_bytes, .count = count});
    }
    // Odd numbers of passes cannot simply alternate between two arrays.
    for (const bool in_place : {true, false}) {
        check_unsigned(
            {.size = 9'001, .in_place = in_place, .count = 8'500, .options = {.begin_bit = 3, .end_bit = 22}});
        check_unsigned({.size = 9'001, .in_place = in_place, .options = {.descending = true, .end_bit = 3}});
    }
    check_sort<double>({.size = 9'001, .offset = 1, .options = {.descending = true}});
    check_sort<std::int64_t>({.size = 9'001, .distinct = 500});
    check_sort<std::uint64_t>({.size = 9'001, .options = {.begin_bit = 20, .end_bit = 55}});
    check_sort<std::uint64_t>({.size = 9'001, .options = {.begin_bit = 50}});
}

TEST_CASE("keys with no values keep their order within a bit range") {
    check_unsigned({.size = 9'001, .value_bytes = 0, .options = {.begin_bit = 8, .end_bit = 18}});
    check_sort<double>({.size = 9'001, .value_bytes = 0});
}

TEST_CASE("the serial strategy takes wider digits of many keys") {
    const SortSetup setup(Strategy::serial);
    setup.tuning.serial_wide_digits_from = 0;
    check_sort<float>({.size = 9'001, .offset = 1});
    check_sort<std::uint64_t>({.size = 9'001, .offset = 1, .options = {.begin_bit = 1}});
}

TEST_CASE("a guess of the lanes' order is right or is caught") {
    const SortSetup setup(Strategy::single_pass);
    setup.tuning.guesses_order = true;
    // llvmpipe runs eight lanes to the next barrier, so it serves several items out of order, but one in order.
    const int items = GENERATE(1, 2);
    setup.tuning.bare_keys = setup.tuning.narrow_keys = {256, items};
    for (const std::size_t value_bytes : {0, 4}) {
        check_unsigned({.size = 9'001, .value_bytes = value_bytes});
        check_unsigned({.size = 9'001, .value_bytes = value_bytes, .varying_bits = 0x8100'0301});
    }
}

TEST_CASE("a look back counts the tiles that stay silent") {
    const SortSetup setup(Strategy::single_pass);
    setup.tuning.withhold_every = 3;
    setup.tuning.patience = 2;
    setup.tuning.takes_tickets = false;
    check_unsigned({.size = 50'003});
}

TEST_CASE("values have any size") {
    for (const std::size_t value_bytes : {1, 2, 7, 8, 12, 48})
        for (const std::size_t size : {1, 5'003}) {
            check_unsigned({.size = size, .value_bytes = value_bytes, .distinct = 99, .offset = 1});
            check_unsigned({.size = size, .value_bytes = value_bytes, .in_place = false, .count = 4'001});
        }
}

TEST_CASE("arrays longer than a storage block are merged") {
    const SortSetup setup;
    glisk::detail::limit_block_bytes(test::gpu(), 4'000);
    for (const std::size_t size : {1'001, 2'000, 2'999, 5'003}) {
        check_unsigned({.size = size, .offset = 5});
        check_unsigned({.size = size, .distinct = 3, .in_place = false});
        check_unsigned({.size = size, .distinct = 1});
        for (const std::uint32_t count : {0, 1'000, 2'500})
            check_sort<float>({.size = size, .in_place = count == 0, .count = count, .options = {.descending = true}});
    }
    check_sort<double>({.size = 1'700, .value_bytes = 7, .offset = 1, .count = 1'650});
    glisk::detail::limit_block_bytes(test::gpu(), 40'000);
    check_unsigned({.size = 25'000, .value_bytes = 16, .count = 24'000});
}

TEST_CASE("a sort refuses what cannot work, and changes nothing") {
    const Buffer<std::uint32_t> keys(test::gpu(), {4, 3, 2, 1}, {"depths"});
    const Buffer<std::uint32_t> other(test::gpu(), 4);
    REQUIRE_ERROR(glisk::sort_by_key(keys, other.slice(1)), size_mismatch, "'depths' hold 4", "values hold 3");
    REQUIRE_ERROR(glisk::sort(keys, other.slice(1)), size_mismatch, "sorted keys");
    REQUIRE_ERROR(glisk::sort_by_key(keys, keys), overlap, "the keys", "the values");
    REQUIRE_ERROR(glisk::sort(keys.slice(1), keys.slice(0, 3)), overlap, "sorted keys");
    REQUIRE_ERROR(glisk::sort_by_key(keys, other, other, keys), overlap, "sorted");
    REQUIRE_ERROR(glisk::sort(keys, {.count = keys.slice(3)}), overlap, "the count");
    REQUIRE_ERROR(glisk::sort(keys, {.end_bit = 33}), out_of_range, "33", "32");
    REQUIRE_ERROR(glisk::sort(keys, {.begin_bit = 9, .end_bit = 8}), out_of_range, "begin_bit is 9");
    REQUIRE_ERROR(glisk::sort(keys.slice(1, 2).as<double>()), misaligned, "multiple of 8", "byte 4");
    const glisk::View<glm::vec2> gone = Buffer<glm::vec2>(test::gpu(), 4).slice(0);
    REQUIRE_ERROR(glisk::sort_by_key(keys, gone), destroyed, "");
    const glisk::Context second;
    REQUIRE_ERROR(glisk::sort_by_key(keys, Buffer<glm::vec2>(second, 4)), wrong_context, "contexts");
    CHECK(keys.read() == Words{4, 3, 2, 1});
}

TEST_CASE("repeated sorts allocate nothing, never wait, and never differ") {
    const bool is_software = test::gpu().info().is_software;
    Words random(is_software ? 30'000 : 3'000'017);
    std::ranges::generate(random, std::mt19937(1));
    const Buffer<std::uint32_t> keys(test::gpu(), random);
    const Buffer<std::uint32_t> sorted(test::gpu(), keys.size());
    const Buffer<std::uint32_t> moved(test::gpu(), keys.size());
    const Buffer<std::uint32_t> alone(test::gpu(), keys.size());
    std::ranges::sort(random);
    const Buffer<std::uint32_t> expected(test::gpu(), random);
    const Buffer<std::uint32_t> wrong(test::gpu(), 1);
    const glisk::Program compare(test::gpu(), R"(
        buffer A { uint sorted[]; }; buffer B { uint moved[]; }; buffer C { uint alone[]; };
        buffer D { uint expected[]; }; buffer E { uint wrong; };
        void main() {
            int i = getGlobalId().x;
            if (uvec3(sorted[i], moved[i], alone[i]) != uvec3(expected[i])) atomicAdd(wrong, 1u);
            sorted[i] = moved[i] = alone[i] = 0u;
        })");
    test::gpu().release_scratch(); // Else the pool frees what earlier tests left, part of the way through.
    glisk::Stats before;
    for (int repeat = 0; repeat < (is_software ? 3 : 1000); ++repeat) {
        glisk::sort_by_key(keys, keys, sorted, moved);
        glisk::sort(keys, alone);
        compare.dispatch(keys.size(), sorted, moved, alone, expected, wrong);
        if (repeat == 0) before = test::gpu().stats();
    }
    CHECK(test::gpu().stats().scratch_bytes == before.scratch_bytes);
    CHECK(test::gpu().stats().gl_objects == before.gl_objects);
    // The serial strategy makes buffer textures, which count as allocations though they have no memory.
    if (strategy(test::gpu()) != Strategy::serial) CHECK(test::gpu().stats().allocations == before.allocations);
    CHECK(test::gpu().stats().compiles == before.compiles);
    // The check for llvmpipe's loop cap waits.
    if (!test::gpu().info().quirks.caps_loops) CHECK(test::gpu().stats().waits == before.waits);
    CHECK(wrong.read() == Words{0});
}

TEST_CASE("a workgroup sorts what its invocations hold") {
    const int threads = GENERATE(96, 256);
    if (threads % glisk::detail::lane_count(test::gpu()) != 0) return;
    const glisk::Program program(test::gpu(), R"(
        layout(local_size_x = THREADS) in;
        #define WORKGROUP_SORT_ITEMS 3
        #include <glisk/workgroup_sort.glsl>
        buffer Depths { float depths[]; };
        buffer Order { uint order[]; };
        void main() {
            uint keys[3], values[3];
            for (uint k = 0u; k < 3u; ++k) {
                values[k] = workgroupSortPlace(k);
                keys[k] = values[k] < depths.length() ? sortableKey(depths[values[k]]) : ~0u;
            }
            workgroupSortByKey(keys, values);
            for (uint k = 0u; k < 3u; ++k)
                if (workgroupSortPlace(k) < order.length()) order[workgroupSortPlace(k)] = values[k];
        })",
                                 {.defines = {{"THREADS", threads}}});
    std::vector<float> depths(3 * threads - 5);
    std::mt19937 random(2);
    for (float& depth : depths) depth = float(random() % 50) * 0.37f - 9.f;
    Words expected(depths.size());
    std::iota(expected.begin(), expected.end(), 0U);
    std::ranges::stable_sort(expected, {}, [&](std::uint32_t i) { return depths[i]; });
    const Buffer<std::uint32_t> order(test::gpu(), depths.size());
    program.dispatch_groups(1, Buffer<float>(test::gpu(), depths), order);
    CHECK(order.read() == expected);
}

// Takes 2 GB and many seconds, so it runs only when asked for by its tag.
TEST_CASE("a sort passes llvmpipe's real storage block", "[.large]") {
    check_unsigned({.size = (std::size_t{1} << 25) + 12'345, .offset = 3});
}
