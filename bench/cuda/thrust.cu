// Thrust on the jobs of ../buffer_operations.cpp that reach memory at scattered places.

#include "../operation_job.hpp"
#include "harness.cuh"

#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/gather.h>
#include <thrust/scatter.h>

namespace {

using namespace bench;

// Like glisk's calls, these then return without waiting for the GPU.
const auto queued = thrust::cuda::par_nosync;

using Operation = void (*)(const Word* sorted, const Word* x, Word* y, std::size_t n);

void gather(const Word* sorted, const Word* x, Word* y, std::size_t n) { thrust::gather(queued, x, x + n, sorted, y); }

void gather_in_order(const Word* sorted, const Word* x, Word* y, std::size_t n) { gather(x, sorted, y, n); }

void scatter(const Word*, const Word* x, Word* y, std::size_t n) { thrust::scatter(queued, x, x + n, x, y); }

void search(const Word* sorted, const Word* x, Word* y, std::size_t n) {
    thrust::lower_bound(queued, sorted, sorted + n, x, x + n, y);
}

Case make_case(Operation operation, HostWords expected) {
    const std::size_t n = expected.size();
    const DeviceArray<Word> sorted(ramp(n)), x(scattered(n)), y(n);
    return {[=] { operation(sorted.data(), x.data(), y.data(), n); },
            [=] { return y.read() == expected ? "" : "the words are wrong"; }};
}

} // namespace

int main(int argc, char** argv) {
    Runner runner(argc, argv);
    for (const OperationSize& size : operation_sizes) {
        runner.add(size.name("gather", "Thrust"), [&] { return make_case(gather, scattered(size.count())); });
        runner.add(size.name("gather in order", "Thrust"),
                   [&] { return make_case(gather_in_order, scattered(size.count())); });
        runner.add(size.name("scatter", "Thrust"), [&] { return make_case(scatter, ramp(size.count())); });
        runner.add(size.name("lower_bound", "Thrust"), [&] { return make_case(search, scattered(size.count())); });
    }
    return runner.exit_status();
}
