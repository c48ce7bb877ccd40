#pragma once

#include <glisk/type_info.hpp>

#include <cmath>
#include <cstring>
#include <limits>
#include <string>
#include <utility>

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

/// Stores the number if it survives: integers exactly, and a double as the nearest float.
template <class To, class From> bool store_scalar(From value, std::byte* to) {
    if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
        if (!std::in_range<To>(value)) return false;
    } else if constexpr (std::is_integral_v<From>) {
        if (static_cast<long double>(To(value)) != static_cast<long double>(value)) return false;
    } else if constexpr (std::is_floating_point_v<To>) {
        if (std::isfinite(value) && std::abs(value) > std::numeric_limits<To>::max()) return false;
    } else {
        return false;
    }
    const auto converted = To(value); // NOLINT(bugprone-signed-char-misuse): int8_t is a number here
    std::memcpy(to, &converted, sizeof converted);
    return true;
}

/// The same, as the scalar that GLSL has.
template <class From> bool store_scalar(From value, Scalar scalar, std::byte* to) {
    switch (scalar) {
    case Scalar::boolean: return (value == 0 || value == 1) && store_scalar<std::uint32_t>(value, to);
    case Scalar::int32: return store_scalar<std::int32_t>(value, to);
    case Scalar::uint32: return store_scalar<std::uint32_t>(value, to);
    case Scalar::int64: return store_scalar<std::int64_t>(value, to);
    case Scalar::uint64: return store_scalar<std::uint64_t>(value, to);
    case Scalar::float32: return store_scalar<float>(value, to);
    default: return store_scalar<double>(value, to);
    }
}

/// As GLSL and its extensions spell it: "uint", "vec3", "u8vec4", "mat4x3".
std::string shape_name(Shape shape);

/// For errors: the GLSL name of a shape, or else the C++ name.
std::string short_name(const TypeInfo& type);

} // namespace glisk::detail
