#include "algorithm/sort/tuning.hpp"

namespace glisk::detail {

SortTuning::SortTuning(const Context& gpu) {
    const ContextInfo& info = gpu.info();
    if (info.is_software) {
        // The compiler's time grows with the items, and every wait counts towards the loop cap.
        small = {512, 2};
        bare_keys = narrow_keys = many_narrow_keys = wide_keys = {256, 2};
        patience = 64;
        merge = {8, 1024};
    } else if (info.vendor.starts_with("NVIDIA") && info.limits.shared_bytes >= std::size_t{48} << 10) {
        // Measured on an H100. Under OpenGL each multiprocessor has 48 KiB of shared memory for all its workgroups.
        bare_keys = {256, 16};
        narrow_keys = {256, 32};
        many_narrow_keys = {256, 40};
        wide_keys = {256, 16};
        window = 8;
        takes_tickets = false;
        small = {512, 8};
        guesses_order = true;
        histogram = {1024, 2};
        histogram_columns = 32;
        histogram_groups = 264;
    }
}

} // namespace glisk::detail
