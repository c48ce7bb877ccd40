#pragma once

#include "source/shader.hpp"

namespace glisk::source {

/// The version that the driver is given for a shader's `#version`.
int compiled_version(int written, const Dialect& dialect);

/// The extensions that a shader may use on any driver, since GLSL 4.30 or glisk does their work.
std::span<const std::string_view> provided_extensions();

/// The sampler type that stands in for one of Vulkan's bare textures, such as `utexture2D`. Nothing for other types.
std::optional<std::string> sampler_for(std::string_view type);

} // namespace glisk::source
