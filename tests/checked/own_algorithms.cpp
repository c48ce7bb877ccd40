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
