#pragma once

#include <glisk/type_info.hpp>

#include <string>

namespace glisk {

enum class Layout { std430, std140 };

/// Where GLSL puts a value of some type (OpenGL 4.3, section 7.6.2.2).
struct TypeLayout {
    std::size_t alignment = 1;
    std::size_t size = 0;
    std::size_t stride = 0; ///< Between the elements of an array of the type.
    bool matches = false;   ///< Whether C++ has every scalar inside one value at the same byte.
};

namespace detail {

constexpr std::size_t round_up(std::size_t value, std::size_t step) { return (value + step - 1) / step * step; }

// std140 rounds the alignment of arrays, matrices and structs up to that of a vec4.
constexpr std::size_t aggregate_alignment(std::size_t alignment, Layout layout) {
    return layout == Layout::std140 ? round_up(alignment, 16) : alignment;
}

} // namespace detail

/// The layout of the GLSL type that corresponds to `type`. A struct that is not described never matches.
constexpr TypeLayout layout_of(const TypeInfo& type, Layout layout = Layout::std430) {
    TypeLayout result{1, 0, 0, !type.is_opaque()};
    if (type.has_shape()) {
        const std::size_t scalar = size_of(type.shape.scalar) == 8 ? 8 : 4;
        const auto rows = std::size_t(type.shape.rows);
        result.alignment = scalar * (rows == 3 ? 4 : rows);
        result.size = scalar * rows;
        result.matches = scalar == size_of(type.shape.scalar);
        if (type.shape.columns > 1) {
            result.alignment = detail::aggregate_alignment(result.alignment, layout);
            result.size = result.alignment * std::size_t(type.shape.columns);
            result.matches = result.matches && result.size == type.size;
        }
    } else if (type.element != nullptr) {
        const TypeLayout element = layout_of(*type.element, layout);
        result.alignment = detail::aggregate_alignment(element.alignment, layout);
        result.size = element.stride * type.count;
        result.matches = element.matches && (type.count == 1 || element.stride == type.element->size);
    } else {
        for (const MemberInfo& member : type.members) {
            const TypeLayout inner = layout_of(*member.type, layout);
            const std::size_t offset = detail::round_up(result.size, inner.alignment);
            result.matches = result.matches && inner.matches && offset == member.offset;
            result.size = offset + inner.size;
            if (inner.alignment > result.alignment) result.alignment = inner.alignment;
        }
        result.alignment = detail::aggregate_alignment(result.alignment, layout);
        result.size = detail::round_up(type.is_opaque() ? type.size : result.size, result.alignment);
    }
    result.stride = detail::round_up(result.size, detail::aggregate_alignment(result.alignment, layout));
    return result;
}

/// The byte at which GLSL puts a described struct's member number `index`.
constexpr std::size_t member_offset(const TypeInfo& type, std::size_t index, Layout layout = Layout::std430) {
    std::size_t end = 0;
    for (const MemberInfo& member : type.members.first(index)) {
        const TypeLayout inner = layout_of(*member.type, layout);
        end = detail::round_up(end, inner.alignment) + inner.size;
    }
    return detail::round_up(end, layout_of(*type.members[index].type, layout).alignment);
}

template <class T> inline constexpr TypeLayout std430 = layout_of(type_info<T>(), Layout::std430);
template <class T> inline constexpr TypeLayout std140 = layout_of(type_info<T>(), Layout::std140);

/// Whether an array of T has the same bytes in C++ and in GLSL: `static_assert(glisk::is_std430<Particle>);`.
template <class T> inline constexpr bool is_std430 = std430<T>.matches && sizeof(T) == std430<T>.stride;
template <class T> inline constexpr bool is_std140 = std140<T>.matches && sizeof(T) == std140<T>.stride;

/// "vec3", "mat4x3", "Particle" or "float[4]". Throws for a type that GLSL lacks.
std::string glsl_name(const TypeInfo& type);
/// The `struct` declarations that GLSL needs for a described type, nested ones first.
std::string glsl_declaration(const TypeInfo& type);

template <class T> std::string glsl_name() { return glsl_name(type_info<T>()); }
template <class T> std::string glsl_declaration() { return glsl_declaration(type_info<T>()); }

} // namespace glisk
