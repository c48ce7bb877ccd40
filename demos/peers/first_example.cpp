// Adds two arrays: the smallest whole program.

#include <glisk/glisk.hpp>

#include <iostream>

int main() {
    const std::vector<float> host_a{1, 2, 3};
    const std::vector<float> host_b{10, 20, 30};

    // clang-format off
    glisk::Context gpu;                               // headless: the best GPU, else llvmpipe
    std::cout << gpu.info();                          // device, driver, version, limits
    glisk::Buffer<float> a(gpu, host_a), b(gpu, host_b);   // from any contiguous range, or a braced list
    glisk::Buffer<float> c(gpu, a.size());            // zeroed; sizes count elements

    glisk::Program add(gpu, R"(
        layout(local_size_x = 64) in;
        layout(std430) readonly buffer A { float a[]; };
        layout(std430) readonly buffer B { float b[]; };
        layout(std430) buffer C { float c[]; };
        uniform float scale;
        void main() { uint i = getGlobalId().x; c[i] = a[i] + scale * b[i]; })");

    add.dispatch(c.size(), {{"a", a}, {"b", b}, {"c", c}, {"scale", 2.f}});   // threads, not groups
    std::vector<float> result = c.read();
    // clang-format on

    std::cout << c << '\n';
    return result == std::vector<float>{21, 42, 63} ? 0 : 1;
}
