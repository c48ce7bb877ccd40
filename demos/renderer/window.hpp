#pragma once

// What any small OpenGL program has: options, a window, and a way to build its drawing shaders.

#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <glm/vec2.hpp>

#include <filesystem>
#include <functional>

namespace demo {

struct Options {
    int frames = 0; ///< 0: until the window is closed.
    std::filesystem::path screenshot;
    std::filesystem::path shaders = GLISK_DEMO_DIR "/shaders";
};

/// A window whose OpenGL 4.3 context is current.
class Window {
public:
    static constexpr glm::ivec2 size{960, 540};
    static constexpr float aspect = float(size.x) / float(size.y);

    Window(const char* title, Options options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] std::filesystem::path shader(const std::string& file) const { return options_.shaders / file; }
    /// Links NAME.vert with NAME.frag.
    [[nodiscard]] GLuint drawing_program(const std::string& name) const;
    /// Binds the window's framebuffer, with a viewport over all of it.
    void bind() const;
    /// Calls `draw` with the seconds so far and those of this frame. With --frames, each frame takes 1/60 s.
    void show(const std::function<void(float time, float dt)>& draw) const;

private:
    [[nodiscard]] glm::ivec2 pixels() const;
    void save_screenshot() const;

    Options options_;
    GLFWwindow* window_ = nullptr;
};

/// Reads the options, opens the window and calls `body`. Returns the exit status.
int run(int argc, char** argv, const char* title, void (*body)(const Window&));

/// A buffer, left bound to `target`.
GLuint make_buffer(GLenum target, std::size_t bytes, const void* data = nullptr);
/// A texture of the window's size, left bound to the active unit.
GLuint make_texture(GLenum format, int levels = 1);
/// A framebuffer that draws into level 0 of `color`, left bound.
GLuint make_framebuffer(GLuint color);

} // namespace demo
