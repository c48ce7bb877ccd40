// A shader toy: save shaders/toy.comp while it runs. Its timings, or the compiler's message, show on screen.

#include "window.hpp"

#include <glisk/glisk.hpp>
#include <stb_easy_font.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace {

class Overlay {
public:
    explicit Overlay(const demo::Window& window) : program_(window.drawing_program("text")) {
        glBindVertexBuffer(0, demo::make_buffer(GL_ARRAY_BUFFER, sizeof(Quad) * quads_.size()), 0, sizeof(Quad));
        glVertexBindingDivisor(0, 1);
        for (const GLuint corner : {0, 1}) {
            glVertexAttribFormat(corner, 2, GL_FLOAT, GL_FALSE, 2 * corner * sizeof(glm::vec4));
            glVertexAttribBinding(corner, 0);
            glEnableVertexAttribArray(corner);
        }
        stb_easy_font_spacing(0.5f);
    }

    void draw(std::string text) {
        std::ranges::replace_if(text, [](char c) { return c != '\n' && (c < ' ' || c > '~'); }, '?');
        const int count =
            stb_easy_font_print(8, 8, text.data(), nullptr, quads_.data(), int(sizeof(Quad) * quads_.size()));
        glBufferSubData(GL_ARRAY_BUFFER, 0, GLsizeiptr(sizeof(Quad)) * count, quads_.data());
        glUseProgram(program_);
        glUniform2f(0, demo::Window::size.x / 2.f, demo::Window::size.y / 2.f);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }

private:
    using Quad = std::array<glm::vec4, 4>;

    GLuint program_;
    std::vector<Quad> quads_ = std::vector<Quad>(8192);
};

std::string describe(const glisk::Profiler& profiler) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(2);
    for (const glisk::Timing& timing : profiler.timings())
        text << std::string(2 * std::size_t(timing.depth), ' ') << timing.name << "  " << timing.last_ms << " ms\n";
    return text.str();
}

void show_toy(const demo::Window& window) {
    const GLuint texture = demo::make_texture(GL_RGBA16F);
    const GLuint present = window.drawing_program("present");
    Overlay overlay(window);

    const auto gpu = glisk::Context::adopt(glfwGetProcAddress);
    const auto canvas = glisk::Image::borrow(gpu, texture);
    const glisk::Profiler profiler(gpu);
    auto toy = glisk::Program::load(gpu, window.shader("toy.comp"));
    std::string problem;

    window.show([&](float time, float /*dt*/) {
        if (const glisk::Reload reload = toy.reload(); reload.changed || reload.error) {
            problem = reload.error ? reload.error->what() : "";
            profiler.reset();
        }
        const std::string timings = describe(profiler);
        const auto whole_frame = profiler.scope("frame");
        try {
            const auto scope = profiler.scope("toy.comp");
            toy.dispatch(canvas.size(), {{"canvas", canvas}, {"time", time}});
        } catch (const glisk::Error& error) {
            // An edit can compile and still not fit these arguments.
            problem = error.what();
        }
        const auto scope = profiler.scope("drawing");
        glUseProgram(present);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        overlay.draw(timings + problem);
    });
    if (!problem.empty()) throw std::runtime_error(problem);
}

} // namespace

int main(int argc, char** argv) { return demo::run(argc, argv, "glisk: shader toy", show_toy); }
