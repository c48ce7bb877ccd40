#pragma once

#include <glisk/context.hpp>

#include <vector>

namespace glisk {

/// The GPU time of all finished runs of one scope.
struct Timing {
    std::string name;
    int depth = 0; ///< How many scopes were open around it.
    std::uint64_t count = 0;
    double last_ms = 0;
    double total_ms = 0;
    double least_ms = 0;
    double most_ms = 0;

    [[nodiscard]] double mean_ms() const { return count != 0 ? total_ms / double(count) : 0; }
};

/// Times named, nested scopes on the GPU without a stall. Each is also a debug group, which RenderDoc shows.
class Profiler {
    struct Core;

public:
    /// Times the GPU work that is issued while it lives, the host's own included.
    class [[nodiscard]] Scope {
    public:
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        friend Profiler;
        Scope(std::shared_ptr<Core> core, std::string_view name);

        std::shared_ptr<Core> core_;
    };

    explicit Profiler(const Context& gpu);
    Profiler(Profiler&&) noexcept = default;
    Profiler& operator=(Profiler&&) noexcept = default;

    Scope scope(std::string_view name) const;

    /// Each scope before those inside it, with the runs that the GPU has finished. Does not wait.
    [[nodiscard]] std::vector<Timing> timings() const;
    /// Forgets all runs so far.
    void reset() const;

private:
    [[nodiscard]] Core& core() const;

    std::shared_ptr<Core> core_;
};

/// timings() as a table.
std::ostream& operator<<(std::ostream& out, const Profiler& profiler);

} // namespace glisk
