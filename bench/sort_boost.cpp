// Boost.Compute's sort, on the default OpenCL device.

#include "harness.hpp"
#include "sort_job.hpp"

#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/container/vector.hpp>

namespace {

bench::Case sort_with_boost(const bench::SortJob& job) {
    using Keys = boost::compute::vector<std::uint32_t>;
    const auto keys = std::make_shared<Keys>(job.keys<std::uint32_t>());
    const auto sorted = std::make_shared<Keys>(job.size);
    const auto run = [=] {
        boost::compute::copy(keys->begin(), keys->end(), sorted->begin());
        boost::compute::sort(sorted->begin(), sorted->end());
    };
    const auto check = [=] {
        std::vector<std::uint32_t> found(job.size);
        boost::compute::copy(sorted->begin(), sorted->end(), found.begin());
        return job.check(found, {});
    };
    return {run, check, [] { boost::compute::system::finish(); }, boost::compute::system::default_device().name()};
}

const bench::Topic boost_sort_topic([] {
    if (boost::compute::system::device_count() == 0) return;
    for (const bench::SortJob& job : bench::sort_jobs())
        if (job.has_cpu_peers()) bench::add(job.name("Boost.Compute"), [=] { return sort_with_boost(job); });
});

} // namespace
