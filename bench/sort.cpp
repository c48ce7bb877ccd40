#include "harness.hpp"
#include "sort_job.hpp"

#include <glisk/algorithm/sort.hpp>

#include <algorithm>
#include <memory>

namespace {

template <class Key> bench::Case sort_with_glisk(const bench::SortJob& job) {
    struct Buffers {
        glisk::Buffer<Key> keys, sorted_keys;
        glisk::Buffer<std::uint32_t> values, sorted_values;
        bool is_checked = false;
    };
    const glisk::Context& gpu = bench::gpu();
    const auto data = std::make_shared<Buffers>(
        Buffers{{gpu, job.keys<Key>()}, {gpu, job.size}, {gpu, job.values()}, {gpu, job.has_values ? job.size : 0}});
    const auto run = [=] {
        if (job.has_values) return glisk::sort_by_key(data->keys, data->values, data->sorted_keys, data->sorted_values);
        glisk::sort(data->keys, data->sorted_keys);
    };
    // Once, since the largest check takes longer than all the samples.
    const auto check = [=] {
        return std::exchange(data->is_checked, true) ? ""
                                                     : job.check(data->sorted_keys.read(), data->sorted_values.read());
    };
    return {run, check};
}

bench::Case sort_with_std(const bench::SortJob& job) {
    const auto sorted = std::make_shared<std::vector<std::uint32_t>>();
    const auto run = [sorted, keys = job.keys<std::uint32_t>()] {
        *sorted = keys;
        std::sort(sorted->begin(), sorted->end());
    };
    return bench::on_cpu(run, [=] { return job.check(*sorted, {}); });
}

const bench::Topic sort_topic([] {
    for (const bench::SortJob& job : bench::sort_jobs()) {
        if (job.size > 1 << 24 && bench::gpu().info().is_software) continue;
        bench::add(job.name("glisk"), [=] {
            return job.has_wide_keys ? sort_with_glisk<std::uint64_t>(job) : sort_with_glisk<std::uint32_t>(job);
        });
        if (job.has_cpu_peers()) bench::add(job.name("std::sort"), [=] { return sort_with_std(job); });
    }
});

} // namespace
