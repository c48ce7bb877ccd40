#include "platform/host_context.hpp"

#include "platform/system.hpp"

namespace glisk::platform {
namespace {

struct KnownSystem {
    const char* name;
    const char* library;
    const char* get_current;
};

constexpr KnownSystem known_systems[] = {
#ifdef _WIN32
    {"WGL", "opengl32.dll", "wglGetCurrentContext"},
#else
    {"GLX", "libGLX.so.0", "glXGetCurrentContext"},
    {"GLX", "libGL.so.1", "glXGetCurrentContext"},
    {"EGL", "libEGL.so.1", "eglGetCurrentContext"},
    {"OSMesa", "libOSMesa.so.8", "OSMesaGetCurrentContext"},
#endif
};

} // namespace

HostContext::HostContext() {
    for (const KnownSystem& known : known_systems) {
        // Opening it also pins it, so that glfwTerminate() cannot unload the code that we call.
        void* library = open_library(known.library, Load::never);
        if (library == nullptr) continue;
        const auto get_current = reinterpret_cast<GetCurrent>(find_symbol(library, known.get_current));
        if (get_current == nullptr || get_current() == nullptr) continue;
        system_ = known.name;
        current_ = get_current;
        context_ = get_current();
        return;
    }
}

} // namespace glisk::platform
