// The operations of C++ kernels, for the tests that run all operations inside a host.

#include "host/operations.hpp"

#include <glisk/kernel.hpp>

namespace host_kernels {

using namespace glisk::shader;

OPERATION(dispatch_kernel) {
    const glisk::Buffer<int> values(gpu, {1, 2, 3});
    const glisk::Kernel add(gpu, [](Array<int> a, Int amount) { a[getGlobalId().x] += amount; });
    add.dispatch(3, values, 10);
    add.dispatch(2, values.slice(1), 100);
    CHECK(values.read() == std::vector{11, 112, 113});
}

OPERATION(for_each_pixel) {
    for (const glisk::Format format : {glisk::Format::rgba8, glisk::Format::srgb8_alpha8, glisk::Format::rgb8}) {
        const glisk::Image image(gpu, {.size = {3, 1}, .format = format});
        glisk::for_each_pixel(image, [](IVec2 pixel) { return Vec4(1 - pixel.x); });
        CHECK(image.read<std::uint8_t>().front() == 255);
    }
}

} // namespace host_kernels
