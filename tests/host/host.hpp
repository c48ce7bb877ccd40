#pragma once

// A renderer's side of the tests. It makes its contexts with EGL and calls the system's GL library, not glisk's table.

#include "support/support.hpp"

#include <glisk/glisk.hpp>

#define GL_GLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <GL/gl.h>

#include <map>

namespace host {

/// A failed comparison with this shows the text, which one of empty() would not.
inline const std::string nothing;

enum class Profile { core, compatibility };

/// A context that is current from its construction on. The test fails if a GL error is reported and not taken.
class Host {
public:
    explicit Host(Profile profile = Profile::core);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    void make_current() const;
    void release_current() const;
    [[nodiscard]] bool is_current() const { return eglGetCurrentContext() == context_; }
    /// What the debug callback has been told since the last call, a line for each error.
    std::string take_errors() { return std::exchange(errors_, {}); }

private:
    EGLContext context_;
    std::string errors_;
};

GLint integer(GLenum name);
GLuint make_buffer(const std::vector<int>& values);
std::vector<int> read_buffer(GLuint buffer);
/// A new texture, left bound to the active unit.
GLuint make_texture(GLenum target = GL_TEXTURE_2D);

using Function = void (*)();
using Loader = std::function<Function(const char*)>;

/// `base` with some functions replaced.
Loader replacing(std::map<std::string, Function> replacements, Loader base = eglGetProcAddress);

/// A function pointer as a loader returns it.
template <class Pointer> Function as(Pointer function) { return reinterpret_cast<Function>(function); }

/// Shows a driver that has OpenGL 4.3 and nothing else.
Loader plain_43_loader();

/// Adds 1 to each element of `values`.
glisk::Program increment(const glisk::Context& gpu);

} // namespace host
