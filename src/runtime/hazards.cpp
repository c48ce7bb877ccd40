#include "runtime/hazards.hpp"

#include <algorithm>
#include <bit>

namespace glisk::detail {

Barrier HazardTracker::before(std::span<const Use> uses) const {
    Barrier needed = Barrier::none;
    for (const Use& use : uses) {
        std::uint64_t latest = std::max(use.history->shader_write, unseen_write_);
        // A write must also wait for earlier reads (GL 4.3, 7.12.2).
        if (use.effect == Effect::shader_write) latest = std::max(latest, use.history->read);
        if (latest > covered_[std::countr_zero(std::uint32_t(use.consumer))]) needed |= use.consumer;
    }
    return needed;
}

void HazardTracker::barrier_issued(Barrier bits) {
    for (std::size_t bit = 0; bit < covered_.size(); ++bit)
        if ((std::uint32_t(bits) >> bit & 1) != 0) covered_[bit] = serial_;
    if (bits == Barrier::all) published_ = serial_;
}

void HazardTracker::record(std::span<const Use> uses) {
    ++serial_;
    for (const Use& use : uses) {
        if (use.effect == Effect::read) use.history->read = serial_;
        if (use.effect == Effect::shader_write) use.history->shader_write = last_shader_write_ = serial_;
    }
}

} // namespace glisk::detail
