#include <glisk/extent.hpp>

#include "support/text.hpp"

namespace glisk {

namespace detail {

void refuse_extent(std::intmax_t value) {
    if (value < 0) fail(Errc::invalid_value, "a size of ", value, " is negative");
    refuse_extent(std::uintmax_t(value));
}

void refuse_extent(std::uintmax_t value) {
    fail(Errc::limit_exceeded, "a size of ", value, " is past the limit of ", std::numeric_limits<int>::max(),
         " on each axis, since GLSL counts in int");
}

} // namespace detail

std::ostream& operator<<(std::ostream& out, const Extent& extent) {
    std::string text = std::to_string(extent.x);
    if (extent.y != 1 || extent.z != 1) text += 'x' + std::to_string(extent.y);
    if (extent.z != 1) text += 'x' + std::to_string(extent.z);
    return out << text;
}

} // namespace glisk
