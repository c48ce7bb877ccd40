#pragma once

#include <glisk/buffer.hpp>

#include <numeric>

namespace glisk {

/// A slice at any offset, in the form that a GLSL program takes: widened to a start that the driver can bind.
/// The shader declares an array whose stride is `unit` bytes, and adds `first` to each index.
struct Bindable {
    /// `unit` must divide the slice's offset in bytes.
    Bindable(const detail::BufferRange& range, std::size_t unit) : view(range) {
        const std::size_t lead = range.offset % std::lcm(range.context().info().limits.storage_alignment, unit);
        view = View<std::byte>({range.storage, range.offset - lead, range.bytes + lead});
        first = std::uint32_t(lead / unit);
    }
    template <class T>
    explicit Bindable(const View<T>& slice, std::size_t unit = sizeof(T)) : Bindable(slice.range(), unit) {}

    View<std::byte> view;
    std::uint32_t first = 0;
};

} // namespace glisk
