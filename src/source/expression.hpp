#pragma once

#include "source/sources.hpp"

#include <map>
#include <optional>

namespace glisk::source {

struct Integer {
    std::int64_t value = 0;
    bool is_unsigned = false;
};

/// The integer constants with known values. A component of a vector or an array is under element_name().
using KnownValues = std::map<std::string, Integer, std::less<>>;

std::string element_name(std::string_view name, std::int64_t index);

/// A GLSL constant expression of integers and truth values, or nothing if it is beyond us.
std::optional<Integer> evaluate_constant(TokenSpan tokens, const KnownValues& known);

/// The expression of an #if or a #line, after macro expansion. Throws if it is not valid.
std::int64_t evaluate_directive(TokenSpan tokens, Location where, const Sources& sources);

} // namespace glisk::source
