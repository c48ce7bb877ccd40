// The algorithms' own suites are too large for checked mode, so this runs each kernel on a few tiles and a part of one.

#include "checked/common.hpp"

#include <glisk/algorithm.hpp>

#include <random>

using namespace glisk;
using test::checked_gpu;

namespace {

std::vector<int> random_numbers(std::size_t count) {
    std::minstd_rand random(1);
    std::vector<int> numbers(count);
    for (int& number : numbers) number = int(random() % 2000) - 1000;
    return numbers;
}

} // namespace

TEST_CASE("the sort raises nothing in checked mode") {
    const std::vector<int> numbers = random_numbers(GENERATE(301U, 20011U));
    std::vector<int> expected = test::ramp(numbers.size());
    std::stable_sort(expected.begin(), expected.end(),
                     [&](int a, int b) { return numbers[std::size_t(a)] < numbers[std::size_t(b)]; });

    const Buffer<int> keys(checked_gpu(), numbers);
    const Buffer<int> order(checked_gpu(), test::ramp(numbers.size()));
    sort_by_key(keys, order);
    CHECK(order.read() == expected);
}

TEST_CASE("reductions, scans, selections and histograms raise nothing in checked mode") {
    Context& gpu = checked_gpu();
    const std::vector<int> numbers = random_numbers(GENERATE(301U, 20011U));
    const Buffer<int> input(gpu, numbers);
    const Buffer<int> output(gpu, numbers.size());
    std::vector<int> sums(numbers.size());
    std::partial_sum(numbers.begin(), numbers.end(), sums.begin());

    CHECK(reduce(input) == sums.back());
    inclusive_scan(input, output);
    CHECK(output.read() == sums);

    const Buffer<std::uint32_t> offsets(gpu, {0, 7, 7, std::uint32_t(numbers.size())});
    segmented_reduce(input, offsets, output.slice(0, 3));
    CHECK(output.slice(0, 3).read() == std::vector{sums[6], 0, sums.back() - sums[6]});

    std::vector<int> negatives;
    std::copy_if(numbers.begin(), numbers.end(), std::back_inserter(negatives), [](int number) { return number < 0; });
    const Buffer<std::uint32_t> count(gpu, 1);
    copy_if(input, output, count, [](const shader::Int& number) { return number < 0; });
    CHECK(output.slice(0, count.read().front()).read() == negatives);

    const Buffer<std::uint32_t> bins(gpu, 2);
    histogram(input, bins, {.lower = -1000, .upper = 1000});
    CHECK(bins.read().front() == negatives.size());
}
