#pragma once

#include <glisk/error.hpp>

#include <locale>
#include <span>
#include <sstream>
#include <string>
#include <string_view>

namespace glisk::detail {

/// Prints the parts one after another, the same in every locale.
template <class... Parts> std::string concat(const Parts&... parts) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    (out << ... << parts);
    return out.str();
}

template <class... Parts> [[noreturn]] void fail(Errc code, const Parts&... parts) {
    throw Error(code, concat(parts...));
}

/// "'a', 'b' and 'c'", with `last` in place of "and".
std::string quoted_list(std::span<const std::string> names, std::string_view last = "and");

/// "; did you mean 'x'?" for the candidate nearest to `name`, or nothing if none is near.
std::string did_you_mean(std::string_view name, std::span<const std::string> candidates);

/// ASCII only.
std::string lower_case(std::string_view text);

} // namespace glisk::detail
