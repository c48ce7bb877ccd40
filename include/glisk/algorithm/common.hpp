#pragma once

#include <glisk/atomic_counter.hpp>
#include <glisk/buffer.hpp>

#include <optional>

namespace glisk {

/// A number of elements that only the GPU knows: the first word of a buffer, or an AtomicCounter.
/// An algorithm given one works on that many elements, or on all of them if there are fewer, and leaves the rest alone.
class GpuCount {
public:
    GpuCount() = default;
    /// `words` must not be empty.
    GpuCount(const View<const std::uint32_t>& words) : word_(words.slice(0, 1)) {}
    GpuCount(const View<std::uint32_t>& words) : word_(words.slice(0, 1)) {}
    GpuCount(const AtomicCounter& counter) : GpuCount(counter.view()) {}

    explicit operator bool() const { return word_.has_value(); }
    /// One element. There must be a count.
    [[nodiscard]] const View<const std::uint32_t>& view() const { return word_.value(); }

private:
    std::optional<View<const std::uint32_t>> word_;
};

/// How the algorithms share out their work. Each gives the right result on every device.
enum class Strategy {
    automatic,   ///< GLISK_STRATEGY, else by the context's tuning.
    serial,      ///< Few invocations, each with a long run of elements: for CPU drivers.
    multi_pass,  ///< Workgroups cooperate within themselves, and exchange results only between dispatches.
    single_pass, ///< Workgroups look back at earlier ones, and redo the work of one that keeps them waiting.
};

/// The strategy that algorithms use in this context. Never `automatic`.
[[nodiscard]] Strategy strategy(const Context& gpu);
/// For tests and benchmarks.
void set_strategy(const Context& gpu, Strategy choice);

} // namespace glisk
