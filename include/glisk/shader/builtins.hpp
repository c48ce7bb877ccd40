#pragma once

// GLSL 4.30's built-in functions on values. <glisk/detail/overloads.hpp> explains the signatures.
// A scalar spreads to a vector wherever one is wanted. With no traced argument, call the host's function.

#include <glisk/detail/signature.hpp>

namespace glisk::tracer {

template <Shape S> auto result_of(Ref result) {
    if constexpr (S.scalar != Scalar::none) return ValueOf<S>(Adopt{result});
}

} // namespace glisk::tracer

namespace glisk::shader {

#define GLISK_DETAIL_BUILTIN_AS(name, glsl_name, signatures)                                                           \
    template <class... T>                                                                                              \
        requires tracer::TracedOperands<std::remove_cvref_t<T>...>                                                     \
    auto name(T&&... arguments) {                                                                                      \
        static constexpr auto overload =                                                                               \
            tracer::resolve(signatures, {tracer::operand_of<std::remove_cvref_t<T>>()...});                            \
        static_assert(overload.exists, "GLSL has no " glsl_name "() for these types: cast them, or make sizes agree"); \
        static_assert((overload.outputs & ~tracer::writable_arguments<T...>()) == 0,                                   \
                      glsl_name "() writes to an argument: pass a traced variable there");                             \
        return tracer::result_of<overload.result>(tracer::call(glsl_name, overload, {tracer::ref(arguments)...}));     \
    }

#define GLISK_DETAIL_BUILTIN(name, signatures) GLISK_DETAIL_BUILTIN_AS(name, #name, signatures)
#include <glisk/detail/builtins.inc>
GLISK_DETAIL_BUILTIN_AS(not_, "not", "b v(v)")
#undef GLISK_DETAIL_BUILTIN
#undef GLISK_DETAIL_BUILTIN_AS

// glm::mix takes a weight of any type, so a blend of two host vectors must be claimed.
template <glm::length_t N, class T, glm::qualifier Q, class S, int R>
auto mix(glm::vec<N, T, Q> a, glm::vec<N, T, Q> b, Value<S, R> weight) {
    return shader::mix(Value<T, N>(a), b, weight);
}

} // namespace glisk::shader
