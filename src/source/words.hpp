#pragma once

// What GLSL's operators, keywords and built-in functions do.

#include <cstddef>
#include <string_view>

namespace glisk::source {

/// `++` and `--` too.
bool is_assignment(std::string_view op);
/// Whether an expression may follow this word directly.
bool leads_expression(std::string_view word);
/// Whether the built-in function involves other invocations.
bool cooperates(std::string_view function);
bool built_in_writes(std::string_view function, std::size_t argument);

} // namespace glisk::source
