#pragma once

#include <glisk/atomic_counter.hpp>
#include <glisk/detail/small_bytes.hpp>
#include <glisk/header_buffer.hpp>
#include <glisk/image.hpp>

#include <optional>
#include <variant>

namespace glisk {

class Argument;
class NamedArgument;

namespace detail {

struct ValueArgument {
    ValueArgument(const TypeInfo& of, bool is_run, std::span<const std::byte> data)
        : type(&of), is_array(is_run), bytes(data) {}

    const TypeInfo* type;
    bool is_array; ///< Whether `bytes` is a run of `type` whose length is known only at run time.
    SmallBytes<256> bytes;
};

struct BufferArgument {
    BufferRange range;
    const TypeInfo* type = nullptr;
    bool is_writable = true;
    const TypeInfo* header = nullptr;
    std::size_t array_offset = 0;
};

struct ImageArgument {
    ImageRange range;
    std::optional<Sampler> sampler;
};

template <class T>
concept PlainValue = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::ranges::range<T> &&
                     !std::is_null_pointer_v<T> && !std::is_function_v<T>;

template <class T>
concept ArrayValue = std::ranges::contiguous_range<const T> && !std::is_convertible_v<T, std::string_view> &&
                     std::is_trivially_copyable_v<std::ranges::range_value_t<const T>>;

template <class T> void as_view(const View<T>&);

template <class T>
concept Resource = std::is_base_of_v<ImageView, T> || std::is_same_v<T, SampledImage> ||
                   requires(const T& value) { detail::as_view(value); };

template <class T>
concept ResourceList = std::ranges::range<const T> && Resource<std::ranges::range_value_t<const T>>;

} // namespace detail

/// Whatever a shader can be given. It owns a copy of a value, and refers to the storage of a buffer or an image.
class Argument {
public:
    using Content =
        std::variant<detail::ValueArgument, detail::BufferArgument, detail::ImageArgument, std::vector<Argument>>;

    /// A number, a glm vector or matrix, an Extent, or a struct.
    template <detail::PlainValue T>
    Argument(const T& value) : Argument(type_info<T>(), false, detail::bytes_of(std::span(&value, 1))) {}

    /// A uniform array.
    template <detail::ArrayValue R>
    Argument(const R& values)
        : Argument(type_info<std::ranges::range_value_t<const R>>(), true, detail::bytes_of(values)) {}

    template <class T>
    Argument(const View<T>& view)
        : content_(detail::BufferArgument{view.range(), &type_info<T>(), View<T>::is_writable}) {}

    template <class Header, class Element>
    Argument(const HeaderBuffer<Header, Element>& buffer)
        : content_(detail::BufferArgument{buffer.bytes().range(), &type_info<Element>(), true, &type_info<Header>(),
                                          buffer.array_offset()}) {}

    Argument(const AtomicCounter& counter) : Argument(counter.view()) {}
    Argument(const ImageView& image) : content_(detail::ImageArgument{image.range(), std::nullopt}) {}
    Argument(const SampledImage& image) : content_(detail::ImageArgument{image.image.range(), image.sampler}) {}

    /// An array of blocks, images or samplers.
    template <detail::ResourceList R>
    Argument(const R& resources)
        : content_(std::vector<Argument>(std::ranges::begin(resources), std::ranges::end(resources))) {}

    /// A value whose type is known only at run time. `type` must live as long as every program that receives it.
    Argument(const TypeInfo& type, bool is_array, std::span<const std::byte> bytes);

    [[nodiscard]] const Content& content() const { return content_; }

private:
    Content content_;
};

class NamedArgument {
public:
    template <class T>
        requires std::is_constructible_v<Argument, const T&>
    NamedArgument(std::string_view name, const T& value) : name_(detail::bytes_of(name)), value_(value) {}

    [[nodiscard]] std::string_view name() const { return {reinterpret_cast<const char*>(name_.data()), name_.size()}; }
    [[nodiscard]] const Argument& value() const { return value_; }

private:
    detail::SmallBytes<64> name_;
    Argument value_;
};

/// The arguments of one call: a braced list of `{name, value}`, a run-time list of those, or a list by position.
/// It refers to its list, so use it only as a parameter.
class Arguments {
public:
    Arguments() = default;
    Arguments(std::initializer_list<NamedArgument> list) : named_(list.begin(), list.size()) {}
    template <detail::RangeOf<NamedArgument> R> Arguments(const R& list) : named_(list) {}
    template <detail::RangeOf<Argument> R> Arguments(const R& list) : positional_(list) {}

    [[nodiscard]] std::span<const NamedArgument> named() const { return named_; }
    [[nodiscard]] std::span<const Argument> positional() const { return positional_; }

private:
    std::span<const NamedArgument> named_;
    std::span<const Argument> positional_;
};

/// One or more things that can each be an argument.
template <class... T>
concept Positional =
    sizeof...(T) > 0 && (std::is_convertible_v<const T&, Argument> && ...) && !(std::is_same_v<T, Arguments> || ...);

} // namespace glisk
