#pragma once

#include "runtime/staging.hpp"

#include <glisk/buffer.hpp>

#include <deque>
#include <optional>

namespace glisk::detail {

/// Conditional rendering discards dispatches too, and GL can neither report nor suspend it. So in a host's context, a
/// canary runs beside our work, and a count that falls short raises Errc::discarded.
class DiscardWatch {
public:
    explicit DiscardWatch(ContextCore& core) : core_(core) {}

    /// Before a dispatch sets any state.
    void before_dispatch();
    /// Starts to read the count, if it has changed. Does not wait.
    void request();
    /// Throws if a count that has arrived is short. Does not wait.
    void poll();
    void clear();

private:
    struct Request {
        std::shared_ptr<PendingRead> count;
        std::uint32_t expected;
    };

    ContextCore& core_;
    gl::Handle program_;
    std::optional<Buffer<std::uint32_t>> count_;
    std::uint64_t watched_visit_ = 0;
    std::uint32_t launched_ = 0;
    std::uint32_t requested_ = 0;
    std::uint32_t reported_ = 0; ///< How many of the launches are known to be missing.
    std::deque<Request> requests_;
};

} // namespace glisk::detail
