#pragma once

// The traced types, and how they correspond to the host's.

#include <glisk/detail/overloads.hpp>

#include <new>

namespace glisk::shader {

template <class S, int Rows = 1, int Columns = 1> class Value;
template <class T> class Struct;
template <class T, std::size_t N = std::dynamic_extent> class FixedArray;

#define GLISK_DETAIL_VECTORS(S, Name, Prefix)                                                                          \
    using Name = Value<S>;                                                                                             \
    using Prefix##2 = Value<S, 2>;                                                                                     \
    using Prefix##3 = Value<S, 3>;                                                                                     \
    using Prefix##4 = Value<S, 4>;
GLISK_DETAIL_VECTORS(bool, Bool, BVec)
GLISK_DETAIL_VECTORS(std::int32_t, Int, IVec)
GLISK_DETAIL_VECTORS(std::uint32_t, UInt, UVec)
GLISK_DETAIL_VECTORS(float, Float, Vec)
GLISK_DETAIL_VECTORS(double, Double, DVec)
#undef GLISK_DETAIL_VECTORS

#define GLISK_DETAIL_MATRICES(S, Name, columns)                                                                        \
    using Name = Value<S, columns, columns>;                                                                           \
    using Name##x2 = Value<S, 2, columns>;                                                                             \
    using Name##x3 = Value<S, 3, columns>;                                                                             \
    using Name##x4 = Value<S, 4, columns>;
GLISK_DETAIL_MATRICES(float, Mat2, 2)
GLISK_DETAIL_MATRICES(float, Mat3, 3)
GLISK_DETAIL_MATRICES(float, Mat4, 4)
GLISK_DETAIL_MATRICES(double, DMat2, 2)
GLISK_DETAIL_MATRICES(double, DMat3, 3)
GLISK_DETAIL_MATRICES(double, DMat4, 4)
#undef GLISK_DETAIL_MATRICES

} // namespace glisk::shader

namespace glisk::tracer {

template <class...> inline constexpr bool never = false;

template <class T>
concept IsTraced = std::is_base_of_v<Handle, T>;

/// A scalar, vector or matrix, traced or on the host.
template <class T>
concept Numeric = requires { T::glisk_shape; } || detail::shape_of<T>.scalar != Scalar::none;

/// Operands for which an operator or a built-in function is ours.
template <class... T>
concept TracedOperands = (IsTraced<T> || ...) && (Numeric<T> && ...);

template <Scalar S>
using ScalarType =
    std::conditional_t<S == Scalar::float32, float,
                       std::conditional_t<S == Scalar::int32, std::int32_t,
                                          std::conditional_t<S == Scalar::uint32, std::uint32_t,
                                                             std::conditional_t<S == Scalar::float64, double, bool>>>>;

template <Shape S> using ValueOf = shader::Value<ScalarType<S.scalar>, S.rows, S.columns>;

template <class T> constexpr auto* traced_pointer() {
    using Element = detail::ArrayTraits<T>::Element;
    if constexpr (IsTraced<T>) {
        return static_cast<T*>(nullptr);
    } else if constexpr (detail::shape_of<T>.scalar != Scalar::none) {
        static_assert(glsl_shape(detail::shape_of<T>).rows == detail::shape_of<T>.rows || detail::shape_of<T>.rows == 1,
                      "GLSL 4.30 has no vectors of 64-bit integers: use an array of them");
        constexpr Shape shape = glsl_shape(detail::shape_of<T>);
        return static_cast<ValueOf<shape>*>(nullptr);
    } else if constexpr (!std::is_void_v<Element>) {
        return static_cast<shader::FixedArray<Element, sizeof(T) / sizeof(Element)>*>(nullptr);
    } else {
        static_assert(Described<T>, "a kernel must know a struct's members: describe it with GLISK_STRUCT");
        return static_cast<shader::Struct<T>*>(nullptr);
    }
}

template <class T> struct HostOf {
    using Type = T;
};
template <class S> struct HostOf<shader::Value<S>> {
    using Type = S;
};
template <class S, int R, int C> struct HostOf<shader::Value<S, R, C>> {
    using Type = std::conditional_t<C == 1, glm::vec<R, S>, glm::mat<C, R, S>>;
};
template <class T> struct HostOf<shader::Struct<T>> {
    using Type = T;
};
template <class T, std::size_t N> struct HostOf<shader::FixedArray<T, N>> {
    using Type = std::array<typename HostOf<T>::Type, N>;
};

} // namespace glisk::tracer

namespace glisk::shader {

/// The traced type of a host type: `Float` for float, `Vec3` for glm::vec3, `Struct<P>` for a described P and
/// `FixedArray<T, N>` for an array. Small integers widen to `Int` or `UInt`; one of 64 bits is a `UVec2`, low word
/// first. A traced type is its own.
template <class T> using Traced = std::remove_pointer_t<decltype(tracer::traced_pointer<std::remove_cvref_t<T>>())>;

/// The host type of a traced type. A host type is its own.
template <class T> using Host = tracer::HostOf<std::remove_cvref_t<T>>::Type;

} // namespace glisk::shader

namespace glisk::tracer {

/// Null for void.
template <class T> const TypeInfo* type_of() {
    if constexpr (std::is_void_v<T>) {
        return nullptr;
    } else {
        return shader::Traced<T>::glisk_parameter().type;
    }
}

template <class T> constexpr Operand operand_of() {
    if constexpr (IsTraced<T>) {
        return {T::glisk_shape};
    } else if constexpr (detail::shape_of<T>.components() > 1) {
        return {glsl_shape(detail::shape_of<T>)};
    } else {
        constexpr Scalar scalar = detail::shape_of<T>.scalar;
        constexpr bool is_kept = scalar == Scalar::boolean || scalar == Scalar::uint32;
        return {{is_kept ? scalar : std::is_floating_point_v<T> ? Scalar::float32 : Scalar::int32}, true};
    }
}

/// Whether a From becomes a To without a cast.
template <class From, class To> constexpr bool is_implicit() {
    if constexpr (Numeric<From> && Numeric<To>) {
        constexpr Operand from = operand_of<From>();
        constexpr bool is_whole = from.is_literal && from.shape.scalar == Scalar::uint32;
        return converts(from, To::glisk_shape) || (is_whole && To::glisk_shape == Shape{Scalar::int32});
    } else if constexpr (IsTraced<From>) {
        return std::is_base_of_v<To, From>;
    } else {
        return std::is_convertible_v<const From&, To>;
    }
}

/// What a traced value stands for, or a host value as a constant.
template <class T> Ref ref(const T& value) {
    if constexpr (IsTraced<T>) {
        return value.glisk_ref;
    } else if constexpr (std::is_enum_v<T>) {
        return literal(std::to_underlying(value));
    } else if constexpr (std::is_arithmetic_v<T>) {
        return literal(value);
    } else {
        return constant(type_info<T>(), &value);
    }
}

/// The same, as a To.
template <class To, class From> Ref ref_as(const From& value) {
    static_assert(is_implicit<From, To>(), "this argument has another type than the parameter, or would narrow: cast "
                                           "it, as in Int(x)");
    if constexpr (std::is_base_of_v<To, From> || !Numeric<To>) {
        return ref(value);
    } else {
        return convert(ref(value), To::glisk_shape);
    }
}

/// An object that stands for a place, so that C++ references to it behave as they do on the host.
template <class T> T& place(Ref ref) { return *::new (allocate(sizeof(T))) std::remove_const_t<T>(Adopt{ref}); }

template <class I> Ref index_ref(const I& index) {
    constexpr Shape shape = operand_of<I>().shape;
    static_assert(shape == Shape{Scalar::int32} || shape == Shape{Scalar::uint32},
                  "an index is an Int or a UInt: cast it, or take one component, as in getGlobalId().x");
    return ref(index);
}

/// The parameter of a subscript. That can have no default argument to learn its caller's line, but a conversion can.
struct Index {
    template <Numeric I>
    Index(const I& index, SourceLine caller = SourceLine::current()) : value(index_ref(index)), where(caller) {}

    Ref value;
    SourceLine where;
};

template <class T> T& element_at(Ref whole, const Index& index) {
    return place<T>(element(whole, index.value, index.where));
}

} // namespace glisk::tracer
