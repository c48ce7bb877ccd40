#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <utility>

namespace glisk {

namespace detail {
[[noreturn]] void refuse_extent(std::intmax_t value);
[[noreturn]] void refuse_extent(std::uintmax_t value);

template <std::integral I> constexpr int extent_axis(I value) {
    using Wide = std::conditional_t<std::is_signed_v<I>, std::intmax_t, std::uintmax_t>;
    if (std::cmp_less(value, 0) || std::cmp_greater(value, std::numeric_limits<int>::max())) refuse_extent(Wide{value});
    return static_cast<int>(value);
}
} // namespace detail

/// A size in threads, groups or pixels. Axes that are left out are 1; each holds 0 to 2^31-1.
struct Extent {
    int x = 0;
    int y = 1;
    int z = 1;

    constexpr Extent() = default;

    template <std::integral X, std::integral Y = int, std::integral Z = int>
    constexpr Extent(X width, Y height = 1, Z depth = 1)
        : x(detail::extent_axis(width)), y(detail::extent_axis(height)), z(detail::extent_axis(depth)) {}

    template <std::integral I, glm::qualifier Q> constexpr Extent(glm::vec<2, I, Q> size) : Extent(size.x, size.y) {}

    template <std::integral I, glm::qualifier Q>
    constexpr Extent(glm::vec<3, I, Q> size) : Extent(size.x, size.y, size.z) {}

    operator glm::ivec2() const { return {x, y}; }
    operator glm::ivec3() const { return {x, y, z}; }

    constexpr int operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    [[nodiscard]] constexpr bool empty() const { return x == 0 || y == 0 || z == 0; }
    [[nodiscard]] constexpr std::size_t count() const { return std::size_t(x) * std::size_t(y) * std::size_t(z); }

    friend constexpr bool operator==(const Extent&, const Extent&) = default;
};

/// Prints "640x480"; trailing axes of 1 are left out.
std::ostream& operator<<(std::ostream& out, const Extent& extent);

} // namespace glisk
