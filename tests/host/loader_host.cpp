// A renderer with a GL loader of its own, which must link and run beside glisk's.

#if defined(LOADER_glad)
#include <glad/gl.h>
#elif defined(LOADER_glew)
#include <GL/glew.h>
#else
#include <epoxy/gl.h>
#endif

#include <GLFW/glfw3.h>
#include <glisk/glisk.hpp>

#include <iostream>

namespace {

bool load_gl() {
#if defined(LOADER_glad)
    return gladLoadGL(glfwGetProcAddress) != 0;
#elif defined(LOADER_glew)
    return glewInit() == GLEW_OK;
#else
    return epoxy_gl_version() >= 43;
#endif
}

int double_in_hosts_buffer(int value) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof value, &value, GL_STATIC_DRAW);
    const auto gpu = glisk::Context::adopt(glfwGetProcAddress);
    glisk::Program(gpu, "buffer B { int value; }; void main() { value *= 2; }")
        .dispatch(1, glisk::Buffer<int>::borrow(gpu, buffer));
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof value, &value);
    return value;
}

} // namespace

int main() try {
    glfwInit();
    glfwMakeContextCurrent(glfwCreateWindow(8, 8, "host", nullptr, nullptr));
    if (glfwGetCurrentContext() == nullptr || !load_gl()) throw std::runtime_error("the host has no OpenGL");
    if (double_in_hosts_buffer(21) != 42) throw std::runtime_error("the result is wrong");
    glfwTerminate();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
