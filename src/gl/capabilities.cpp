#include "gl/capabilities.hpp"

#include "platform/system.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <charconv>

namespace glisk::gl {
namespace {

std::string text_of(const GLubyte* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }

// "4.6.0 NVIDIA" and "4.60" both give 460; text that starts otherwise gives 0.
int parse_version(std::string_view text) {
    int major = 0;
    const auto length = std::size_t(std::from_chars(text.data(), text.data() + text.size(), major).ptr - text.data());
    return length > 0 && length + 1 < text.size() ? major * 100 + (text[length + 1] - '0') * 10 : 0;
}

Extent query_extent(const Functions& gl, GLenum name) {
    return {gl.integer(name, 0), gl.integer(name, 1), gl.integer(name, 2)};
}

Limits query_limits(const Functions& gl, const DeviceInfo& device) {
    const auto size = [&](GLenum name) {
        GLint64 value = 0;
        gl.GetInteger64v(name, &value);
        // Mesa widens a limit of 2 GiB or more from a signed 32-bit field.
        return value < 0 ? std::size_t(std::uint32_t(value)) : std::size_t(value);
    };
    const auto least = [&](GLenum a, GLenum b) { return std::min(gl.integer(a), gl.integer(b)); };
    Limits limits;
    limits.group_count = query_extent(gl, GL_MAX_COMPUTE_WORK_GROUP_COUNT);
    limits.group_size = query_extent(gl, GL_MAX_COMPUTE_WORK_GROUP_SIZE);
    limits.group_invocations = gl.integer(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
    limits.shared_bytes = size(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
    limits.storage_block_bytes = size(GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    limits.uniform_block_bytes = size(GL_MAX_UNIFORM_BLOCK_SIZE);
    limits.storage_alignment = size(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
    limits.uniform_alignment = size(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    limits.texture_buffer_alignment = size(GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT);
    limits.texture_buffer_texels = size(GL_MAX_TEXTURE_BUFFER_SIZE);
    limits.storage_blocks = least(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS);
    limits.uniform_blocks = least(GL_MAX_COMPUTE_UNIFORM_BLOCKS, GL_MAX_UNIFORM_BUFFER_BINDINGS);
    limits.images = least(GL_MAX_COMPUTE_IMAGE_UNIFORMS, GL_MAX_IMAGE_UNITS);
    limits.samplers = gl.integer(GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS);
    limits.texture_size = gl.integer(GL_MAX_TEXTURE_SIZE);
    limits.texture_size_3d = gl.integer(GL_MAX_3D_TEXTURE_SIZE);
    limits.texture_size_cube = gl.integer(GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    limits.texture_layers = gl.integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
    if (device.is_software) {
        limits.memory_bytes = platform::physical_memory_bytes();
    } else if (gl.NVX_gpu_memory_info != 0) {
        limits.memory_bytes = size(GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX) * 1024;
    }
    return limits;
}

// The minimum values of OpenGL 4.3's state tables (chapter 23), and its largest alignments.
Limits portable_limits(const Limits& drivers) {
    return {.group_count = {65535, 65535, 65535},
            .group_size = {1024, 1024, 64},
            .group_invocations = 1024,
            .shared_bytes = 32768,
            .storage_block_bytes = std::size_t{1} << 24,
            .uniform_block_bytes = 16384,
            .storage_alignment = 256,
            .uniform_alignment = 256,
            .texture_buffer_alignment = 256,
            .texture_buffer_texels = 65536,
            .memory_bytes = drivers.memory_bytes,
            .storage_blocks = 8,
            .uniform_blocks = 12,
            .images = 8,
            .samplers = 16,
            .texture_size = 16384,
            .texture_size_3d = 2048,
            .texture_size_cube = 16384,
            .texture_layers = 2048};
}

// One GL extension stands for a family of GLSL extensions, and a bit mask says which.
int add_subgroup_extensions(const Functions& gl, std::vector<std::string>& extensions) {
    if (gl.KHR_shader_subgroup == 0 || (gl.integer(GL_SUBGROUP_SUPPORTED_STAGES_KHR) & GL_COMPUTE_SHADER_BIT) == 0)
        return 0;
    constexpr const char* names_by_bit[] = {"basic",     "vote", "arithmetic", "ballot", "shuffle", "shuffle_relative",
                                            "clustered", "quad"};
    constexpr int basic_to_shuffle = 0x1F;
    const int features = gl.integer(GL_SUBGROUP_SUPPORTED_FEATURES_KHR);
    for (std::size_t bit = 0; bit < std::size(names_by_bit); ++bit)
        if ((features >> bit & 1) != 0)
            extensions.push_back(std::string("GL_KHR_shader_subgroup_") + names_by_bit[bit]);
    return (features & basic_to_shuffle) == basic_to_shuffle ? gl.integer(GL_SUBGROUP_SIZE_KHR) : 0;
}

void add_extensions(const Functions& gl, ContextInfo& info) {
    for (int i = 0, count = gl.integer(GL_NUM_EXTENSIONS); i < count; ++i)
        info.extensions.push_back(text_of(gl.GetStringi(GL_EXTENSIONS, GLuint(i))));
    info.features.subgroup_size = add_subgroup_extensions(gl, info.extensions);
    std::sort(info.extensions.begin(), info.extensions.end());
    info.features.buffer_storage = gl.BufferStorage != nullptr;
    info.features.clear_texture = gl.ClearTexSubImage != nullptr;
    info.features.anisotropy = gl.EXT_texture_filter_anisotropic != 0;
    info.features.int64 = gl.ProgramUniform1i64vARB != nullptr;
    info.features.float_atomics = info.has_extension("GL_NV_shader_atomic_float");
}

Quirks find_quirks(const DeviceInfo& device) {
    constexpr std::string_view mesa = "Mesa ";
    const std::size_t at = device.driver.find(mesa);
    const int mesa_version = at != std::string::npos ? parse_version(device.driver.substr(at + mesa.size())) : 0;
    Quirks quirks;
    // 22.3 has the cap, under zink too, and 26.2 does not. The check that this turns on is right either way.
    quirks.caps_loops = device.name.contains("llvmpipe") && mesa_version < 2620;
    // llvmpipe's launch_grid waits for its thread pool; zink on top of it queues the work.
    quirks.runs_at_once = device.name.starts_with("llvmpipe");
    // H100, driver 580: glClearBufferData moves 32 GB/s and glCopyBufferSubData 177, against 2380 for a kernel.
    // glClearTexSubImage and glCopyImageSubData are slower still.
    quirks.slow_copies = device.vendor.contains("NVIDIA");
    // 22.3 passes one that has no new work before it. On 26.2 with busy cores, 49 of 35,000 reads arrived after theirs.
    quirks.passes_fences_early = device.name.starts_with("zink");
    // 22.3 with busy cores: about 1 in 1,000 reads and writes of pixels came before the dispatch that preceded them.
    quirks.transfers_overtake = quirks.passes_fences_early && mesa_version < 2620;
    // 26.2: with eight threads that each have a context, a third of the reads were stale, and a few after glFinish.
    quirks.mixes_contexts = device.name.starts_with("zink");
    // Driver 580: `out[0] = in.length();` stores 0, unless a load or a store of `in` outlives the optimiser.
    quirks.loses_lengths = device.vendor.contains("NVIDIA");
    return quirks;
}

} // namespace

DeviceInfo query_device(const Functions& gl) {
    DeviceInfo device;
    device.name = text_of(gl.GetString(GL_RENDERER));
    device.vendor = text_of(gl.GetString(GL_VENDOR));
    device.driver = text_of(gl.GetString(GL_VERSION));
    device.gl_version = parse_version(device.driver);
    if (device.gl_version >= 200)
        device.glsl_version = parse_version(text_of(gl.GetString(GL_SHADING_LANGUAGE_VERSION)));
    const std::string name = detail::lower_case(device.name);
    for (const char* software : {"llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic"})
        device.is_software = device.is_software || name.contains(software);
    return device;
}

ContextInfo query_capabilities(const Functions& gl, const DeviceInfo& device, const ContextOptions& options) {
    ContextInfo info;
    static_cast<DeviceInfo&>(info) = device;
    info.limits = query_limits(gl, device);
    if (options.portable) info.limits = portable_limits(info.limits);
    info.quirks = find_quirks(device);
    info.tuning = options.tuning != Tuning::automatic ? options.tuning : device.is_software ? Tuning::cpu : Tuning::gpu;
    if (options.plain_gl43) {
        info.glsl_version = 430;
    } else {
        add_extensions(gl, info);
    }
    return info;
}

} // namespace glisk::gl
