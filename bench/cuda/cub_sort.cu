// CUB's radix sort.

#include "../sort_job.hpp"
#include "harness.cuh"

#include <cub/device/device_radix_sort.cuh>

namespace {

template <class Key> bench::Case radix_sort(const bench::SortJob& job) {
    const bench::DeviceArray<Key> keys(job.keys<Key>());
    const bench::DeviceArray<Key> sorted_keys(job.size);
    const bench::DeviceArray<std::uint32_t> values(job.values());
    const bench::DeviceArray<std::uint32_t> sorted_values(job.has_values ? job.size : 0);
    // With no scratch memory, CUB only says how much it needs.
    const auto sort = [=](void* scratch, std::size_t bytes) {
        const int size = int(job.size);
        bench::require(job.has_values
                           ? cub::DeviceRadixSort::SortPairs(scratch, bytes, keys.data(), sorted_keys.data(),
                                                             values.data(), sorted_values.data(), size)
                           : cub::DeviceRadixSort::SortKeys(scratch, bytes, keys.data(), sorted_keys.data(), size));
        return bytes;
    };
    const std::size_t bytes = sort(nullptr, 0);
    const bench::DeviceArray<char> scratch(bytes);
    return {[=] { sort(scratch.data(), bytes); }, [=] { return job.check(sorted_keys.read(), sorted_values.read()); }};
}

} // namespace

int main(int argc, char** argv) {
    bench::Runner runner(argc, argv);
    for (const bench::SortJob& job : bench::sort_jobs())
        runner.add(job.name("CUB"),
                   [&] { return job.has_wide_keys ? radix_sort<std::uint64_t>(job) : radix_sort<std::uint32_t>(job); });
    return runner.exit_status();
}
