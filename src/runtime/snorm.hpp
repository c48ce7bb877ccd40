#pragma once

// NVIDIA 580 transfers floats to and from signed normalised formats by OpenGL 3's formula, in which 0 reads as 1/255.
// So glisk converts those itself, as shaders do (GL 4.3, 2.3.4).

#include <glisk/format.hpp>
#include <glisk/type_info.hpp>

#include <vector>

namespace glisk::detail {

inline bool is_snorm_as_float(Format format, const TypeInfo& type) {
    return format_info(format).type == ChannelType::snorm &&
           (type.element != nullptr ? *type.element : type).shape.scalar == Scalar::float32;
}

std::vector<std::byte> snorm_from_floats(std::span<const std::byte> floats, int bits);
std::vector<std::byte> floats_from_snorm(std::span<const std::byte> channels, int bits);

} // namespace glisk::detail
