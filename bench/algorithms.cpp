#include "algorithm_job.hpp"
#include "harness.hpp"

#include <glisk/algorithm.hpp>

namespace bench {
namespace {

using glisk::shader::Float;
using glisk::shader::UInt;

template <class T> using Shared = std::shared_ptr<glisk::Buffer<T>>;

template <class T> Shared<T> on_gpu(const std::vector<T>& values) {
    return std::make_shared<glisk::Buffer<T>>(gpu(), values);
}
template <class T> Shared<T> zeros_on_gpu(std::size_t size) { return std::make_shared<glisk::Buffer<T>>(gpu(), size); }

// Checking a gigabyte after every sample would take longer than the samples.
std::function<std::string()> once(std::function<std::string()> check) {
    return
        [check = std::move(check), is_done = false]() mutable { return std::exchange(is_done, true) ? "" : check(); };
}

Case glisk_reduce(const AlgorithmInput& input) {
    const auto x = on_gpu(input.words());
    const auto sum = zeros_on_gpu<std::uint32_t>(1);
    return {[=] { glisk::reduce_into(*x, *sum); }, once([=] { return check_sum(input.words(), sum->read()[0]); })};
}

template <class T> Case glisk_scan(const std::vector<T>& values) {
    const auto x = on_gpu(values);
    const auto y = zeros_on_gpu<T>(values.size());
    return {[=] { glisk::exclusive_scan(*x, *y); }, once([=] { return check_exclusive_scan(x->read(), y->read()); })};
}

Case glisk_copy_if(const AlgorithmInput& input) {
    const auto x = on_gpu(input.words());
    const auto kept = zeros_on_gpu<std::uint32_t>(input.size);
    const auto count = zeros_on_gpu<std::uint32_t>(1);
    const auto is_kept = [](const UInt& word) { return word < keep_below; };
    return {[=] { glisk::copy_if(*x, *kept, *count, is_kept); },
            once([=] { return check_kept(input.words(), kept->read(), count->read()[0]); })};
}

Case glisk_histogram(const AlgorithmInput& input) {
    const auto x = on_gpu(input.words());
    const auto bins = zeros_on_gpu<std::uint32_t>(256);
    return {[=] { glisk::histogram(x->as<std::uint8_t>(), *bins); },
            once([=] { return check_byte_histogram(input.words(), bins->read()); })};
}

Case glisk_fused() {
    const auto a = on_gpu(fused_input.floats(1));
    const auto b = on_gpu(fused_input.floats(2));
    const auto c = on_gpu(fused_input.floats(3));
    const auto sum = zeros_on_gpu<float>(1);
    const auto weighted_length = [](const Float& u, const Float& v, const Float& k) { return sqrt(u * u + v * v) * k; };
    return {[=] { glisk::reduce_into(glisk::map(weighted_length, *a, *b, *c), *sum); },
            once([=] { return check_fused_sum(sum->read()[0]); })};
}

Case std_reduce(const AlgorithmInput& input) {
    const auto x = std::make_shared<Words>(input.words());
    const auto sum = std::make_shared<std::uint32_t>();
    return on_cpu([=] { *sum = std::reduce(x->begin(), x->end()); }, once([=] { return check_sum(*x, *sum); }));
}

Case std_scan(const AlgorithmInput& input) {
    const auto x = std::make_shared<Words>(input.words());
    const auto y = std::make_shared<Words>(input.size);
    return on_cpu([=] { std::exclusive_scan(x->begin(), x->end(), y->begin(), 0U); },
                  once([=] { return check_exclusive_scan(*x, *y); }));
}

void add_data_dependent(const AlgorithmInput& input) {
    add(input.name("copy_if", "glisk"), [=] { return glisk_copy_if(input); });
    add(input.name("histogram", "glisk"), [=] { return glisk_histogram(input); });
}

const Topic algorithms([] {
    for (const AlgorithmInput& input : algorithm_sizes) {
        add(input.name("reduce", "glisk"), [=] { return glisk_reduce(input); });
        add(input.name("exclusive_scan", "glisk"), [=] { return glisk_scan(input.words()); });
        add_data_dependent(input);
        if (input.size != 1 << 24) continue;
        add(input.name("reduce", "std"), [=] { return std_reduce(input); });
        add(input.name("exclusive_scan", "std"), [=] { return std_scan(input); });
    }
    for (const AlgorithmInput& input : algorithm_patterns) add_data_dependent(input);
    add(float_scan_input.name("exclusive_scan", "glisk"), [] { return glisk_scan(float_scan_input.floats()); });
    add(fused_input.name("reduce of a map", "glisk"), glisk_fused);
});

} // namespace
} // namespace bench
