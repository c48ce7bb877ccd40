// Frustum culling into the host's indirect draw, then bloom over the mip levels of its colour texture.

#include "window.hpp"

#include <glisk/glisk.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <iostream>
#include <random>

namespace {

// x and z of the centre, the height, and a random number that picks the look.
using Tower = glm::vec4;

struct DrawCommand {
    std::uint32_t vertices, instances, first_vertex, first_instance;
};

std::vector<Tower> plan_city() {
    constexpr int reach = 128;
    std::mt19937 random(7);
    std::uniform_real_distribution<float> unit;
    std::vector<Tower> towers;
    for (int z = -reach; z < reach; ++z) {
        for (int x = -reach; x < reach; ++x) {
            const float height = 0.4f + 4.5f * std::pow(unit(random), 7.f) + unit(random);
            const bool is_street = x % 7 == 0 || z % 7 == 0;
            towers.emplace_back(x, z, is_street ? 0.f : height, unit(random));
        }
    }
    return towers;
}

class Bloom {
public:
    Bloom(const glisk::Context& gpu, const demo::Window& window)
        : shrink_(glisk::Program::load(gpu, window.shader("bloom.comp"))),
          spread_(glisk::Program::load(gpu, window.shader("bloom.comp"), {.entry_point = "spread"})) {}

    void apply(const glisk::Image& frame) const {
        for (int i = 1; i < frame.levels(); ++i)
            shrink_.dispatch(frame.level(i).size(), {{"source", frame.level(i - 1)}, {"target", frame.level(i)}});
        for (int i = frame.levels() - 2; i >= 0; --i)
            spread_.dispatch(
                frame.level(i).size(),
                {{"source", frame.level(i + 1)}, {"target", frame.level(i)}, {"share", i == 0 ? 0.3f : 0.65f}});
    }

private:
    glisk::Program shrink_;
    glisk::Program spread_;
};

void show_city(const demo::Window& window) {
    const std::vector<Tower> plan = plan_city();
    const GLuint instance_buffer = demo::make_buffer(GL_ARRAY_BUFFER, plan.size() * sizeof(Tower));
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Tower), nullptr);
    glVertexAttribDivisor(0, 1);
    glEnableVertexAttribArray(0);
    const DrawCommand boxes{30, 0, 0, 0};
    const GLuint command_buffer = demo::make_buffer(GL_DRAW_INDIRECT_BUFFER, sizeof boxes, &boxes);
    const GLuint depth = demo::make_texture(GL_DEPTH_COMPONENT24);
    const GLuint color = demo::make_texture(GL_RGBA16F, 7);
    const GLuint scene = demo::make_framebuffer(color);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0);
    const GLuint draw_towers = window.drawing_program("towers");
    const GLuint present = window.drawing_program("present");
    glClearColor(0.035f, 0.02f, 0.075f, 1.f);

    const auto gpu = glisk::Context::adopt(glfwGetProcAddress);
    const glisk::Buffer<Tower> towers(gpu, plan);
    const auto visible = glisk::Buffer<Tower>::borrow(gpu, instance_buffer);
    const auto command = glisk::Buffer<DrawCommand>::borrow(gpu, command_buffer);
    const auto instances = command.as<std::uint32_t>().slice(1, 1);
    const auto frame = glisk::Image::borrow(gpu, color);
    const auto cull = glisk::Program::load(gpu, window.shader("cull.comp"));
    const Bloom bloom(gpu, window);

    window.show([&](float time, float /*dt*/) {
        const float angle = 0.5f + 0.03f * time;
        const glm::vec3 eye(30 * std::cos(angle), 9, 30 * std::sin(angle));
        const glm::mat4 camera = glm::perspective(0.75f, demo::Window::aspect, 0.5f, 90.f) *
                                 glm::lookAt(eye, glm::vec3(0, -1, 0), glm::vec3(0, 1, 0));
        instances.fill(0);
        cull.dispatch(towers.size(),
                      {{"towers", towers}, {"visible", visible}, {"Command", command}, {"camera", camera}});

        glBindFramebuffer(GL_FRAMEBUFFER, scene);
        glViewport(0, 0, frame.width(), frame.height());
        glEnable(GL_DEPTH_TEST);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUseProgram(draw_towers);
        glUniformMatrix4fv(0, 1, GL_FALSE, &camera[0][0]);
        glDrawArraysIndirect(GL_TRIANGLES, nullptr);
        {
            const glisk::Batch batch(gpu);
            bloom.apply(frame);
        }
        window.bind();
        glDisable(GL_DEPTH_TEST);
        glUseProgram(present);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    });
    std::cout << "The last frame drew " << instances.read()[0] << " of " << towers.size() << " boxes.\n";
}

} // namespace

int main(int argc, char** argv) { return demo::run(argc, argv, "glisk: culling and bloom", show_city); }
