#pragma once

// GLSL text for shaders that are put together by hand, as the algorithms' are. None of this needs a context.
// Every piece guards the structs that it declares, so any number of pieces can stand in one shader, in any order.

#include <glisk/detail/signature.hpp>

#include <string>

namespace glisk {

namespace tracer {
std::string function_text(std::string_view name, const TypeInfo* result, std::span<const Parameter> parameters,
                          Body body);

template <class T> struct ResultOf {
    using Type = shader::Host<shader::Traced<T>>;
};
template <> struct ResultOf<void> {
    using Type = void;
};
} // namespace tracer

/// The host type that F returns when it is traced with parameters of the host types P.
template <class F, class... P>
using TracedResult = tracer::ResultOf<std::invoke_result_t<const F&, shader::Traced<P>...>>::Type;

/// Traces `callable` into the GLSL function `R name(P...)`, after the includes, structs and helpers that it needs.
///
/// P are host types. `callable` takes their traced types, or `auto`; a glsl() or a Function will do. R is its
/// TracedResult. All else that the text defines starts with `name`, so functions of different names never clash.
/// Captured values are constants of the text: equal text means equal behaviour, and is the key to cache programs by.
template <class... P, class F> std::string trace_function(std::string_view name, const F& callable) {
    if constexpr (std::is_function_v<F>) {
        return trace_function<P...>(name, &callable);
    } else {
        return tracer::function_text(name, tracer::type_of<TracedResult<F, P...>>(),
                                     tracer::parameters_of<shader::Traced<P>...>(),
                                     tracer::body_of<shader::Traced<P>...>(callable));
    }
}

/// The GLSL type of `Traced<T>`: "vec3", "Particle", "float[4]", "uint" for std::uint8_t, "uvec2" for std::uint64_t.
std::string traced_type(const TypeInfo& type);
/// The guarded declarations of the structs in that type. Empty if it has none.
std::string traced_structs(const TypeInfo& type);

/// Whether a std430 array of traced_type() has the bytes of the C++ array. If not, use a buffer of `uint`.
bool has_native_layout(const TypeInfo& type);

/// `T name(uint word)`, with its structs: reads the value that starts at `words[word]`, in its C++ layout.
/// `words` names an array of `uint` that is declared before this text. The size of `type` must be a multiple of 4.
std::string word_loader(const TypeInfo& type, std::string_view name, std::string_view words);
/// `void name(uint word, T value)`, its counterpart. It leaves padding as it is.
std::string word_storer(const TypeInfo& type, std::string_view name, std::string_view words);

} // namespace glisk
