#include "algorithm/device.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <cstdlib>

namespace glisk {
namespace {

// Intel's compiler picks a width for each shader, and may leave subgroups of the reported size partly empty.
int trusted_width(const ContextInfo& info) {
    return info.vendor.starts_with("Intel") ? 0 : info.features.subgroup_size;
}

Strategy automatic_strategy(const ContextInfo& info) {
    const char* variable = std::getenv("GLISK_STRATEGY");
    const std::string_view name = variable != nullptr ? variable : "";
    if (name == "serial") return Strategy::serial;
    if (name == "multi_pass") return Strategy::multi_pass;
    if (name == "single_pass") return Strategy::single_pass;
    if (!name.empty())
        detail::fail(Errc::invalid_value, "GLISK_STRATEGY is '", name, "'; use serial, multi_pass or single_pass");
    if (info.tuning == Tuning::cpu) return Strategy::serial;
    // Looking back through emulated subgroups costs more than a second pass.
    return trusted_width(info) > 0 ? Strategy::single_pass : Strategy::multi_pass;
}

struct AlgorithmSettings {
    explicit AlgorithmSettings(const Context& gpu) : strategy(automatic_strategy(gpu.info())) {}

    Strategy strategy;
    std::size_t block_bytes = 0;
};

} // namespace

Strategy strategy(const Context& gpu) { return gpu.local<AlgorithmSettings>().strategy; }

void set_strategy(const Context& gpu, Strategy choice) {
    gpu.local<AlgorithmSettings>().strategy = choice == Strategy::automatic ? automatic_strategy(gpu.info()) : choice;
}

namespace detail {

int lane_count(const Context& gpu) {
    constexpr int emulated = 32;
    const int native = trusted_width(gpu.info());
    return native > 0 ? native : emulated;
}

Define subgroup_define(const Context& gpu) {
    const int native = trusted_width(gpu.info());
    return native > 0 ? Define{"GLISK_SUBGROUP_SIZE", native} : Define{"GLISK_EMULATE_SUBGROUPS"};
}

std::size_t piece_length(const Context& gpu, std::size_t element_bytes, std::size_t granule) {
    const Limits& limits = gpu.info().limits;
    constexpr std::size_t int_range = std::size_t{1} << 31;
    const std::size_t lead = limits.storage_alignment * element_bytes;
    const std::size_t forced = gpu.local<AlgorithmSettings>().block_bytes;
    const std::size_t bytes = forced > 0 ? forced : std::min(limits.storage_block_bytes, int_range) - lead;
    return std::max<std::size_t>(bytes / element_bytes / granule, 1) * granule;
}

void limit_block_bytes(const Context& gpu, std::size_t bytes) { gpu.local<AlgorithmSettings>().block_bytes = bytes; }

} // namespace detail
} // namespace glisk
