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
