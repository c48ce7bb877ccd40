#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace glisk {

namespace detail {
struct PendingRead;
bool is_ready(const std::shared_ptr<PendingRead>& read);
std::span<const std::byte> wait_for(const std::shared_ptr<PendingRead>& read);
} // namespace detail

/// Data on its way from the GPU, as it was when read_async() was called. Its memory is pooled.
template <class T> class Readback {
public:
    explicit Readback(std::shared_ptr<detail::PendingRead> read) : read_(std::move(read)) {}

    /// Whether get() and span() would return at once. Does not wait.
    [[nodiscard]] bool ready() const { return detail::is_ready(read_); }

    /// The data in place, valid while this object and its context live. Waits.
    [[nodiscard]] std::span<const T> span() const& {
        const std::span<const std::byte> bytes = detail::wait_for(read_);
        return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    }
    std::span<const T> span() const&& = delete;

    /// A copy of the data. Waits.
    [[nodiscard]] std::vector<T> get() const {
        const std::span<const T> data = span();
        return {data.begin(), data.end()};
    }

private:
    std::shared_ptr<detail::PendingRead> read_;
};

} // namespace glisk
