#pragma once

// What the examples in the docs take for granted.

#include "host/host.hpp"

#include <glisk/filter.hpp>
#include <glisk/image_file.hpp>

#include <fstream>
#include <future>
#include <iostream>

namespace docs {

/// The current folder, with the files that examples name.
class Folder {
public:
    Folder() {
        folder_.write("blur.comp", "shared TEXEL row[RADIUS]; void main() { row[0] = TEXEL(SIGMA + FAST); }");
        folder_.write("move.comp", R"(
            buffer Vertices { vec4 vertices[]; };
            uniform float dt;
            void main() { vertices[getGlobalId().x].y -= dt; })");
        std::filesystem::current_path(folder_.path());
        glisk::save_pixels({.size = {4, 3}, .bytes = std::vector(4 * 3 * 4, std::byte{200})}, "in.jpg");
    }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { std::filesystem::current_path(previous_); }

private:
    std::filesystem::path previous_ = std::filesystem::current_path();
    test::TempDir folder_;
};

struct Headless : Folder {
    glisk::Context& gpu = test::gpu();
};

/// A host in the middle of a frame. Its context comes from EGL, which needs no display.
struct Renderer : Folder, host::Host {
    using Vertex = glm::vec4;
    using Light = glm::vec4;
    static constexpr auto glfwGetProcAddress = eglGetProcAddress;

    Renderer() : Host(host::Profile::compatibility) {
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, frame.gl_name(), 0);
    }

    static Light next_light() { return Light(1); }
    static void log(std::string_view text) { std::cerr << text << '\n'; }

    int count = 3;
    float dt = 0.1f;
    float exposure = 1;
    GLuint vbo = host::make_buffer(std::vector<int>(4 * 3));
    glisk::Context gpu = glisk::Context::adopt(eglGetProcAddress);
    glisk::Image frame{gpu, {.size = {8, 8}, .levels = glisk::all_levels}};
    glisk::Buffer<Light> lights{gpu, 4};
    glisk::Buffer<float> luminance{gpu, 1};
    glisk::Program shrink{gpu, R"(
        uniform sampler2D source;
        writeonly uniform image2D target;
        void main() { imageStore(target, getGlobalId().xy, texelFetch(source, 2 * getGlobalId().xy, 0)); })"};
};

} // namespace docs
