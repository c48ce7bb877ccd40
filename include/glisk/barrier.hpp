#pragma once

#include <cstdint>
#include <iosfwd>

namespace glisk {

/// The kinds of use that a barrier makes shader writes visible to. The values are those of glMemoryBarrier.
enum class Barrier : std::uint32_t {
    none = 0,
    vertices = 0x1,
    indices = 0x2,
    uniforms = 0x4,
    texture_fetch = 0x8,
    images = 0x20,
    commands = 0x40,
    pixel_buffers = 0x80,
    texture_update = 0x100,
    buffer_update = 0x200,
    framebuffers = 0x400,
    transform_feedback = 0x800,
    atomic_counters = 0x1000,
    storage = 0x2000,
    all = 0xFFFFFFFF,
};

constexpr Barrier operator|(Barrier a, Barrier b) { return Barrier(std::uint32_t(a) | std::uint32_t(b)); }
constexpr Barrier operator&(Barrier a, Barrier b) { return Barrier(std::uint32_t(a) & std::uint32_t(b)); }
constexpr Barrier& operator|=(Barrier& a, Barrier b) { return a = a | b; }

/// Prints "vertices | commands".
std::ostream& operator<<(std::ostream& out, Barrier barrier);

} // namespace glisk
