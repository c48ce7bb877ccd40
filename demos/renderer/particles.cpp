// A million particles on a strange attractor, moved by glisk in the host's vertex buffer.

#include "window.hpp"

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
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Particle), nullptr);
    glEnableVertexAttribArray(0);
    glUseProgram(window.drawing_program("particles"));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    glClearColor(0.01f, 0.012f, 0.03f, 1.f);

    const auto gpu = glisk::Context::adopt(glfwGetProcAddress);
    const auto particles = glisk::Buffer<Particle>::borrow(gpu, vertices);
    const auto move = glisk::Program::load(gpu, window.shader("particles.comp"));
    glisk::Program::load(gpu, window.shader("particles.comp"), {.entry_point = "seed"})
        .dispatch(count, {{"particles", particles}});

    window.show([&](float time, float dt) {
        move.dispatch(count, {{"particles", particles}, {"dt", std::min(dt, 0.05f)}});

        // No barrier, and the program bound above is still bound.
        const glm::vec3 eye(4.2f * std::cos(0.1f * time), 4.2f * std::sin(0.1f * time), 2.6f);
        const glm::mat4 camera = glm::perspective(0.68f, demo::Window::aspect, 0.1f, 20.f) *
                                 glm::lookAt(eye, glm::vec3(0, 0, 0.62f), glm::vec3(0, 0.35f, 1));
        glUniformMatrix4fv(0, 1, GL_FALSE, &camera[0][0]);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_POINTS, 0, count);
    });
}

} // namespace

int main(int argc, char** argv) { return demo::run(argc, argv, "glisk: particles", show_particles); }
