#pragma once

#include <glisk/program_options.hpp>

#include <optional>
#include <string_view>

namespace glisk::source {

/// GLSL with the number's exact value. An integer is an `int` if it fits one, else a `uint`, else 64 bits wide.
std::string literal(const Number& number);

/// As literal(), but a double is one decimal token wherever it has one, so that it can still become a float.
std::string decimal_literal(const Number& number);

/// GLSL for the number as a `bool`, `int`, `uint`, `float` or `double`, or nothing if it does not fit that type.
std::optional<std::string> literal(const Number& number, std::string_view type);

} // namespace glisk::source
