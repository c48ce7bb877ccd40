// vuh's rerun: two programs are bound once, and then feed each other.

#include <glisk/glisk.hpp>

int main() {
    const glisk::Context gpu;
    const glisk::Buffer y(gpu, std::vector(128, 0.f)), x(gpu, std::vector(128, 1.f));
    const auto saxpy = glisk::Program::load(gpu, GLISK_DEMO_DIR "/saxpy.comp");
    const auto ping = saxpy.specialize({{0, 64}}).bind({{"size", 128}, {"a", 1}, {"y", y}, {"x", x}});
    const auto pong = saxpy.specialize({{0, 32}, {"BIAS", 1}}).bind({{"size", 128}, {"a", 1}, {"y", x}, {"x", y}});
    glisk::Sequence(gpu).dispatch(ping, 128).dispatch(pong, 128).run(3);
    return x.read() == std::vector(128, 21.f) ? 0 : 1;
}
