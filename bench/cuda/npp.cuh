#pragma once

// For the programs that time NPP.

#include "harness.cuh"

#include <npp.h>

namespace bench {

inline NppStreamContext default_stream() {
    const cudaDeviceProp device = device_properties();
    NppStreamContext stream{};
    stream.nMultiProcessorCount = device.multiProcessorCount;
    stream.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    stream.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    stream.nSharedMemPerBlock = device.sharedMemPerBlock;
    stream.nCudaDevAttrComputeCapabilityMajor = device.major;
    stream.nCudaDevAttrComputeCapabilityMinor = device.minor;
    return stream;
}

inline void require(NppStatus status) {
    if (status != NPP_SUCCESS) throw std::runtime_error("NPP status " + std::to_string(status));
}

} // namespace bench
