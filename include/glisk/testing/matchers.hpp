#pragma once

// Matchers for REQUIRE_THAT and CHECK_THAT in Catch2 2 and 3. Those need only match() and toString(), so this header
// does not depend on Catch2.

#include <glisk/testing/compare.hpp>

namespace glisk::testing {

template <class Compare> class Matcher {
public:
    explicit Matcher(Compare compare_with) : compare_(std::move(compare_with)) {}

    template <class Actual> bool match(const Actual& actual) const {
        result_ = compare_(actual);
        return result_.agrees;
    }

    [[nodiscard]] std::string toString() const { return "\n" + result_.message; }

private:
    Compare compare_;
    mutable Comparison result_;
};

/// `REQUIRE_THAT(buffer, Matches(expected, {.ulps = 2}))`, for a host range, a buffer or an image that outlives it.
template <class Expected> auto Matches(const Expected& expected, const Tolerance& tolerance = {}) {
    return Matcher(
        [&expected, tolerance](const auto& actual) { return testing::compare(actual, expected, tolerance); });
}

template <class T> auto Matches(std::initializer_list<T> expected, const Tolerance& tolerance = {}) {
    return Matcher([values = std::vector(expected), tolerance](const auto& actual) {
        return testing::compare(actual, values, tolerance);
    });
}

/// `REQUIRE_THAT(image, MatchesGolden("golden/blur.png"))`
inline auto MatchesGolden(std::filesystem::path file, const Tolerance& tolerance = {}, Pictures pictures = {}) {
    return Matcher([file = std::move(file), tolerance, pictures = std::move(pictures)](const ImageView& actual) {
        return compare_golden(actual, file, tolerance, pictures);
    });
}

} // namespace glisk::testing
