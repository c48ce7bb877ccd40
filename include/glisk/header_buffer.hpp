#pragma once

#include <glisk/buffer.hpp>
#include <glisk/layout.hpp>

#include <limits>

namespace glisk {

struct HeaderBufferOptions {
    std::size_t array_offset = 0; ///< The array's first byte. 0: where std430 puts it.
    std::string label{};
};

/// The buffer for a block such as `{ uint count; Item items[]; }`: one Header, then an array.
template <class Header, class Element> class HeaderBuffer {
public:
    /// A zeroed header and `count` zeroed elements.
    HeaderBuffer(const Context& gpu, std::size_t count, const HeaderBufferOptions& options = {})
        : array_offset_(options.array_offset != 0 ? options.array_offset : default_array_offset),
          bytes_(gpu, bytes_for(count), {options.label}) {}

    template <detail::RangeOf<Element> R = std::initializer_list<Element>>
    HeaderBuffer(const Context& gpu, const Header& first, const R& rest, const HeaderBufferOptions& options = {})
        : HeaderBuffer(gpu, std::ranges::size(rest), options) {
        write_header(first);
        elements().write(rest);
    }

    [[nodiscard]] std::size_t size() const { return elements().size(); }
    [[nodiscard]] std::size_t array_offset() const { return array_offset_; }

    [[nodiscard]] View<Header> header() const { return bytes_.slice(0, sizeof(Header)).template as<Header>(); }
    [[nodiscard]] View<Element> elements() const { return bytes_.slice(array_offset_).template as<Element>(); }
    [[nodiscard]] const View<std::byte>& bytes() const { return bytes_; }

    /// Waits for the GPU.
    [[nodiscard]] Header read_header() const { return header().read().front(); }
    void write_header(const Header& value) const { header().write(std::span(&value, 1)); }

private:
    static constexpr std::size_t default_array_offset = detail::round_up(
        sizeof(Header), type_info<Element>().is_opaque() ? alignof(Element) : std430<Element>.alignment);

    // Saturates, so that the allocation refuses a count that would wrap.
    [[nodiscard]] std::size_t bytes_for(std::size_t count) const {
        constexpr std::size_t most = std::numeric_limits<std::size_t>::max();
        return count > (most - array_offset_) / sizeof(Element) ? most : array_offset_ + count * sizeof(Element);
    }

    std::size_t array_offset_;
    Buffer<std::byte> bytes_;
};

} // namespace glisk
