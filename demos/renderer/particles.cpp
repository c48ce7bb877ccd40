// A million transparent particles on a strange attractor. glisk moves them in the host's vertex buffer, and sorts
// its index buffer so that they are drawn from back to front.

#include "window.hpp"

#include <glisk/algorithm/sort.hpp>
#include <glisk/glisk.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace {

struct Particle {
    glm::vec3 position;
    float speed;
};
GLISK_STRUCT(Particle, position, speed);

void show_particles(const demo::Window& window) {
    constexpr int count = 1'000'000;
    const GLuint vertices = demo::make_buffer(GL_ARRAY_BUFFER, count * sizeof(Particle));
    const GLuint indices = demo::make_buffer(GL_ELEMENT_ARRAY_BUFFER, count * sizeof(GLuint));
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Particle), nullptr);
    glEnableVertexAttribArray(0);
    glUseProgram(window.drawing_program("particles"));
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glClearColor(0.01f, 0.012f, 0.03f, 1.f);

    const auto gpu = glisk::Context::adopt(glfwGetProcAddress);
    const auto particles = glisk::Buffer<Particle>::borrow(gpu, vertices);
    const auto order = glisk::Buffer<std::uint32_t>::borrow(gpu, indices);
    const glisk::Buffer<float> depths(gpu, count);
    const auto move = glisk::Program::load(gpu, window.shader("particles.comp"));
    glisk::Program::load(gpu, window.shader("particles.comp"), {.entry_point = "seed"})
        .dispatch(count, {{"particles", particles}});

    window.show([&](float time, float dt) {
        const glm::vec3 eye(4.2f * std::cos(0.1f * time), 4.2f * std::sin(0.1f * time), 2.6f);
        const glm::mat4 camera = glm::perspective(0.68f, demo::Window::aspect, 0.1f, 20.f) *
                                 glm::lookAt(eye, glm::vec3(0, 0, 0.62f), glm::vec3(0, 0.35f, 1));
        move.dispatch(count, {{"particles", particles},
                              {"depths", depths},
                              {"order", order},
                              {"camera", camera},
                              {"dt", std::min(dt, 0.05f)}});
        glisk::sort_by_key(depths, order, {.descending = true});

        // No barrier, and the program bound above is still bound.
        glUniformMatrix4fv(0, 1, GL_FALSE, &camera[0][0]);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawElements(GL_POINTS, count, GL_UNSIGNED_INT, nullptr);
    });
}

} // namespace

int main(int argc, char** argv) { return demo::run(argc, argv, "glisk: particles", show_particles); }
