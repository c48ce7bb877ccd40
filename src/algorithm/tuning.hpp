// The numbers that shape the algorithms' kernels. None of them changes an integer result.
#pragma once

#include <glisk/algorithm/common.hpp>

namespace glisk::algo {

struct KernelTuning {
    std::size_t threads;
    std::size_t tile_bytes;  ///< What an invocation loads at once.
    std::size_t least_bytes; ///< What an invocation should have to do before another team is added.
    std::size_t most_teams;  ///< In one dispatch. For look-back, the depth of the tree follows from it.
};

struct AlgorithmTuning {
    KernelTuning reduce;
    KernelTuning rescan; ///< Both passes of a scan or a selection that takes two.
    KernelTuning scan;   ///< In a single pass.
    KernelTuning select; ///< In a single pass.
    KernelTuning long_select{};
    KernelTuning transform;
    KernelTuning histogram;
    std::size_t long_input = SIZE_MAX; ///< The elements from which `long_select` applies.
    std::size_t long_search = 1 << 18; ///< The elements from which lower_bound searches samples of them first.
    std::size_t near_bytes = SIZE_MAX; ///< How far apart one dispatch's accesses may lie before they get much slower.
    std::size_t histogram_copies = 32;
    int radix_bits = 5;            ///< Of the look-back tree; less where subgroups are narrower.
    std::uint32_t patience = 4096; ///< Reads of a node before a workgroup computes it itself.
    bool starts_in_order = false;  ///< Whether workgroups are known to. If they do not, look-back is only slower.
    bool scrambles = false;        ///< For tests: tiles start out of order, so that some are late.
};

/// This context's tuning for its current strategy. Tests and benchmarks may change it.
[[nodiscard]] AlgorithmTuning& tuning_of(const Context& gpu);

} // namespace glisk::algo
