#pragma once

#include <glisk/testing/compare.hpp>

namespace glisk::testing {

/// One scalar of an element.
struct Field {
    std::size_t offset;
    Scalar scalar;
    std::string name; ///< Such as ".velocity.y".
};

/// How a run of elements is laid out and named.
struct Elements {
    std::size_t stride;
    std::vector<Field> fields;
    const char* noun;
    std::function<std::string(std::size_t)> name;
    std::string allowance; ///< The tolerance as the user gave it, from allowance_text().
};

/// " by more than 2 ulps", or nothing for an exact one. Throws for a tolerance that is negative or NaN.
std::string allowance_text(const Tolerance& tolerance);

/// Compares two runs of one length. `on_difference` gets the index of each element that differs.
Comparison tally(std::span<const std::byte> actual, std::span<const std::byte> expected, const Elements& elements,
                 const Tolerance& tolerance, const std::function<void(std::size_t)>& on_difference = {});

} // namespace glisk::testing
