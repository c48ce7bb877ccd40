// CUB on the jobs of ../algorithms.cpp. Its scratch memory is allocated beforehand.

#include "../algorithm_job.hpp"
#include "harness.cuh"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>

namespace {

using namespace bench;
using DeviceWords = DeviceArray<std::uint32_t>;

struct IsKept {
    __device__ bool operator()(std::uint32_t word) const { return word < keep_below; }
};

struct WeightedLength {
    const float *a, *b, *c;
    __device__ float operator()(int i) const { return sqrtf(a[i] * a[i] + b[i] * b[i]) * c[i]; }
};

template <class Call> Case with_scratch(Call call, std::function<std::string()> check) {
    std::size_t needed = 0;
    require(call(nullptr, needed));
    const DeviceArray<char> scratch(needed);
    return {[=, bytes = needed]() mutable { require(call(scratch.data(), bytes)); }, std::move(check)};
}

Case reduce(const AlgorithmInput& input) {
    const DeviceWords x(input.words()), sum(1);
    return with_scratch(
        [=](void* scratch, std::size_t& bytes) {
            return cub::DeviceReduce::Sum(scratch, bytes, x.data(), sum.data(), int(input.size));
        },
        [=] { return check_sum(input.words(), sum.read()[0]); });
}

template <class T> Case scan(const std::vector<T>& values) {
    const DeviceArray<T> x(values), y(values.size());
    return with_scratch(
        [=, size = int(values.size())](void* scratch, std::size_t& bytes) {
            return cub::DeviceScan::ExclusiveSum(scratch, bytes, x.data(), y.data(), size);
        },
        [=] { return check_exclusive_scan(x.read(), y.read()); });
}

Case copy_if(const AlgorithmInput& input) {
    const DeviceWords x(input.words()), kept(input.size), count(1);
    return with_scratch(
        [=](void* scratch, std::size_t& bytes) {
            return cub::DeviceSelect::If(scratch, bytes, x.data(), kept.data(), count.data(), input.size, IsKept{});
        },
        [=] { return check_kept(input.words(), kept.read(), count.read()[0]); });
}

Case histogram(const AlgorithmInput& input) {
    const DeviceWords x(input.words()), bins(256);
    return with_scratch(
        [=](void* scratch, std::size_t& bytes) {
            return cub::DeviceHistogram::HistogramEven(scratch, bytes, reinterpret_cast<const std::uint8_t*>(x.data()),
                                                       bins.data(), 257, 0, 256, int(4 * input.size));
        },
        [=] { return check_byte_histogram(input.words(), bins.read()); });
}

Case fused() {
    const DeviceArray<float> a(fused_input.floats(1)), b(fused_input.floats(2)), c(fused_input.floats(3)), sum(1);
    return with_scratch(
        [=](void* scratch, std::size_t& bytes) {
            return cub::DeviceReduce::TransformReduce(scratch, bytes, thrust::counting_iterator<int>(0), sum.data(),
                                                      int(fused_input.size), cuda::std::plus<>(),
                                                      WeightedLength{a.data(), b.data(), c.data()}, 0.f);
        },
        [=] { return check_fused_sum(sum.read()[0]); });
}

} // namespace

int main(int argc, char** argv) {
    Runner runner(argc, argv);
    const auto add_data_dependent = [&](const AlgorithmInput& input) {
        runner.add(input.name("copy_if", "CUB"), [&] { return copy_if(input); });
        runner.add(input.name("histogram", "CUB"), [&] { return histogram(input); });
    };
    for (const AlgorithmInput& input : algorithm_sizes) {
        runner.add(input.name("reduce", "CUB"), [&] { return reduce(input); });
        runner.add(input.name("exclusive_scan", "CUB"), [&] { return scan(input.words()); });
        add_data_dependent(input);
    }
    for (const AlgorithmInput& input : algorithm_patterns) add_data_dependent(input);
    runner.add(float_scan_input.name("exclusive_scan", "CUB"), [] { return scan(float_scan_input.floats()); });
    runner.add(fused_input.name("reduce of a map", "CUB"), fused);
    return runner.exit_status();
}
