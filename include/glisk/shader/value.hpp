#pragma once

#include <glisk/detail/swizzles.hpp>

namespace glisk::shader {

/// A traced scalar, vector or matrix. It behaves as a C++ variable: a copy or a move of it is a new one.
template <class S, int Rows, int Columns> class Value : public tracer::PartsOf<S, Rows, Columns> {
    using Base = tracer::PartsOf<S, Rows, Columns>;
    using Element = std::conditional_t<Columns == 1, Value<S>, Value<S, Rows>>;

public:
    static constexpr Shape glisk_shape{detail::scalar_of<S>(), Rows, Columns};
    static tracer::Parameter glisk_parameter() { return {.type = &tracer::shape_type(glisk_shape)}; }

    /// Zero.
    Value() : Base(tracer::zero(tracer::shape_type(glisk_shape))) {}
    Value(tracer::Adopt adopted) : Base(adopted.ref) {}
    Value(const Value& other) : Base(tracer::copy(other.glisk_ref)) {}
    // NOLINTNEXTLINE(performance-noexcept-move-constructor, bugprone-exception-escape): tracing may throw
    Value(Value&& other) : Base(tracer::move(other.glisk_ref)) {}

    /// Implicit where GLSL converts. Else a cast, which also spreads a scalar and shortens a vector, as in GLSL.
    template <tracer::Numeric T>
    explicit(!tracer::is_implicit<T, Value>()) Value(const T& other)
        : Base(tracer::convert(tracer::ref(other), glisk_shape)) {
        constexpr Shape from = tracer::operand_of<T>().shape;
        static_assert(from.components() == 1 || from.components() >= Rows * Columns ||
                          (from.columns > 1 && Columns > 1),
                      "too few components: give the missing ones, as in Vec4(v, 1.f)");
    }

    /// From parts that hold as many components in all.
    template <tracer::Numeric... T>
        requires(sizeof...(T) > 1)
    Value(const T&... parts) : Base(tracer::construct(tracer::shape_type(glisk_shape), {tracer::ref(parts)...})) {
        static_assert((tracer::operand_of<T>().shape.components() + ...) == Rows * Columns,
                      "the parts have more or fewer components than the type");
    }

    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it traces as `x = x`
    Value& operator=(const Value& other) & {
        tracer::assign(this->glisk_ref, "=", other.glisk_ref);
        return *this;
    }

    template <tracer::Numeric T> Value& operator=(const T& other) & {
        static_assert(tracer::is_implicit<T, Value>(),
                      "this assignment would narrow or change the size: cast the value, as in Int(x) or Vec3(x)");
        tracer::assign(this->glisk_ref, "=", tracer::ref(other));
        return *this;
    }

    /// A component of a vector, or a column of a matrix.
    Element& operator[](const tracer::Index& index)
        requires(Rows > 1)
    {
        return tracer::element_at<Element>(this->glisk_ref, index);
    }
    const Element& operator[](const tracer::Index& index) const
        requires(Rows > 1)
    {
        return tracer::element_at<Element>(this->glisk_ref, index);
    }

    explicit operator bool() const {
        static_assert(tracer::never<S>, "a traced value is known only on the GPU: use GLISK_IF, GLISK_WHILE, GLISK_FOR "
                                        "or select(c, a, b) in place of if, while, for or ?:");
        return false;
    }
};

/// A copy of `value` that has `name` in the GLSL.
template <class T> Traced<T> named(std::string_view name, const T& value) {
    return tracer::Adopt{tracer::named(tracer::ref_as<Traced<T>>(value), name)};
}

/// A copy of `value` that is `precise`: the driver may not reorder or fuse the arithmetic that flows into it.
template <class T> Traced<T> precise(const T& value) {
    return tracer::Adopt{tracer::precise(tracer::ref_as<Traced<T>>(value))};
}

} // namespace glisk::shader
