// FShade's add: a kernel in the host language with a local size of 64, its GLSL, and an imported built-in.

#include <glisk/kernel.hpp>

#include <iostream>

using namespace glisk::shader;

void add(Array<const float> a, Array<const float> b, Array<float> c) {
    const Int id = getGlobalId().x;
    c[id] = intrinsic<Float(Float)>("roundEven({0})", {.is_pure = true})(a[id] + b[id]);
}

int main() {
    const glisk::Context gpu;
    const glisk::Buffer<float> a(gpu, {1, 2, 3}), b(gpu, {10, 20.5f, 30}), c(gpu, 3);
    const glisk::Kernel kernel(gpu, add, {.local_size = 64, .names = {"a", "b", "c"}});
    std::cout << kernel.glsl();
    kernel.dispatch(c.size(), a, b, c);
    return c.read() == std::vector<float>{11, 22, 33} ? 0 : 1;
}
