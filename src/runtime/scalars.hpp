#pragma once

#include <glisk/type_info.hpp>

#include <cstring>
#include <string>

namespace glisk::detail {

inline bool is_floating(Scalar scalar) { return scalar == Scalar::float32 || scalar == Scalar::float64; }

/// The bytes that one scalar takes in GLSL.
inline std::size_t glsl_size_of(Scalar scalar) { return size_of(scalar) == 8 ? 8 : 4; }

/// Calls `visit` with the scalar at `bytes` in its own C++ type.
template <class Visit> decltype(auto) visit_scalar(Scalar scalar, const std::byte* bytes, Visit visit) {
    const auto load = [&](auto value) -> decltype(auto) {
        std::memcpy(&value, bytes, sizeof value);
        return visit(value);
    };
    switch (scalar) {
    case Scalar::int8: return load(std::int8_t{});
    case Scalar::int16: return load(std::int16_t{});
    case Scalar::uint16: return load(std::uint16_t{});
    case Scalar::int32: return load(std::int32_t{});
    case Scalar::uint32: return load(std::uint32_t{});
    case Scalar::int64: return load(std::int64_t{});
    case Scalar::uint64: return load(std::uint64_t{});
    case Scalar::float32: return load(float{});
    case Scalar::float64: return load(double{});
    default: return load(std::uint8_t{});
    }
}

/// As GLSL and its extensions spell it: "uint", "vec3", "u8vec4", "mat4x3".
std::string shape_name(Shape shape);

/// For errors: the GLSL name of a shape, or else the C++ name.
std::string short_name(const TypeInfo& type);

} // namespace glisk::detail
