#include "platform/candidates.hpp"
#include "platform/host_context.hpp"
#include "platform/system.hpp"
#include "support/text.hpp"

#define EGL_EGL_PROTOTYPES 0
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace glisk::platform {
namespace {

using detail::concat;
using detail::fail;

bool lists(const char* extensions, std::string_view name) {
    return extensions != nullptr && concat(' ', extensions, ' ').contains(concat(' ', name, ' '));
}

class Egl final : public WindowSystem {
    void* library_ = open_library("libEGL.so.1", Load::if_needed);

    template <class Function> Function core(const char* name) const {
        return library_ != nullptr ? reinterpret_cast<Function>(find_symbol(library_, name)) : nullptr;
    }

    template <class Function> Function extension(const char* name) const {
        return library_ != nullptr ? reinterpret_cast<Function>(get_proc_address(name)) : nullptr;
    }

public:
    const PFNEGLGETPROCADDRESSPROC get_proc_address = core<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress");
    const PFNEGLGETERRORPROC get_error = core<PFNEGLGETERRORPROC>("eglGetError");
    const PFNEGLQUERYSTRINGPROC query_string = core<PFNEGLQUERYSTRINGPROC>("eglQueryString");
    const PFNEGLINITIALIZEPROC initialize = core<PFNEGLINITIALIZEPROC>("eglInitialize");
    const PFNEGLQUERYAPIPROC query_api = core<PFNEGLQUERYAPIPROC>("eglQueryAPI");
    const PFNEGLBINDAPIPROC bind_api = core<PFNEGLBINDAPIPROC>("eglBindAPI");
    const PFNEGLCHOOSECONFIGPROC choose_config = core<PFNEGLCHOOSECONFIGPROC>("eglChooseConfig");
    const PFNEGLCREATECONTEXTPROC create_context = core<PFNEGLCREATECONTEXTPROC>("eglCreateContext");
    const PFNEGLDESTROYCONTEXTPROC destroy_context = core<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext");
    const PFNEGLMAKECURRENTPROC set_current = core<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
    const PFNEGLGETCURRENTCONTEXTPROC current_context = core<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext");
    const PFNEGLGETCURRENTDISPLAYPROC current_display = core<PFNEGLGETCURRENTDISPLAYPROC>("eglGetCurrentDisplay");
    const PFNEGLGETCURRENTSURFACEPROC current_surface = core<PFNEGLGETCURRENTSURFACEPROC>("eglGetCurrentSurface");
    const PFNEGLQUERYDEVICESEXTPROC query_devices = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC device_string =
        extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    const PFNEGLGETPLATFORMDISPLAYEXTPROC platform_display =
        extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");

    [[nodiscard]] bool is_loaded() const { return library_ != nullptr; }

    [[nodiscard]] void* current_id() const override { return current_context(); }

    [[nodiscard]] ContextHandle current() const override {
        return {this, current_context(), current_display(), current_surface(EGL_DRAW), current_surface(EGL_READ)};
    }

    [[nodiscard]] bool make_current(const ContextHandle& handle) const override {
        return set_current(handle.display, handle.draw, handle.read, handle.context) == EGL_TRUE;
    }

    void release_current() const override { set_current(current_display(), nullptr, nullptr, nullptr); }

    // No eglTerminate: it would break a host, or another context of ours, on the same display.
    void destroy(const ContextHandle& handle) const override { destroy_context(handle.display, handle.context); }

    [[nodiscard]] void* function(const char* name) const override {
        return reinterpret_cast<void*>(get_proc_address(name));
    }
};

// Mesa 22.3's zink can go on running a program with old uniforms compiled in, and moves some copies ahead of dispatches
// that must come first. Only these variables turn that off, and it reads them as it starts. They are set only in a
// process that has asked for zink.
void avoid_zink_faults() {
    if (environment("GALLIUM_DRIVER") != "zink" && environment("MESA_LOADER_DRIVER_OVERRIDE") != "zink") return;
    setenv("ZINK_INLINE_UNIFORMS", "0", 0);
    setenv("ZINK_DEBUG", "noreorder", 0);
}

const Egl& egl() {
    static const Egl instance = (avoid_zink_faults(), Egl());
    return instance;
}

[[noreturn]] void fail_call(const char* call) {
    fail(Errc::no_context, call, " failed with 0x", std::hex, egl().get_error());
}

EGLContext create_context(EGLDisplay display) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr; // EGL_NO_CONFIG_KHR, if there is none.
    EGLint count = 0;
    egl().choose_config(display, wanted, &config, 1, &count);

    // Each try drops attributes from the front: first the notice of a reset, then the version.
    const EGLint attributes[] = {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                 EGL_LOSE_CONTEXT_ON_RESET,
                                 EGL_CONTEXT_MAJOR_VERSION,
                                 4,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_NONE};
    for (const int first : {0, 2, 8})
        if (EGLContext context = egl().create_context(display, config, nullptr, attributes + first)) return context;
    return nullptr;
}

std::unique_ptr<NativeContext> open(EGLenum platform, void* device) {
    EGLDisplay display = egl().platform_display(platform, device, nullptr);
    if (display == nullptr) fail_call("eglGetPlatformDisplayEXT");
    if (egl().initialize(display, nullptr, nullptr) != EGL_TRUE) fail_call("eglInitialize");

    const EGLenum hosts_api = egl().query_api();
    if (egl().bind_api(EGL_OPENGL_API) != EGL_TRUE) fail(Errc::no_context, "the driver has only OpenGL ES");
    EGLContext context = create_context(display);
    const EGLint error = egl().get_error();
    egl().bind_api(hosts_api);
    if (context == nullptr) fail(Errc::no_context, "eglCreateContext failed with 0x", std::hex, error);
    return std::make_unique<NativeContext>(ContextHandle{&egl(), context, display});
}

struct Device {
    EGLDeviceEXT handle;
    int rank; ///< Lower is better.
    std::string detail;
};

// Opening a device takes up to 260 ms, so the likely best is found without: makers of discrete GPUs come first.
Device rank_device(EGLDeviceEXT device) {
    const char* extensions = egl().device_string(device, EGL_EXTENSIONS);
    if (lists(extensions, "EGL_NV_device_cuda")) return {device, 0, "NVIDIA"};
    if (lists(extensions, "EGL_MESA_device_software")) return {device, 3, "software"};
    const char* node =
        lists(extensions, "EGL_EXT_device_drm") ? egl().device_string(device, EGL_DRM_DEVICE_FILE_EXT) : nullptr;
    if (node == nullptr) return {device, 2, ""};
    std::string pci_vendor;
    std::ifstream("/sys/class/drm" / std::filesystem::path(node).filename() / "device/vendor") >> pci_vendor;
    const bool is_amd_or_nvidia = pci_vendor == "0x1002" || pci_vendor == "0x10de";
    return {device, is_amd_or_nvidia ? 1 : 2, node};
}

std::vector<Candidate> device_candidates(const char* client_extensions) {
    EGLint count = 0;
    if (!lists(client_extensions, "EGL_EXT_platform_device") || egl().query_devices(0, nullptr, &count) != EGL_TRUE ||
        count == 0)
        return {unavailable("EGL device", "no driver offers a device")};
    std::vector<EGLDeviceEXT> handles(count);
    egl().query_devices(count, handles.data(), &count);
    handles.resize(count);

    std::vector<Device> devices(handles.size());
    std::transform(handles.begin(), handles.end(), devices.begin(), rank_device);
    std::stable_sort(devices.begin(), devices.end(), [](const Device& a, const Device& b) { return a.rank < b.rank; });
    std::vector<Candidate> result;
    result.reserve(devices.size());
    for (const Device& device : devices)
        result.push_back(
            {"EGL device", device.detail, [handle = device.handle] { return open(EGL_PLATFORM_DEVICE_EXT, handle); }});
    return result;
}

} // namespace

CandidateGroups egl_candidates() {
    if (!egl().is_loaded()) return {{unavailable("EGL", "libEGL.so.1 could not be loaded")}};
    if (HostContext().system() == "GLX" && make_way_for(egl()).context == nullptr)
        return {{unavailable("EGL", "a GLX context is current on this thread, and GLX and EGL cannot both be; "
                                    "use Context::adopt() to work inside it, or another thread")}};

    const char* extensions = egl().query_string(nullptr, EGL_EXTENSIONS);
    Candidate surfaceless =
        lists(extensions, "EGL_MESA_platform_surfaceless")
            ? Candidate{"EGL surfaceless", "", [] { return open(EGL_PLATFORM_SURFACELESS_MESA, nullptr); }}
            : unavailable("EGL surfaceless", "no driver offers this platform");
    return {device_candidates(extensions), {std::move(surfaceless)}};
}

} // namespace glisk::platform
