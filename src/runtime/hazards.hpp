#pragma once

#include <glisk/barrier.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace glisk::detail {

/// The serial numbers of the operations that last touched one buffer or texture.
struct History {
    std::uint64_t shader_write = 0;
    std::uint64_t read = 0;
};

/// GL orders its own transfers after earlier reads, and later work after them; only a shader's writes are unordered.
enum class Effect { read, transfer_write, shader_write };

struct Use {
    History* history;
    Barrier consumer; ///< One bit.
    Effect effect;
};

/// Decides which barrier an operation needs. It makes no GL call.
class HazardTracker {
public:
    [[nodiscard]] Barrier before(std::span<const Use> uses) const;
    void barrier_issued(Barrier bits);
    void record(std::span<const Use> uses);

    /// Something unseen, such as the host, may have written any resource from a shader.
    void assume_written() { unseen_write_ = ++serial_; }
    /// Whether some kind of use would still miss one of our shaders' writes.
    [[nodiscard]] bool has_unpublished_writes() const { return last_shader_write_ > published_; }

private:
    std::uint64_t serial_ = 0;
    std::uint64_t unseen_write_ = 0;
    std::uint64_t last_shader_write_ = 0;
    std::uint64_t published_ = 0;
    std::array<std::uint64_t, 16> covered_{};
};

} // namespace glisk::detail
