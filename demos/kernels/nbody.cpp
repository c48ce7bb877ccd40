// Two discs of stars collide. Shared memory speeds up the step, and atomics on an image draw the result.

#include "nbody.hpp"

#include <glisk/image_file.hpp>

#include <numbers>
#include <random>

namespace {

using namespace glisk::shader;
using demo::Body;

std::vector<Body> two_discs(std::size_t count) {
    std::mt19937 engine(1);
    std::uniform_real_distribution<float> uniform;
    std::vector<Body> bodies(count);
    for (std::size_t i = 0; i < count; ++i) {
        const float side = i % 2 == 0 ? 1.f : -1.f;
        const float radius = 0.1f + 0.6f * uniform(engine);
        const float angle = 2 * std::numbers::pi_v<float> * uniform(engine);
        const glm::vec3 out(std::cos(angle), std::sin(angle), 0);
        // The first two are the cores, round which the rest orbit.
        const float orbits = i < 2 ? 0.f : 1.f;
        const float speed = radius * std::pow(radius * radius + demo::softening, -0.75f);
        bodies[i] = {side * glm::vec3(1.5f, 0.6f, 0) + orbits * radius * out, i < 2 ? 1.f : 0.1f / float(count),
                     side * glm::vec3(-0.45f, 0.05f, 0) + orbits * speed * glm::vec3(-out.y, out.x, 0)};
    }
    return bodies;
}

void draw(const glisk::Buffer<Body>& bodies, const char* file) {
    const glisk::Context& gpu = bodies.context();
    const glisk::Image counts(gpu, {.size = {900, 600}, .format = glisk::Format::r32ui});
    const glisk::Image picture(gpu, {.size = counts.size(), .format = glisk::Format::srgb8_alpha8});
    const glisk::Kernel plot(gpu, [](Array<const Body> stars, UImage2D hits) {
        const IVec2 centre = IVec2(130 * stars[getGlobalId().x].position.xy()) + imageSize(hits) / 2;
        for (int i = 0; i < 4; ++i) imageAtomicAdd(hits, centre + glm::ivec2(i % 2, i / 2), 1);
    });
    plot.dispatch(bodies.size(), bodies, counts);
    const auto glow = [](IVec2 pixel, UImage2D hits) {
        return 1 - exp(Float(hits[pixel].x) * -glm::vec3(0.3f, 0.4f, 0.8f));
    };
    glisk::for_each_pixel(picture, glow, counts);
    glisk::save_image(picture, file);
}

} // namespace

int main(int argc, char** argv) {
    const glisk::Context gpu;
    glisk::Buffer now(gpu, two_discs(argc == 1 ? 128 : gpu.info().is_software ? 1024 : 16384));
    glisk::Buffer<Body> next(gpu, now.size());
    const glisk::Kernel step(gpu, demo::attract, {.local_size = demo::tile_size});
    for (int i = 0; i < 400; ++i) {
        step.dispatch(now.size(), now, next, 0.01f);
        std::swap(now, next);
    }
    if (argc > 1) draw(now, argv[1]);

    // The cores have swung round each other, and the total momentum is still near its start.
    const std::vector<Body> bodies = now.read();
    glm::vec3 momentum(0);
    for (const Body& body : bodies) momentum += body.mass * body.velocity;
    for (const Body& body : two_discs(now.size())) momentum -= body.mass * body.velocity;
    return bodies[0].position.y < 0 && glm::length(momentum) < 1e-3f ? 0 : 1;
}
