// vuh's saxpy: a grid, specialization constants, a push-constant struct, and arrays by position.

#include <glisk/glisk.hpp>

int main() {
    const glisk::Context gpu;
    const glisk::Buffer y(gpu, std::vector(128, 1.f)), x(gpu, std::vector(128, 2.f));
    struct Parameters {
        std::uint32_t size;
        float a;
    };
    const auto saxpy = glisk::Program::load(gpu, GLISK_DEMO_DIR "/saxpy.comp").specialize({{0, 64}});
    saxpy.dispatch_groups(128 / 64, Parameters{128, 0.25f}, y, x);
    return y.read() == std::vector(128, 1.5f) ? 0 : 1;
}
