#pragma once

#include <glisk/buffer.hpp>

#include <cstdint>

namespace glisk {

/// One counter, for an `atomic_uint` or a block that holds one `uint`.
class AtomicCounter {
public:
    explicit AtomicCounter(const Context& gpu, std::uint32_t value = 0) : value_(gpu, {value}, {"atomic counter"}) {}

    /// Waits for the GPU.
    [[nodiscard]] std::uint32_t read() const {
        std::uint32_t value = 0;
        value_.read_into(std::span(&value, 1));
        return value;
    }

    /// Does not wait.
    void reset(std::uint32_t value = 0) const { value_.fill(value); }

    [[nodiscard]] const View<std::uint32_t>& view() const { return value_; }

private:
    Buffer<std::uint32_t> value_;
};

} // namespace glisk
