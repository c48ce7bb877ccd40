#include "support/support.hpp"

#include <glisk/glisk.hpp>

TEST_CASE("the lanes of a subgroup exchange values") {
    const glisk::Program program(test::gpu(), R"(
        layout(local_size_x = 128) in;
        #include <glisk/subgroup.glsl>
        buffer Out { uint results[]; };
        void main() {
            uint rank = getLaneRank();
            uvec4 ballot = laneBallot(rank % 3u == 0u);
            uint found[7] = uint[](getLaneCount(), laneShuffle(rank, getLaneId() ^ 1u), laneAdd(rank),
                                   laneExclusiveAdd(rank), ballotCount(ballot), ballotCountBelow(ballot, getLaneId()),
                                   uint(laneAny(rank == 0u)) + 2u * uint(laneAll(rank != 127u)));
            for (uint i = 0u; i < 7u; ++i) results[rank * 7u + i] = found[i];
        })");
    const glisk::Buffer<std::uint32_t> results(test::gpu(), std::size_t{128} * 7);
    program.dispatch(128, results);
    const auto found = results.read();
    const std::uint32_t lanes = found[0];
    REQUIRE(lanes >= 4);
    std::vector<std::uint32_t> expected;
    for (std::uint32_t rank = 0; rank < 128; ++rank) {
        const std::uint32_t first = rank / lanes * lanes;
        const auto sum = [&](std::uint32_t end) { return (end - first) * (first + end - 1) / 2; };
        const auto votes = [&](std::uint32_t end) { return (end + 2) / 3 - (first + 2) / 3; };
        expected.insert(expected.end(), {lanes, rank ^ 1, sum(first + lanes), sum(rank), votes(first + lanes),
                                         votes(rank), (first == 0 ? 1U : 0U) + (first + lanes == 128 ? 0U : 2U)});
    }
    CHECK(found == expected);
}

TEST_CASE("a workgroup reduces and scans, with ready-made operators and with its own") {
    constexpr std::size_t threads = 192;
    const glisk::Program program(test::gpu(), R"(
        layout(local_size_x = 64, local_size_y = 3) in;
        #include <glisk/workgroup.glsl>
        #define WORKGROUP_NAME Latest
        #define WORKGROUP_TYPE ivec2
        #define WORKGROUP_COMBINE(a, b) (b.y != 0 ? b : a)
        #define WORKGROUP_IDENTITY ivec2(0)
        #include <glisk/workgroup_operator.glsl>
        readonly buffer In { int values[]; };
        buffer Out { ivec4 results[]; };
        void main() {
            int value = values[getLaneRank()];
            results[getLaneRank()] = ivec4(workgroupExclusiveAdd(value), workgroupInclusiveMin(float(value)),
                                           workgroupMax(uint(value)), workgroupInclusiveLatest(ivec2(value, value > 0)).x);
        })");
    std::vector<int> values;
    std::uint32_t greatest = 0;
    for (std::size_t i = 0; i < threads; ++i)
        greatest = std::max(greatest, std::uint32_t(values.emplace_back(int(i * 37 % 101) - 80)));
    std::vector<glm::ivec4> expected;
    glm::ivec4 next(0, values[0], greatest, 0);
    for (const int value : values) {
        next.y = std::min(next.y, value);
        if (value > 0) next.w = value;
        expected.push_back(next);
        next.x += value;
    }
    const glisk::Buffer<glm::ivec4> results(test::gpu(), threads);
    program.dispatch_groups(1, glisk::Buffer<int>(test::gpu(), values), results);
    CHECK((results.read() == expected));
}
