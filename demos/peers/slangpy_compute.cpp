// SlangPy's simple compute example: a device, a shader file, buffers sized from reflection, and named arguments.

#include <glisk/glisk.hpp>

#include <iostream>

int main() {
    const glisk::Context gpu;
    std::cout << gpu.info();
    const auto add = glisk::Program::load(gpu, GLISK_DEMO_DIR "/add_ramps.comp", {.entry_point = "add"});

    const auto a = add.make_buffer<float>("a", 1024), b = add.make_buffer<float>("b", 1024);
    const auto c = add.make_buffer<float>("c", 1024);
    std::vector<float> up(1024);
    for (std::size_t i = 0; i < up.size(); ++i) up[i] = float(i) / 1023;
    a.write(up);
    b.write(std::vector(up.rbegin(), up.rend()));

    add.dispatch(1024, {{"a", a}, {"b", b}, {"c", c}});
    std::cout << c << '\n';
    return c.read() == std::vector(1024, 1.f) ? 0 : 1;
}
