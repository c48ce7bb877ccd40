#include "platform/candidates.hpp"
#include "platform/host_context.hpp"
#include "support/text.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace glisk::platform {
namespace {

using detail::fail;

// A GLX context made current beside an EGL one ends the process with an X error.
bool is_blocked_by_egl() { return glfwGetCurrentContext() == nullptr && HostContext().system() == "EGL"; }

class Glfw final : public WindowSystem {
public:
    [[nodiscard]] void* current_id() const override { return glfwGetCurrentContext(); }
    [[nodiscard]] ContextHandle current() const override { return {this, current_id()}; }

    [[nodiscard]] bool make_current(const ContextHandle& handle) const override {
        if (is_blocked_by_egl()) return false;
        glfwMakeContextCurrent(static_cast<GLFWwindow*>(handle.context));
        return current_id() == handle.context;
    }

    void release_current() const override { glfwMakeContextCurrent(nullptr); }

    // No glfwTerminate: it would close the host's windows.
    void destroy(const ContextHandle& handle) const override {
        glfwDestroyWindow(static_cast<GLFWwindow*>(handle.context));
    }

    [[nodiscard]] void* function(const char* name) const override {
        return reinterpret_cast<void*>(glfwGetProcAddress(name));
    }
};

constinit const Glfw glfw;

[[noreturn]] void fail_with_reason() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    fail(Errc::no_context, reason != nullptr ? reason : "it gave no reason");
}

enum class Version { core_43, any };

GLFWwindow* create_window(Version version) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    if (version == Version::core_43) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    }
    GLFWwindow* window = glfwCreateWindow(1, 1, "glisk", nullptr, nullptr);
    glfwDefaultWindowHints();
    return window;
}

std::unique_ptr<NativeContext> open_window() {
    if (glfwInit() != GLFW_TRUE) fail_with_reason();
    make_way_for(glfw);
    if (is_blocked_by_egl())
        fail(Errc::no_context, "an EGL context is current on this thread, and GLX and EGL cannot both be; "
                               "use Context::adopt() to work inside it");
    GLFWwindow* window = create_window(Version::core_43);
    if (window == nullptr) window = create_window(Version::any);
    if (window == nullptr) fail_with_reason();
    return std::make_unique<NativeContext>(ContextHandle{&glfw, window});
}

} // namespace

Candidate glfw_candidate() { return {"GLFW", "", open_window}; }

} // namespace glisk::platform
