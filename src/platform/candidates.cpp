#include "platform/candidates.hpp"

#include <glisk/error.hpp>

#include <filesystem>

namespace glisk::platform {

Candidate unavailable(std::string platform, std::string reason) {
    return {std::move(platform), "", [reason = std::move(reason)]() -> std::unique_ptr<NativeContext> {
                throw Error(Errc::no_context, reason);
            }};
}

CandidateGroups candidates(Backend backend) {
    CandidateGroups groups;
    if (backend != Backend::glfw) {
#ifdef GLISK_HAS_EGL
        groups = egl_candidates();
#else
        groups.push_back({unavailable("EGL", "not on this system")});
#endif
    }
    if (backend != Backend::egl) {
#ifdef GLISK_HAS_GLFW
        groups.push_back({glfw_candidate()});
#else
        groups.push_back({unavailable("GLFW", "glisk was built without it")});
#endif
    }
    return groups;
}

std::string no_context_advice() {
#if defined(__APPLE__)
    return "macOS stops at OpenGL 4.1, which has no compute shaders; use a Linux container with Mesa's llvmpipe.";
#elif defined(_WIN32)
    return "Install the GPU maker's driver, or put Mesa's opengl32.dll beside the program for llvmpipe.";
#else
    std::error_code ignored;
    std::string advice = "For llvmpipe and Mesa's GPU drivers, install libegl1, libegl-mesa0 and libgl1-mesa-dri "
                         "(Fedora: mesa-libEGL and mesa-dri-drivers).\n";
    if (std::filesystem::exists("/dev/nvidiactl", ignored)) advice += "This machine has an NVIDIA GPU. ";
    return advice + "NVIDIA in a container needs NVIDIA_DRIVER_CAPABILITIES=graphics and its EGL vendor file: put "
                    "10_nvidia.json in /usr/share/glvnd/egl_vendor.d, or name it in __EGL_VENDOR_LIBRARY_FILENAMES.";
#endif
}

} // namespace glisk::platform
