#pragma once

// Reads the parameters of a C++ callable, and calls it with traced ones.

#include <glisk/shader/aggregates.hpp>

#include <bit>

namespace glisk::tracer {

template <class F> struct SignatureOf {
    static_assert(never<F>, "a kernel's parameters must be known: give each a type such as Float, not auto, and make "
                            "the lambda or operator() const");
};
template <class F>
    requires requires { &F::operator(); }
struct SignatureOf<F> : SignatureOf<decltype(&F::operator())> {};
template <class R, class... P, bool X> struct SignatureOf<R (*)(P...) noexcept(X)> {
    using Type = R(P...);
};
template <class R, class C, class... P, bool X> struct SignatureOf<R (C::*)(P...) const noexcept(X)> {
    using Type = R(P...);
};

template <class F> using Signature = SignatureOf<std::decay_t<F>>::Type;

/// Whether a callable holds no pointer, reference or union, which alone keep a bit_cast from being constant.
template <class F>
concept IsPlainData = std::is_trivially_copyable_v<F> && requires {
    typename std::bool_constant<(static_cast<void>(std::bit_cast<F>(std::array<unsigned char, sizeof(F)>{})), true)>;
};

/// Whether a callable may hold a reference or a pointer. A reference rules out the standard layout. A pointer looks
/// like the unions in glm's types, but for its alignment.
template <class F>
concept RefersToHost =
    std::is_class_v<F> && !IsPlainData<F> &&
    (!std::is_standard_layout_v<F> || (std::is_trivially_copyable_v<F> && std::alignment_of_v<F> == alignof(void*)));

template <class P>
concept IsReference = std::is_lvalue_reference_v<P> && !std::is_const_v<std::remove_reference_t<P>>;

/// A bit for each argument that is a traced variable.
template <class... T> constexpr unsigned writable_arguments() {
    unsigned mask = 0;
    [[maybe_unused]] unsigned bit = 1;
    ((mask |= IsReference<T> && IsTraced<std::remove_cvref_t<T>> ? bit : 0U, bit <<= 1), ...);
    return mask;
}

template <class P> Parameter parameter_of() {
    static_assert(IsTraced<std::remove_cvref_t<P>>,
                  "a parameter of traced code has a traced type: write Float for float, or Array<T> for a buffer");
    Parameter parameter = std::remove_cvref_t<P>::glisk_parameter();
    if (IsReference<P> && parameter.role == Parameter::Role::value) parameter.role = Parameter::Role::reference;
    return parameter;
}

template <class... P> std::array<Parameter, sizeof...(P)> parameters_of() { return {parameter_of<P>()...}; }

template <class P> decltype(auto) parameter_from(Ref ref) {
    // NOLINTNEXTLINE(bugprone-branch-clone): it does not see the discarded branch
    if constexpr (IsReference<P>) {
        return place<std::remove_reference_t<P>>(ref);
    } else {
        return std::remove_cvref_t<P>(Adopt{ref});
    }
}

template <class F, class... P> struct Caller {
    static Ref run(const void* callable, const Ref* parameters) {
        return call(*static_cast<const F*>(callable), parameters, std::index_sequence_for<P...>());
    }

    template <std::size_t... I>
    static Ref call(const F& callable, [[maybe_unused]] const Ref* parameters, std::index_sequence<I...>) {
        if constexpr (std::is_void_v<decltype(callable(std::declval<P>()...))>) {
            callable(parameter_from<P>(parameters[I])...);
            return {};
        } else {
            return ref(callable(parameter_from<P>(parameters[I])...));
        }
    }
};

/// `callable` is an object, and must outlive the result.
template <class... P, class F> Body body_of(const F& callable) {
    return {static_cast<const void*>(&callable), &Caller<F, P...>::run};
}

/// An argument for a parameter P of a function in the shader.
template <class P, class T> Ref argument_for(T&& argument) {
    using Wanted = shader::Traced<P>;
    static_assert(!IsReference<P> || std::is_convertible_v<T, Wanted&>,
                  "this parameter is written: pass a traced variable of the same type");
    if constexpr (requires { typename Wanted::Given; }) {
        return static_cast<const Wanted&>(argument).glisk_ref;
    } else {
        return ref_as<Wanted>(argument);
    }
}

template <class R> auto returned(Ref result) {
    if constexpr (!std::is_void_v<R>) return shader::Traced<R>(Adopt{result});
}

} // namespace glisk::tracer
