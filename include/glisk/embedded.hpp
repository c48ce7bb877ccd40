#pragma once

#include <optional>
#include <string_view>

namespace glisk {

/// The text of a file from the library's `glsl/` folder, such as "glisk/random.glsl". `#include <...>` finds these.
std::optional<std::string_view> embedded_glsl(std::string_view path);

} // namespace glisk
