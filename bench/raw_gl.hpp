#pragma once

// Plain OpenGL in the benchmarks' context, for the floors that glisk is set beside.

#include "harness.hpp"

#include <glad/gl.h>

#include <vector>

namespace bench {

/// Call gpu().barrier() before the first raw call after any of glisk's.
inline const GliskFunctions& gl() {
    static const GliskFunctions functions = [] {
        GliskFunctions loaded{};
        gpu().barrier();
        glisk_load_functions(&loaded,
                             [](const char* name) { return reinterpret_cast<GLADapiproc>(gpu().gl_function(name)); });
        return loaded;
    }();
    return functions;
}

/// A storage buffer of words, made as most programs make one.
class RawBuffer {
public:
    explicit RawBuffer(const std::vector<GLuint>& words) : count(words.size()) {
        gpu().barrier();
        gl().GenBuffers(1, &name);
        gl().BufferData(bind(), bytes(), words.data(), GL_DYNAMIC_COPY);
    }
    RawBuffer(const RawBuffer&) = delete;
    RawBuffer& operator=(const RawBuffer&) = delete;
    ~RawBuffer() {
        gpu().barrier();
        gl().DeleteBuffers(1, &name);
    }

    [[nodiscard]] GLsizeiptr bytes() const { return GLsizeiptr(count * sizeof(GLuint)); }

    [[nodiscard]] GLenum bind(GLenum target = GL_COPY_WRITE_BUFFER) const {
        gl().BindBuffer(target, name);
        return target;
    }

    [[nodiscard]] std::vector<GLuint> read() const {
        std::vector<GLuint> words(count);
        gl().MemoryBarrier(GL_ALL_BARRIER_BITS);
        gl().GetBufferSubData(bind(), 0, bytes(), words.data());
        return words;
    }

    std::size_t count;
    GLuint name = 0;
};

inline GLuint raw_program(const char* source) {
    gpu().barrier();
    return gl().CreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
}

} // namespace bench
