#pragma once

#include <glisk/context.hpp>
#include <glisk/detail/buffer_range.hpp>
#include <glisk/readback.hpp>

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace glisk {

/// A run of elements in a buffer. It follows the storage through moves, and throws once the storage is gone.
/// `View<const T>` is read-only.
template <class T> class View {
public:
    using value_type = std::remove_const_t<T>;
    static constexpr bool is_writable = !std::is_const_v<T>;

    static_assert(std::is_trivially_copyable_v<T>,
                  "buffer elements are copied as bytes: use a trivially copyable type");
    static_assert(detail::shape_of<value_type>.scalar != Scalar::boolean,
                  "a GLSL bool takes 4 bytes and a C++ bool 1: use std::uint32_t");

    explicit View(detail::BufferRange range) : range_(std::move(range)) {}

    template <class U>
        requires(!is_writable && std::is_same_v<U, value_type>)
    View(const View<U>& other) : range_(other.range()) {}

    [[nodiscard]] std::size_t size() const { return range_.bytes / sizeof(T); }
    [[nodiscard]] std::size_t size_bytes() const { return range_.bytes; }
    [[nodiscard]] std::size_t offset_bytes() const { return range_.offset; }
    [[nodiscard]] bool empty() const { return range_.bytes == 0; }
    [[nodiscard]] Context& context() const { return range_.context(); }
    [[nodiscard]] std::string_view label() const { return range_.label(); }
    /// The GL buffer that holds the elements, from offset_bytes() on.
    [[nodiscard]] unsigned gl_name() const { return range_.gl_name(); }
    [[nodiscard]] const detail::BufferRange& range() const { return range_; }

    [[nodiscard]] View slice(std::size_t first, std::size_t count) const {
        return View(range_.slice(first, count, sizeof(T)));
    }
    [[nodiscard]] View slice(std::size_t first) const { return slice(first, first < size() ? size() - first : 0); }

    /// The same bytes as elements of another type. They must make a whole number of them.
    template <class U> [[nodiscard]] auto as() const {
        range_.require_multiple_of(type_info<U>());
        return View<std::conditional_t<is_writable, U, const U>>(range_);
    }

    /// Whether the two share a byte.
    template <class U> [[nodiscard]] bool overlaps(const View<U>& other) const {
        return range_.overlaps(other.range());
    }

    /// Waits for the GPU.
    [[nodiscard]] std::vector<value_type> read() const {
        std::vector<value_type> values(size());
        read_into(values);
        return values;
    }

    /// `values` must hold size() elements. Waits for the GPU.
    template <detail::RangeOf<T> R> void read_into(R&& values) const {
        range_.read(detail::writable_bytes_of(values), sizeof(T));
    }

    /// Does not wait.
    [[nodiscard]] Readback<value_type> read_async() const { return Readback<value_type>(range_.read_async()); }

    /// `values` must hold size() elements, and may change as soon as this returns. Does not wait.
    template <detail::RangeOf<T> R = std::initializer_list<value_type>> void write(const R& values) const {
        static_assert(is_writable, "a View<const T> cannot be written");
        range_.write(detail::bytes_of(values), sizeof(T));
    }

    /// Does not wait.
    void fill(const value_type& value) const {
        static_assert(is_writable, "a View<const T> cannot be filled");
        range_.fill(std::as_bytes(std::span(&value, 1)));
    }

protected:
    detail::BufferRange range_;
};

struct BufferOptions {
    std::string label{}; ///< Names the buffer in errors and in graphics debuggers.
};

/// A storage buffer, and a view of all of it. Sizes count elements.
template <class T> class Buffer : public View<T> {
    static_assert(!std::is_const_v<T>, "make a Buffer<T> and pass a View<const T> of it");

public:
    /// `count` zeroed elements.
    Buffer(const Context& gpu, std::size_t count, const BufferOptions& options = {})
        : View<T>(detail::allocate_buffer(gpu, count, sizeof(T), detail::Contents::zeroed, options.label)) {}

    template <detail::RangeOf<T> R>
    Buffer(const Context& gpu, const R& values, const BufferOptions& options = {})
        : Buffer(detail::allocate_buffer(gpu, std::ranges::size(values), sizeof(T), detail::Contents::undefined,
                                         options.label)) {
        this->write(values);
    }

    Buffer(const Context& gpu, std::initializer_list<T> values, const BufferOptions& options = {})
        : Buffer(gpu, std::span(values.begin(), values.size()), options) {}

    /// The host's buffer, which the host still owns. It covers every whole element that the buffer holds now.
    [[nodiscard]] static Buffer borrow(const Context& gpu, unsigned name, const BufferOptions& options = {}) {
        return Buffer(detail::borrow_buffer(gpu, name, sizeof(T), options.label));
    }

    /// Memory with undefined contents from the context's pool, to which it returns. Steady use allocates nothing.
    [[nodiscard]] static Buffer scratch(const Context& gpu, std::size_t count) {
        return Buffer(detail::allocate_buffer(gpu, count, sizeof(T), detail::Contents::scratch, "scratch"));
    }

    Buffer(Buffer&& other) noexcept : View<T>(std::exchange(other.range_, {})) {}
    Buffer& operator=(Buffer&& other) noexcept {
        Buffer taken(std::move(other));
        std::swap(this->range_, taken.range_);
        return *this;
    }
    ~Buffer() { detail::destroy_buffer(this->range_); }

    /// Hands the GL buffer to the caller, who must delete it. This object and its views then throw when used.
    [[nodiscard]] unsigned release() { return detail::release_buffer(this->range_); }

private:
    explicit Buffer(detail::BufferRange range) : View<T>(std::move(range)) {}
};

template <std::ranges::contiguous_range R> Buffer(const Context&, const R&) -> Buffer<std::ranges::range_value_t<R>>;

/// Both must have one size. They may overlap. Does not wait.
template <class From, class To> void copy(const View<From>& source, const View<To>& target) {
    static_assert(View<To>::is_writable, "a View<const T> cannot be the target of a copy");
    static_assert(std::is_same_v<std::remove_const_t<From>, std::remove_const_t<To>>,
                  "copy needs one element type: use as<T>() to reinterpret the bytes");
    source.range().copy_to(target.range(), sizeof(To));
}

namespace detail {
void print_buffer(std::ostream& out, const BufferRange& range, const TypeInfo& type);
}

/// Prints "[1, 2, 3]", and only both ends of a long buffer. Waits for the GPU.
template <class T> std::ostream& operator<<(std::ostream& out, const View<T>& view) {
    detail::print_buffer(out, view.range(), type_info<T>());
    return out;
}

} // namespace glisk
