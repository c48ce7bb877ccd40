#pragma once

#include "gl/objects.hpp"
#include "runtime/hazards.hpp"

#include <map>

namespace glisk::detail {

/// A GL buffer or texture. Every Buffer or Image with its name shares this, and so its history.
struct Allocation {
    Allocation() = default;
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    virtual ~Allocation() = default;

    gl::Handle handle; ///< Empty if the host owns it.
    GLuint name = 0;
    std::size_t bytes = 0;
    History history;
    bool is_scratch = false;
    std::uint64_t checked_visit = 0; ///< When we last asked GL what the host has done to it.

    [[nodiscard]] bool is_borrowed() const { return !handle; }
};

/// Finds the allocation behind a GL name that the host has seen.
template <class T> class NameRegistry {
public:
    [[nodiscard]] std::shared_ptr<T> find(GLuint name) const {
        const auto found = known_.find(name);
        return found != known_.end() ? found->second.lock() : nullptr;
    }

    void add(const std::shared_ptr<T>& allocation) {
        if (known_.size() >= sweep_at_) {
            std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
            sweep_at_ = 2 * known_.size() + 16;
        }
        known_[allocation->name] = allocation;
    }

private:
    std::map<GLuint, std::weak_ptr<T>> known_;
    std::size_t sweep_at_ = 0;
};

} // namespace glisk::detail
