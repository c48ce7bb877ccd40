#pragma once

// GLSL's operators. Scalar types mix as in C++, except that a `double` on the host counts as a `float`.

#include <glisk/shader/value.hpp>

namespace glisk::tracer {

/// The left side of && or ||. C++17 makes it before it evaluates the right side, which is therefore traced into a
/// block of its own that runs only when it is needed.
template <bool IsAnd> class LeftSide;
int open_right_side(Ref left, bool is_and);
Ref close_right_side(int block, Ref right);

template <bool IsAnd> class LeftSide {
public:
    template <class T>
        requires std::is_same_v<T, bool> || std::is_base_of_v<shader::Bool, T>
    LeftSide(const T& left) : block_(open_right_side(ref(left), IsAnd)) {}

    [[nodiscard]] shader::Bool close(const shader::Bool& right) const {
        return Adopt{close_right_side(block_, right.glisk_ref)};
    }

private:
    int block_;
};

} // namespace glisk::tracer

namespace glisk::shader {

#define GLISK_DETAIL_BINARY(symbol, signatures, advice)                                                                \
    template <class A, class B>                                                                                        \
        requires tracer::TracedOperands<A, B>                                                                          \
    auto operator symbol(const A& a, const B& b) {                                                                     \
        static constexpr auto overload =                                                                               \
            tracer::resolve(signatures, {tracer::operand_of<A>(), tracer::operand_of<B>()});                           \
        static_assert(overload.exists, "GLSL has no operator " #symbol " for these types: " advice);                   \
        return tracer::ValueOf<overload.result>(                                                                       \
            tracer::Adopt{tracer::operate(#symbol, overload, {tracer::ref(a), tracer::ref(b)})});                      \
    }

#define GLISK_DETAIL_ARITHMETIC(symbol, signatures, advice)                                                            \
    GLISK_DETAIL_BINARY(symbol, signatures, advice)                                                                    \
    template <class S, int R, int C, tracer::Numeric B>                                                                \
    Value<S, R, C>& operator symbol## = (Value<S, R, C> & a, const B& b) {                                             \
        constexpr Shape shape = Value<S, R, C>::glisk_shape;                                                           \
        constexpr auto overload = tracer::resolve(signatures, {{shape}, tracer::operand_of<B>()});                     \
        static_assert(overload.exists, "GLSL has no operator " #symbol "= for these types: " advice);                  \
        static_assert(!overload.exists || overload.result == shape,                                                    \
                      "the result of " #symbol "= would narrow or change the size: cast the right side");              \
        tracer::assign(a.glisk_ref, #symbol, tracer::convert(tracer::ref(b), overload.parameters[1]));                 \
        return a;                                                                                                      \
    }

#define GLISK_DETAIL_UNARY(symbol, signatures)                                                                         \
    template <class S, int R, int C> Value<S, R, C> operator symbol(const Value<S, R, C>& a) {                         \
        static constexpr auto overload = tracer::resolve(signatures, {{Value<S, R, C>::glisk_shape}});                 \
        static_assert(overload.exists, "GLSL has no operator " #symbol " for this type: cast or compare the operand"); \
        return tracer::Adopt{tracer::operate(#symbol, overload, {a.glisk_ref})};                                       \
    }

#define GLISK_DETAIL_STEPPING(symbol)                                                                                  \
    template <class S, int R, int C> Value<S, R, C>& operator symbol(Value<S, R, C>& a) {                              \
        static_assert(!std::is_same_v<S, bool>, "a Bool has no operator " #symbol);                                    \
        tracer::assign(a.glisk_ref, #symbol, tracer::literal(1));                                                      \
        return a;                                                                                                      \
    }                                                                                                                  \
    template <class S, int R, int C> Value<S, R, C> operator symbol(Value<S, R, C>& a, int) {                          \
        const tracer::Ref before = tracer::copy(a.glisk_ref);                                                          \
        symbol a;                                                                                                      \
        return tracer::Adopt{before};                                                                                  \
    }

GLISK_DETAIL_ARITHMETIC(+, "iufd c(cc)", "give both one size, and cast a Bool")
GLISK_DETAIL_ARITHMETIC(-, "iufd c(cc)", "give both one size, and cast a Bool")
GLISK_DETAIL_ARITHMETIC(*, "fd x(cc)|iufd c(cc)", "make the sizes agree, and cast a Bool")
GLISK_DETAIL_ARITHMETIC(/, "iufd c(cc)", "give both one size, and cast a Bool")
GLISK_DETAIL_ARITHMETIC(%, "iu g(cc)", "use integers, or mod() for floats")
GLISK_DETAIL_ARITHMETIC(&, "iu g(cc)|b s(ss)", "use integers or Bools")
GLISK_DETAIL_ARITHMETIC(|, "iu g(cc)|b s(ss)", "use integers or Bools")
GLISK_DETAIL_ARITHMETIC(^, "iu g(cc)|b s(ss)", "use integers or Bools")
GLISK_DETAIL_ARITHMETIC(<<, "iu g(gh)", "use integers")
GLISK_DETAIL_ARITHMETIC(>>, "iu g(gh)", "use integers")

// Vectors are ordered by component, which gives a BVec. They are equal if all components are, which gives a Bool.
GLISK_DETAIL_BINARY(<, "iufd B(gg)", "compare numbers or vectors of one size")
GLISK_DETAIL_BINARY(<=, "iufd B(gg)", "compare numbers or vectors of one size")
GLISK_DETAIL_BINARY(>, "iufd B(gg)", "compare numbers or vectors of one size")
GLISK_DETAIL_BINARY(>=, "iufd B(gg)", "compare numbers or vectors of one size")
GLISK_DETAIL_BINARY(==, "biufd b(ww)", "give both one size")
GLISK_DETAIL_BINARY(!=, "biufd b(ww)", "give both one size")

GLISK_DETAIL_UNARY(+, "iufd w(w)")
GLISK_DETAIL_UNARY(-, "iufd w(w)")
GLISK_DETAIL_UNARY(~, "iu g(g)")
GLISK_DETAIL_UNARY(!, "b g(g)")
GLISK_DETAIL_STEPPING(++)
GLISK_DETAIL_STEPPING(--)

#undef GLISK_DETAIL_BINARY
#undef GLISK_DETAIL_ARITHMETIC
#undef GLISK_DETAIL_UNARY
#undef GLISK_DETAIL_STEPPING

/// These short-circuit on the GPU, loads and side effects included.
inline Bool operator&&(tracer::LeftSide<true> left, const Bool& right) { return left.close(right); }
inline Bool operator||(tracer::LeftSide<false> left, const Bool& right) { return left.close(right); }

/// `condition ? a : b`, by component for a BVec. As with any function, the side effects of both sides happen.
template <tracer::Numeric C, class A, class B>
    requires(tracer::IsTraced<C> || tracer::IsTraced<A> || tracer::IsTraced<B>)
auto select(const C& condition, const A& a, const B& b) {
    if constexpr (tracer::Numeric<A> && tracer::Numeric<B>) {
        constexpr auto overload = tracer::resolve(
            "biufd w(bww)|biufd g(Bgg)", {tracer::operand_of<C>(), tracer::operand_of<A>(), tracer::operand_of<B>()});
        static_assert(overload.exists, "select takes a Bool or a BVec, and two values of one size");
        return tracer::ValueOf<overload.result>(
            tracer::Adopt{tracer::choose(tracer::ref(condition), tracer::convert(tracer::ref(a), overload.result),
                                         tracer::convert(tracer::ref(b), overload.result))});
    } else {
        return Traced<A>(tracer::Adopt{
            tracer::choose(tracer::ref_as<Bool>(condition), tracer::ref(a), tracer::ref_as<Traced<A>>(b))});
    }
}

} // namespace glisk::shader
