#pragma once

#include <glisk/algorithm/map.hpp>

#include <limits>

namespace glisk {

namespace detail {

enum class OperatorKind { plus, multiplies, minimum, maximum, bit_and, bit_or, bit_xor, custom };

template <OperatorKind> struct BuiltinOperator {};

/// An Operator with its type erased.
struct Monoid {
    OperatorKind kind;
    const TypeInfo* type;
    std::string identity; ///< Its bytes.
    std::string text{};   ///< The GLSL of a custom one, which defines `traced_name`.
};

template <class T> struct ComponentOf {
    using Type = T;
};
template <glm::length_t N, class T, glm::qualifier Q> struct ComponentOf<glm::vec<N, T, Q>> {
    using Type = T;
};

template <OperatorKind Kind, class T> Monoid builtin_monoid() {
    using S = ComponentOf<T>::Type;
    using Limits = std::numeric_limits<S>;
    static_assert(std::is_arithmetic_v<S> && !std::is_same_v<S, bool>,
                  "the built-in operators take numbers and vectors: pass {function, identity} for another type");
    static_assert(Kind < OperatorKind::bit_and || std::is_integral_v<S>, "bit operators take integers");
    S identity = Kind == OperatorKind::multiplies ? 1 : 0;
    if constexpr (Kind == OperatorKind::minimum) identity = Limits::has_infinity ? Limits::infinity() : Limits::max();
    if constexpr (Kind == OperatorKind::maximum) identity = Limits::has_infinity ? -Limits::infinity() : Limits::min();
    if constexpr (Kind == OperatorKind::bit_and) identity = ~identity;
    return {Kind, &type_info<T>(), bytes_as_text(T(identity))};
}

} // namespace detail

// For numbers, and for vectors by component. Integers wrap. The least and the greatest ignore NaN.
inline constexpr detail::BuiltinOperator<detail::OperatorKind::plus> plus;
inline constexpr detail::BuiltinOperator<detail::OperatorKind::multiplies> multiplies;
inline constexpr detail::BuiltinOperator<detail::OperatorKind::minimum> minimum;
inline constexpr detail::BuiltinOperator<detail::OperatorKind::maximum> maximum;
inline constexpr detail::BuiltinOperator<detail::OperatorKind::bit_and> bit_and;
inline constexpr detail::BuiltinOperator<detail::OperatorKind::bit_or> bit_or;
inline constexpr detail::BuiltinOperator<detail::OperatorKind::bit_xor> bit_xor;

/// An associative operator on T with its identity: a built-in one, or `{function, identity}`.
template <class T> class Operator {
public:
    template <detail::OperatorKind Kind>
    Operator(detail::BuiltinOperator<Kind>) : monoid_(detail::builtin_monoid<Kind, T>()) {}

    /// `combine(a, b)` is a traced lambda or a glsl(), and is traced now. It need not commute: `a` is the earlier.
    template <class F>
    Operator(const F& combine, const T& identity)
        : monoid_{detail::OperatorKind::custom, &type_info<T>(), detail::bytes_as_text(identity),
                  trace_function<T, T>(detail::traced_name, combine)} {
        static_assert(std::is_same_v<shader::Traced<TracedResult<F, T, T>>, shader::Traced<T>>,
                      "an operator returns the type of its operands");
        static_assert(sizeof(T) % 4 == 0, "an operator's type takes 4 bytes or a multiple: use UInt for Bool");
    }

    [[nodiscard]] const detail::Monoid& monoid() const { return monoid_; }

private:
    detail::Monoid monoid_;
};

/// The type in which an input is reduced and scanned: its element, with integers of 8 and 16 bits widened to 32.
template <Input In, class T = In::value_type>
using Total = std::conditional_t<std::is_integral_v<T> && sizeof(T) == 8, T, shader::Host<shader::Traced<T>>>;

} // namespace glisk
