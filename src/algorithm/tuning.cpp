#include "algorithm/tuning.hpp"

namespace glisk::algo {
namespace {

// Measured on an H100. Past about 100 MB, it streams a third faster if each team keeps to one long share, and all teams
// run at once.
constexpr AlgorithmTuning for_gpus{
    .reduce = {256, 64, 64, 512},
    .rescan = {256, 64, 64, 512},
    .scan = {512, 128, 0, 1 << 15},
    .select = {512, 128, 0, 1 << 15},
    .long_select = {1024, 128, 0, 1 << 15},
    .transform = {256, 64, 16, 512},
    .histogram = {1024, 16, 32, 132},
    .long_input = 1 << 26,
    .near_bytes = 64 << 20,
};

// Measured on llvmpipe.
constexpr AlgorithmTuning for_cpus{
    .reduce = {16, 64, 2048, 4096},
    .rescan = {16, 32, 2048, 4096},
    .scan = {},
    .select = {},
    .transform = {16, 32, 1024, 65535},
    .histogram = {8, 16, 16384, 1024},
    .histogram_copies = 8,
};

// A CPU driver runs the GPU's kernels only to test them. Small shapes compile sooner, and small inputs reach every
// path.
constexpr AlgorithmTuning for_gpu_kernels_on_cpus{
    .reduce = {64, 32, 64, 128},
    .rescan = {64, 32, 64, 128},
    .scan = {128, 32, 0, 64},
    .select = {128, 16, 0, 64},
    .transform = {64, 32, 32, 65535},
    .histogram = {64, 16, 256, 64},
    .near_bytes = 100000,
    .radix_bits = 2,
    .patience = 4,
};

struct ContextTuning {
    explicit ContextTuning(const Context& gpu)
        : cooperative(gpu.info().is_software ? for_gpu_kernels_on_cpus : for_gpus) {
        cooperative.starts_in_order = gpu.info().vendor.starts_with("NVIDIA");
    }

    AlgorithmTuning serial = for_cpus;
    AlgorithmTuning cooperative;
};

} // namespace

AlgorithmTuning& tuning_of(const Context& gpu) {
    auto& tuning = gpu.local<ContextTuning>();
    return strategy(gpu) == Strategy::serial ? tuning.serial : tuning.cooperative;
}

} // namespace glisk::algo
