#pragma once

#include <glisk/detail/for_each.hpp>
#include <glisk/detail/type_name.hpp>

#include <glm/detail/qualifier.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace glisk {

/// `none` for structs and arrays; `byte` for std::byte, which stands for untyped memory.
enum class Scalar : std::uint8_t {
    none,
    byte,
    boolean,
    int8,
    uint8,
    int16,
    uint16,
    int32,
    uint32,
    int64,
    uint64,
    float32,
    float64,
};

/// A scalar, a vector of `rows` scalars, or a matrix of `columns` such vectors.
struct Shape {
    Scalar scalar = Scalar::none;
    int rows = 1;
    int columns = 1;

    [[nodiscard]] constexpr int components() const { return rows * columns; }
    friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

struct TypeInfo;

struct MemberInfo {
    std::string_view name;
    std::size_t offset = 0;
    const TypeInfo* type = nullptr;
};

/// What the library knows of a C++ type: a shape, an array, a described struct, or only a size.
struct TypeInfo {
    std::string_view name;
    std::size_t size = 0;
    Shape shape{};
    const TypeInfo* element = nullptr; ///< Of an array.
    std::size_t count = 0;             ///< Of an array.
    std::span<const MemberInfo> members{};

    [[nodiscard]] constexpr bool has_shape() const { return shape.scalar != Scalar::none; }
    [[nodiscard]] constexpr bool is_opaque() const { return !has_shape() && element == nullptr && members.empty(); }
};

/// A struct that GLISK_STRUCT describes. One that derives from it is not, since it may have more members.
template <class T>
concept Described = requires { glisk_members(std::type_identity<std::remove_cv_t<T>>()); };

namespace detail {

template <class T> constexpr Scalar scalar_of() {
    if constexpr (std::is_same_v<T, std::byte>) {
        return Scalar::byte;
    } else if constexpr (std::is_enum_v<T>) {
        return scalar_of<std::underlying_type_t<T>>();
    } else if constexpr (std::is_same_v<T, bool>) {
        return Scalar::boolean;
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
        const int rank = sizeof(T) == 8 ? 3 : int(sizeof(T)) / 2;
        return Scalar(int(Scalar::int8) + 2 * rank + int(std::is_unsigned_v<T>));
    } else if constexpr (std::is_same_v<T, float>) {
        return Scalar::float32;
    } else {
        return std::is_same_v<T, double> ? Scalar::float64 : Scalar::none;
    }
}

template <class T> inline constexpr Shape shape_of{scalar_of<T>()};
template <glm::length_t N, class T, glm::qualifier Q>
inline constexpr Shape shape_of<glm::vec<N, T, Q>>{scalar_of<T>(), N};
template <glm::length_t C, glm::length_t R, class T, glm::qualifier Q>
inline constexpr Shape shape_of<glm::mat<C, R, T, Q>>{scalar_of<T>(), R, C};

template <class T> struct ArrayTraits {
    using Element = void;
};
template <class T, std::size_t N> struct ArrayTraits<T[N]> {
    using Element = T;
};
template <class T, std::size_t N> struct ArrayTraits<std::array<T, N>> {
    using Element = T;
};

template <class T> inline constexpr auto members_of = glisk_members(std::type_identity<T>());

template <class T> constexpr TypeInfo describe();
template <class T> inline constexpr TypeInfo type_info_of = describe<T>();

template <class T> constexpr TypeInfo describe() {
    using Element = std::remove_cv_t<typename ArrayTraits<T>::Element>;
    TypeInfo info{type_name<T>(), sizeof(T), shape_of<T>};
    if constexpr (!std::is_void_v<Element>) {
        info.element = &type_info_of<Element>;
        info.count = sizeof(T) / sizeof(Element);
    } else if constexpr (Described<T>) {
        info.members = members_of<T>;
    }
    return info;
}

} // namespace detail

template <class T> constexpr const TypeInfo& type_info() { return detail::type_info_of<std::remove_cv_t<T>>; }

/// The bytes that one scalar takes in C++.
constexpr std::size_t size_of(Scalar scalar) {
    constexpr std::array<std::size_t, 13> sizes{0, 1, 1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return sizes[std::size_t(scalar)];
}

} // namespace glisk

#define GLISK_DETAIL_MEMBER(member)                                                                                    \
    ::glisk::MemberInfo{#member, offsetof(Self, member), &::glisk::type_info<decltype(Self::member)>()},

#define GLISK_DETAIL_COUNT(member) +1

#define GLISK_DETAIL_TWIN(member) typename GliskMap::template Of<decltype(Self::member)> member;

/// Describes a struct's members, so that each is checked against GLSL and can be named in a C++ kernel.
/// Write it in the struct's namespace.
#define GLISK_STRUCT(Type, ...)                                                                                        \
    [[maybe_unused]] constexpr auto glisk_members(std::type_identity<Type>)                                            \
        -> std::array<::glisk::MemberInfo, 0 GLISK_DETAIL_FOR_EACH(GLISK_DETAIL_COUNT, __VA_ARGS__)> {                 \
        using Self = Type;                                                                                             \
        return {GLISK_DETAIL_FOR_EACH(GLISK_DETAIL_MEMBER, __VA_ARGS__)};                                              \
    }                                                                                                                  \
    template <class GliskMap> constexpr auto glisk_twin(const Type*, GliskMap*) {                                      \
        using Self = Type;                                                                                             \
        struct GliskTwin {                                                                                             \
            GLISK_DETAIL_FOR_EACH(GLISK_DETAIL_TWIN, __VA_ARGS__)                                                      \
        };                                                                                                             \
        return static_cast<GliskTwin*>(nullptr);                                                                       \
    }                                                                                                                  \
    static_assert(std::is_standard_layout_v<Type>, "GLISK_STRUCT needs a standard-layout struct")
