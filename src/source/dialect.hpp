#pragma once

#include "source/shader.hpp"

namespace glisk::source {

/// The version that the driver is given for a shader's `#version`.
int compiled_version(int written, const Dialect& dialect);

/// The extensions that a shader may use on any driver, since GLSL 4.30 or glisk does their work.
std::span<const std::string_view> provided_extensions();

} // namespace glisk::source
