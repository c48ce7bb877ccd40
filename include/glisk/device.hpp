#pragma once

#include <glisk/extent.hpp>

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace glisk {

struct DeviceInfo {
    int index = -1;       ///< Its place in devices(); -1 for an adopted or GLFW context.
    std::string name;     ///< GL_RENDERER
    std::string vendor;   ///< GL_VENDOR
    std::string driver;   ///< GL_VERSION
    std::string platform; ///< "EGL device", "EGL surfaceless", "GLFW" or "adopted"
    int gl_version = 0;   ///< 430 for OpenGL 4.3
    int glsl_version = 0;
    bool is_software = false;
};

/// Every device that gives an OpenGL 4.3 context without a display, best first. Opens each of them briefly.
std::vector<DeviceInfo> devices();

struct Limits {
    Extent group_count;
    Extent group_size;
    int group_invocations = 0;
    std::size_t shared_bytes = 0;
    std::size_t storage_block_bytes = 0;
    std::size_t uniform_block_bytes = 0;
    std::size_t storage_alignment = 0; ///< Of the byte offset of a slice bound to a storage block.
    std::size_t uniform_alignment = 0;
    std::size_t texture_buffer_alignment = 0;
    std::size_t texture_buffer_texels = 0;
    std::size_t memory_bytes = 0; ///< The device's memory; 0 where the driver does not say.
    int storage_blocks = 0;
    int uniform_blocks = 0;
    int images = 0;
    int samplers = 0;
    int texture_size = 0;
    int texture_size_3d = 0;
    int texture_size_cube = 0;
    int texture_layers = 0;
};

/// What the driver offers beyond OpenGL 4.3.
struct Features {
    int subgroup_size = 0; ///< 0 unless compute shaders have basic, vote, arithmetic, ballot and shuffle operations.
    bool buffer_storage = false;
    bool clear_texture = false;
    bool anisotropy = false;
    bool int64 = false;
    bool float_atomics = false;
};

/// Driver behaviour that the library works around. src/gl/capabilities.cpp has the evidence for each.
struct Quirks {
    bool caps_loops = false;          ///< Loops stop silently after 65,535 iterations.
    bool runs_at_once = false;        ///< A dispatch has finished when the call returns, so staging gains nothing.
    bool slow_copies = false;         ///< A kernel fills and copies many times faster than the driver does.
    bool passes_fences_early = false; ///< A fence, or glFinish, can pass before the work is done.
    bool transfers_overtake = false;  ///< A read or a write of pixels can come before an earlier dispatch.
    bool mixes_contexts = false;      ///< One context's work can signal the fences of another.
    bool loses_lengths = false;       ///< `length()` is 0 for a buffer that the shader neither reads nor writes.
};

/// Which shape the library gives its own kernels and transfers.
enum class Tuning { automatic, cpu, gpu };

struct ContextInfo : DeviceInfo {
    Limits limits;
    Features features;
    Quirks quirks;
    Tuning tuning = Tuning::gpu;         ///< Never `automatic`.
    std::vector<std::string> extensions; ///< Sorted; with the GLSL-only names of the subgroup extensions.

    [[nodiscard]] bool has_extension(std::string_view extension) const;
};

/// One line.
std::ostream& operator<<(std::ostream& out, const DeviceInfo& device);
/// A table of the device, its limits, features and quirks.
std::ostream& operator<<(std::ostream& out, const ContextInfo& info);

} // namespace glisk
