#pragma once

#include "runtime/allocation.hpp"

namespace glisk::detail {

/// Keeps scratch buffers and textures for reuse. One is idle when only the pool refers to it.
class ScratchPool {
public:
    explicit ScratchPool(std::size_t idle_limit) : idle_limit_(idle_limit) {}

    /// The smallest idle `T` that `fits`, or null.
    template <class T, class Fits> std::shared_ptr<T> take(Fits fits) {
        Entry* best = nullptr;
        for (Entry& entry : entries_) {
            const T* candidate = entry.is_idle() ? dynamic_cast<T*>(entry.allocation.get()) : nullptr;
            if (candidate != nullptr && fits(*candidate) &&
                (best == nullptr || candidate->bytes < best->allocation->bytes))
                best = &entry;
        }
        ++takes_;
        if (best == nullptr) return nullptr;
        best->last_take = takes_;
        return std::static_pointer_cast<T>(best->allocation);
    }

    void add(std::shared_ptr<Allocation> allocation);
    /// Frees what has long been idle, then the least recently used while the idle ones are past the limit.
    void trim();
    void release_idle();
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Entry {
        std::shared_ptr<Allocation> allocation;
        std::uint64_t last_take;

        [[nodiscard]] bool is_idle() const { return allocation.use_count() == 1; }
    };

    std::size_t idle_limit_;
    std::uint64_t takes_ = 0;
    std::vector<Entry> entries_;
};

} // namespace glisk::detail
