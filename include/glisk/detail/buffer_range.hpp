#pragma once

#include <glisk/type_info.hpp>

#include <cstddef>
#include <memory>
#include <ranges>
#include <span>
#include <string_view>

namespace glisk {
class Context;
}

namespace glisk::detail {

struct BufferStorage;
struct PendingRead;

/// A contiguous range of exactly T.
template <class R, class T>
concept RangeOf = std::ranges::contiguous_range<R> && std::ranges::sized_range<R> &&
                  std::is_same_v<std::ranges::range_value_t<R>, std::remove_const_t<T>>;

template <class R> std::span<const std::byte> bytes_of(const R& range) {
    return std::as_bytes(std::span(std::ranges::data(range), std::ranges::size(range)));
}

template <class R> std::span<std::byte> writable_bytes_of(R& range) {
    return std::as_writable_bytes(std::span(std::ranges::data(range), std::ranges::size(range)));
}

/// The compiled core of View<T>. `element` is the size of T, so that errors count in elements.
struct BufferRange {
    std::shared_ptr<BufferStorage> storage;
    std::size_t offset = 0;
    std::size_t bytes = 0;

    [[nodiscard]] BufferRange slice(std::size_t first, std::size_t count, std::size_t element) const;
    void require_multiple_of(const TypeInfo& type) const;
    void write(std::span<const std::byte> from, std::size_t element) const;
    void read(std::span<std::byte> into, std::size_t element) const;
    [[nodiscard]] std::shared_ptr<PendingRead> read_async() const;
    void fill(std::span<const std::byte> pattern) const;
    void copy_to(const BufferRange& target, std::size_t element) const;
    [[nodiscard]] bool overlaps(const BufferRange& other) const;
    [[nodiscard]] Context& context() const;
    [[nodiscard]] unsigned gl_name() const;
    [[nodiscard]] std::string_view label() const;
};

enum class Contents { zeroed, undefined, scratch };

BufferRange allocate_buffer(const Context& gpu, std::size_t count, std::size_t element, Contents contents,
                            std::string_view label);
BufferRange borrow_buffer(const Context& gpu, unsigned name, std::size_t element, std::string_view label);
unsigned release_buffer(const BufferRange& range);
void destroy_buffer(const BufferRange& range) noexcept;

} // namespace glisk::detail
