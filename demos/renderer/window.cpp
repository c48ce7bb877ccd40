#include "window.hpp"

#include <glisk/image_file.hpp>

#include <charconv>
#include <fstream>
#include <iostream>

namespace demo {
namespace {

Options parse_options(std::span<char*> words) {
    const auto refuse = [&](std::string_view word) {
        throw std::runtime_error("cannot use '" + std::string(word) + "'\nusage: " + words[0] +
                                 " [--frames N] [--screenshot FILE] [--shaders FOLDER]");
    };
    Options options;
    for (std::size_t i = 1; i < words.size(); i += 2) {
        const std::string_view name = words[i];
        if (i + 1 == words.size()) refuse(name);
        const std::string_view value = words[i + 1];
        if (name == "--frames") {
            const char* end = value.data() + value.size();
            if (std::from_chars(value.data(), end, options.frames).ptr != end || options.frames < 1) refuse(value);
        } else if (name == "--screenshot") {
            (void)glisk::file_type_of(options.screenshot = value);
        } else if (name == "--shaders") {
            options.shaders = value;
        } else {
            refuse(name);
        }
    }
    return options;
}

void attach_shader(GLuint program, GLenum stage, const std::filesystem::path& file) {
    std::ifstream in(file);
    if (!in) throw std::runtime_error("cannot read " + file.string());
    const std::string text(std::istreambuf_iterator<char>(in), {});
    const char* source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    GLint is_compiled = GL_FALSE;
    char log[2048] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    if (is_compiled == GL_FALSE) throw std::runtime_error(file.string() + ": " + log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

} // namespace

Window::Window(const char* title, Options options) : options_(std::move(options)) {
    if (glfwInit() == GLFW_TRUE) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
        window_ = glfwCreateWindow(size.x, size.y, title, nullptr, nullptr);
    }
    if (window_ == nullptr) {
        const char* reason = nullptr;
        glfwGetError(&reason);
        throw std::runtime_error(std::string("no OpenGL 4.3 window: ") +
                                 (reason != nullptr ? reason : "no reason given"));
    }
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
}

Window::~Window() { glfwTerminate(); }

GLuint Window::drawing_program(const std::string& name) const {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, shader(name + ".vert"));
    attach_shader(program, GL_FRAGMENT_SHADER, shader(name + ".frag"));
    glLinkProgram(program);
    GLint is_linked = GL_FALSE;
    char log[2048] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, sizeof log, nullptr, log);
    if (is_linked == GL_FALSE) throw std::runtime_error(name + ": " + log);
    return program;
}

glm::ivec2 Window::pixels() const {
    glm::ivec2 count{};
    glfwGetFramebufferSize(window_, &count.x, &count.y);
    return count;
}

void Window::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, pixels().x, pixels().y);
}

void Window::show(const std::function<void(float, float)>& draw) const {
    glfwSetTime(0);
    float before = 0;
    for (int frame = 1;; ++frame) {
        const float time = options_.frames > 0 ? float(frame) / 60 : float(glfwGetTime());
        draw(time, time - std::exchange(before, time));
        if (const GLenum error = glGetError()) throw std::runtime_error("OpenGL error " + std::to_string(error));
        if (frame == options_.frames || glfwWindowShouldClose(window_) || glfwGetKey(window_, GLFW_KEY_ESCAPE)) break;
        glfwSwapBuffers(window_);
        glfwPollEvents();
    }
    if (!options_.screenshot.empty()) save_screenshot();
}

void Window::save_screenshot() const {
    glisk::Pixels picture{.size = pixels(), .format = glisk::Format::rgb8};
    picture.bytes.resize(picture.size.count() * 3);
    const int width = picture.size.x, height = picture.size.y;
    bind();
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    // OpenGL counts rows from the bottom.
    for (int row = 0; row < height; ++row)
        glReadPixels(0, height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     &picture.bytes[std::size_t(row) * width * 3]);
    glisk::save_pixels(picture, options_.screenshot);
}

int run(int argc, char** argv, const char* title, void (*body)(const Window&)) try {
    body(Window(title, parse_options({argv, std::size_t(argc)})));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

GLuint make_buffer(GLenum target, std::size_t bytes, const void* data) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, GLsizeiptr(bytes), data, GL_DYNAMIC_COPY);
    return buffer;
}

GLuint make_texture(GLenum format, int levels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, format, Window::size.x, Window::size.y);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

GLuint make_framebuffer(GLuint color) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color, 0);
    return framebuffer;
}

} // namespace demo
