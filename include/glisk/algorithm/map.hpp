#pragma once

#include <glisk/algorithm/common.hpp>
#include <glisk/shader.hpp>

namespace glisk {

namespace detail {

/// An algorithm's input with its type erased: a tree of calls over buffers, scalars and the element's index.
struct Source {
    enum class Kind { buffer, index, scalar, call };

    Kind kind = Kind::buffer;
    const TypeInfo* type = nullptr;
    std::size_t size = 0;
    BufferRange range{};
    std::optional<ContextRef> owner{}; ///< Of an index.
    std::string text{};                ///< A scalar's bytes, or a call's GLSL, which defines `traced_name`.
    std::vector<Source> arguments{};

    [[nodiscard]] Context& context() const;
};

inline constexpr std::string_view traced_name = "traced_by_glisk";

/// Checks that the arrays among the arguments agree in length and context.
Source call_source(const TypeInfo& result, std::string text, std::vector<Source> arguments);

template <class T> std::string bytes_as_text(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof(T)};
}

} // namespace detail

/// An array that is computed where it is used. It refers to its buffers' storage and owns its scalars. See map().
template <class T> class Map {
public:
    using value_type = T;

    explicit Map(detail::Source source) : source_(std::move(source)) {}

    [[nodiscard]] std::size_t size() const { return source_.size; }
    [[nodiscard]] bool empty() const { return source_.size == 0; }
    [[nodiscard]] Context& context() const { return source_.context(); }
    [[nodiscard]] const detail::Source& source() const { return source_; }

private:
    detail::Source source_;
};

namespace detail {

template <class T> Source source_of(const View<T>& view) {
    static_assert(sizeof(T) % 4 == 0 ||
                      (sizeof(T) <= 2 && shape_of<std::remove_const_t<T>>.rows == 1 && !std::is_class_v<T>),
                  "GLSL reads buffers in words: pad the element to a multiple of 4 bytes");
    return {.type = &type_info<T>(), .size = view.size(), .range = view.range()};
}

template <class T> const Source& source_of(const Map<T>& map) { return map.source(); }

} // namespace detail

/// What an algorithm reads: a Buffer, a View or a Map.
template <class T>
concept Input = requires(const T& input) { detail::source_of(input); };

struct AlgorithmOptions {
    GpuCount count{}; ///< Use only this many elements of the input, and write nothing for the others.
};

namespace detail {

template <class T> struct ElementOfArgument {
    using Type = T;
};
template <Input T> struct ElementOfArgument<T> {
    using Type = T::value_type;
};
template <class T> using ElementOf = ElementOfArgument<T>::Type;

template <class T> Source argument_source(const T& argument) {
    if constexpr (Input<T>) {
        return source_of(argument);
    } else {
        static_assert(PlainValue<T>, "map takes buffers, views, maps and single values: put an array in a Buffer");
        return {.kind = Source::Kind::scalar, .type = &type_info<T>(), .text = bytes_as_text(argument)};
    }
}

/// Where an algorithm writes.
struct Destination {
    BufferRange range;
    const TypeInfo* type;

    [[nodiscard]] std::size_t size() const { return range.bytes / type->size; }
};

/// `view` as the target for values of type From.
template <class From, class To> Destination target_for(const View<To>& view) {
    static_assert(View<To>::is_writable, "a View<const T> cannot be the output of an algorithm");
    static_assert(sizeof(To) % 4 == 0,
                  "GLSL writes buffers in words: give the output an element of 4 bytes or a multiple");
    static_assert(std::is_same_v<shader::Traced<From>, shader::Traced<To>>,
                  "the output has another element type than the input: convert it with map()");
    return {view.range(), &type_info<To>()};
}

void copy_source(const Source& input, const Destination& output, const AlgorithmOptions& options);

} // namespace detail

/// The array whose element i is `function(arguments[i]...)`. Nothing runs until an algorithm takes it, and then the
/// function runs inside that algorithm's kernel, perhaps more than once for an element.
///
/// `function` is a traced lambda or a glsl(). Each argument is an Input, all of one length, or a single value, which
/// becomes a uniform. Captured values become constants, so a new one means a new program.
template <class F, class... A>
    requires(Input<A> || ...)
[[nodiscard]] auto map(const F& function, const A&... arguments) {
    static_assert(std::is_invocable_v<const F&, shader::Traced<detail::ElementOf<A>>...>,
                  "the function takes a traced value for each argument: write Float for float");
    using Result = TracedResult<F, detail::ElementOf<A>...>;
    static_assert(!std::is_void_v<Result>, "the function of a map returns the element's value");
    std::vector<detail::Source> sources;
    sources.reserve(sizeof...(A));
    (sources.push_back(detail::argument_source(arguments)), ...);
    return Map<Result>(detail::call_source(type_info<Result>(),
                                           trace_function<detail::ElementOf<A>...>(detail::traced_name, function),
                                           std::move(sources)));
}

/// The array 0, 1, ..., `count` - 1, which takes no memory. It gives a map the index of each element.
[[nodiscard]] Map<std::uint32_t> indices(const Context& gpu, std::size_t count);

/// Computes a map into `output`, which has its size and may be one of its buffers. Does not wait.
template <class From, class To> void copy(const Map<From>& input, const View<To>& output) {
    detail::copy_source(input.source(), detail::target_for<From>(output), {});
}

template <Input In, class To> void copy(const In& input, const View<To>& output, const AlgorithmOptions& options) {
    detail::copy_source(detail::source_of(input), detail::target_for<typename In::value_type>(output), options);
}

} // namespace glisk
