// NVIDIA's image library.
// link: -lnppif -lnppc

#include "../blur_job.hpp"
#include "harness.cuh"

#include <npp.h>

namespace {

NppStreamContext default_stream() {
    const cudaDeviceProp device = bench::device_properties();
    NppStreamContext stream{};
    stream.nMultiProcessorCount = device.multiProcessorCount;
    stream.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    stream.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    stream.nSharedMemPerBlock = device.sharedMemPerBlock;
    stream.nCudaDevAttrComputeCapabilityMajor = device.major;
    stream.nCudaDevAttrComputeCapabilityMinor = device.minor;
    return stream;
}

void require(NppStatus status) {
    if (status != NPP_SUCCESS) throw std::runtime_error("NPP status " + std::to_string(status));
}

bench::Case gaussian_blur(const bench::BlurJob& job) {
    const std::vector<std::uint8_t> input = job.input();
    const bench::DeviceArray<Npp8u> source(input);
    const bench::DeviceArray<Npp8u> target(input.size());
    const bench::DeviceArray<float> taps(job.taps());
    const auto run = [=, stream = default_stream()] {
        const NppiSize size{job.width, job.height};
        const int stride = 4 * job.width;
        require(nppiFilterGaussAdvancedBorder_8u_C4R_Ctx(source.data(), stride, size, {0, 0}, target.data(), stride,
                                                         size, 2 * job.radius() + 1, taps.data(), NPP_BORDER_REPLICATE,
                                                         stream));
    };
    // A level for each axis, as NPP does not say how it rounds.
    return {run, [=] { return job.check(input, target.read(), 2); }};
}

} // namespace

int main(int argc, char** argv) {
    bench::Runner runner(argc, argv);
    for (const bench::BlurJob& job : bench::blur_jobs) runner.add(job.name("NPP"), [&] { return gaussian_blur(job); });
    return runner.exit_status();
}
