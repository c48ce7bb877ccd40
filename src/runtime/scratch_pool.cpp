#include "runtime/scratch_pool.hpp"

#include <algorithm>

namespace glisk::detail {
namespace {

// More than a busy frame takes, so that what each frame uses stays.
constexpr std::uint64_t stale_after_takes = 1024;

} // namespace

void ScratchPool::add(std::shared_ptr<Allocation> allocation) {
    allocation->is_scratch = true;
    entries_.push_back({std::move(allocation), takes_});
}

void ScratchPool::trim() {
    std::sort(entries_.begin(), entries_.end(),
              [](const Entry& a, const Entry& b) { return a.last_take > b.last_take; });
    std::size_t idle_bytes = 0;
    for (Entry& entry : entries_) {
        if (!entry.is_idle()) continue;
        if (takes_ - entry.last_take > stale_after_takes || entry.allocation->bytes > idle_limit_ - idle_bytes) {
            entry.allocation.reset();
        } else {
            idle_bytes += entry.allocation->bytes;
        }
    }
    std::erase_if(entries_, [](const Entry& entry) { return !entry.allocation; });
}

void ScratchPool::release_idle() {
    std::erase_if(entries_, [](const Entry& entry) { return entry.is_idle(); });
}

std::size_t ScratchPool::bytes() const {
    std::size_t total = 0;
    for (const Entry& entry : entries_) total += entry.allocation->bytes;
    return total;
}

} // namespace glisk::detail
