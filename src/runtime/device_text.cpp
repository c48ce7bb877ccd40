#include "support/text.hpp"

#include <glisk/barrier.hpp>
#include <glisk/device.hpp>

#include <algorithm>
#include <format>

namespace glisk {
namespace {

using detail::concat;

std::string bytes_text(std::size_t bytes) {
    constexpr std::size_t kib = 1024;
    constexpr std::size_t mib = kib * kib;
    return bytes < mib ? concat(bytes / kib, " KiB") : concat((bytes + mib / 2) / mib, " MiB");
}

std::string names_of(std::initializer_list<std::pair<bool, std::string>> flags, const char* separator) {
    std::string list;
    for (const auto& [is_set, name] : flags)
        if (is_set) list += (list.empty() ? "" : separator) + name;
    return list.empty() ? "none" : list;
}

} // namespace

bool ContextInfo::has_extension(std::string_view extension) const {
    return std::binary_search(extensions.begin(), extensions.end(), extension);
}

std::ostream& operator<<(std::ostream& out, const DeviceInfo& device) {
    return out << concat(device.index >= 0 ? concat(device.index, ": ") : "", device.name, ", OpenGL ", device.driver,
                         device.is_software ? ", software" : "");
}

std::ostream& operator<<(std::ostream& out, const ContextInfo& info) {
    const auto row = [&](const char* name, const auto&... parts) {
        out << std::format("{:16}{}\n", name, concat(parts...));
    };
    const Limits& limits = info.limits;
    const Features& features = info.features;
    row("device", info.name, info.is_software ? " (software)" : "");
    row("vendor", info.vendor);
    row("driver", "OpenGL ", info.driver, ", GLSL ", info.glsl_version);
    row("platform", info.platform);
    if (limits.memory_bytes != 0) row("memory", bytes_text(limits.memory_bytes));
    row("groups", "up to ", limits.group_count);
    row("group size", "up to ", limits.group_size, ", ", limits.group_invocations, " in all");
    row("shared memory", bytes_text(limits.shared_bytes));
    row("storage blocks", limits.storage_blocks, " of ", bytes_text(limits.storage_block_bytes), ", aligned to ",
        limits.storage_alignment);
    row("uniform blocks", limits.uniform_blocks, " of ", bytes_text(limits.uniform_block_bytes), ", aligned to ",
        limits.uniform_alignment);
    row("textures", limits.images, " images and ", limits.samplers, " samplers, up to ", limits.texture_size,
        " pixels a side");
    row("features", names_of({{features.subgroup_size > 0, concat("subgroups of ", features.subgroup_size)},
                              {features.buffer_storage, "buffer storage"},
                              {features.clear_texture, "clear texture"},
                              {features.anisotropy, "anisotropy"},
                              {features.int64, "int64"},
                              {features.float_atomics, "float atomics"}},
                             ", "));
    row("quirks", names_of({{info.quirks.caps_loops, "caps loops"},
                            {info.quirks.runs_at_once, "runs at once"},
                            {info.quirks.slow_copies, "slow copies"},
                            {info.quirks.passes_fences_early, "passes fences early"},
                            {info.quirks.transfers_overtake, "transfers overtake"},
                            {info.quirks.mixes_contexts, "mixes contexts"},
                            {info.quirks.loses_lengths, "loses lengths"}},
                           ", "));
    row("tuned for", info.tuning == Tuning::cpu ? "cpu" : "gpu");
    return out;
}

std::ostream& operator<<(std::ostream& out, Barrier barrier) {
    if (barrier == Barrier::all) return out << "all";
#define GLISK_BIT(name)                                                                                                \
    {                                                                                                                  \
        (barrier & Barrier::name) != Barrier::none, #name                                                              \
    }
    return out << names_of({GLISK_BIT(vertices), GLISK_BIT(indices), GLISK_BIT(uniforms), GLISK_BIT(texture_fetch),
                            GLISK_BIT(images), GLISK_BIT(commands), GLISK_BIT(pixel_buffers), GLISK_BIT(texture_update),
                            GLISK_BIT(buffer_update), GLISK_BIT(framebuffers), GLISK_BIT(transform_feedback),
                            GLISK_BIT(atomic_counters), GLISK_BIT(storage)},
                           " | ");
#undef GLISK_BIT
}

} // namespace glisk
