#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

namespace glisk::detail {

/// Owns a copy of some bytes, and allocates only for more than N of them.
template <std::size_t N> class SmallBytes {
public:
    explicit SmallBytes(std::span<const std::byte> bytes) : size_(bytes.size()) {
        if (size_ > N) {
            large_.assign(bytes.begin(), bytes.end());
        } else if (size_ > 0) {
            std::memcpy(small_.data(), bytes.data(), size_);
        }
    }

    [[nodiscard]] const std::byte* data() const { return size_ > N ? large_.data() : small_.data(); }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::size_t size_;
    std::array<std::byte, N> small_;
    std::vector<std::byte> large_;
};

} // namespace glisk::detail
