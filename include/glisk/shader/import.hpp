#pragma once

// Calls from traced code into GLSL: built-in functions that glisk lacks, modules, and text of your own.

#include <glisk/detail/signature.hpp>

#include <string>

namespace glisk {

struct IntrinsicOptions {
    std::string include{};   ///< A module to `#include`, such as "glisk/random.glsl".
    std::string extension{}; ///< An extension to require.
    /// The result depends on the arguments alone, so a call may be moved into an expression or left out.
    bool is_pure = false;
};

namespace tracer {

struct Import;

std::shared_ptr<const Import> import_text(std::string_view text, const TypeInfo* result);
std::shared_ptr<const Import> import_format(std::string_view format, const TypeInfo* result,
                                            std::span<const Parameter> parameters, const IntrinsicOptions& options);
/// `writable` has a bit for each argument that may be written.
Ref call(const std::shared_ptr<const Import>& imported, Refs arguments, unsigned writable);

} // namespace tracer

/// The last function of some GLSL text, which returns an R. See glsl().
template <class R> class GlslFunction {
public:
    explicit GlslFunction(std::string_view text) : import_(tracer::import_text(text, tracer::type_of<R>())) {}

    template <class... T> auto operator()(T&&... arguments) const {
        return tracer::returned<R>(
            tracer::call(import_, {tracer::ref(arguments)...}, tracer::writable_arguments<T...>()));
    }

private:
    std::shared_ptr<const tracer::Import> import_;
};

/// A callable for traced code: `glsl<float>("float add(float a, float b) { return a + b; }")`.
/// It calls the last function of `text`, which may also hold helpers, constants and `#include` lines. Structs that
/// GLISK_STRUCT describes are declared for it. R is a host or a traced type.
template <class R> GlslFunction<R> glsl(std::string_view text) { return GlslFunction<R>(text); }

namespace shader {

template <class Signature> class Intrinsic;

/// A GLSL expression as a callable. See intrinsic().
template <class R, class... P> class Intrinsic<R(P...)> {
    template <class T> using As = std::conditional_t<tracer::IsReference<T>, Traced<T>&, Traced<T>>;

public:
    Intrinsic(std::string_view format, const IntrinsicOptions& options)
        : import_(tracer::import_format(format, tracer::type_of<R>(), tracer::parameters_of<As<P>...>(), options)) {}

    template <class... T>
        requires(sizeof...(T) == sizeof...(P))
    auto operator()(T&&... arguments) const {
        return tracer::returned<R>(
            tracer::call(import_, {tracer::argument_for<P>(std::forward<T>(arguments))...}, ~0U));
    }

private:
    std::shared_ptr<const tracer::Import> import_;
};

/// `intrinsic<Float(Float, Float)>("min({0}, {1})")`. A reference parameter is one that the expression writes.
template <class Signature>
Intrinsic<Signature> intrinsic(std::string_view format, const IntrinsicOptions& options = {}) {
    return {format, options};
}

} // namespace shader
} // namespace glisk
