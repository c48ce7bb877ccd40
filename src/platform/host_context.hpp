#pragma once

#include <string_view>

namespace glisk::platform {

/// The context that is current when this is made, whoever made it.
class HostContext {
public:
    HostContext();

    /// "EGL", "GLX", "WGL" or "OSMesa". Empty if none of them has a current context.
    [[nodiscard]] std::string_view system() const { return system_; }
    /// Safe after the host has closed its window system. Always true under a system that we do not know.
    [[nodiscard]] bool is_current() const { return current_ == nullptr || current_() == context_; }

private:
    using GetCurrent = void* (*)();

    std::string_view system_;
    GetCurrent current_ = nullptr;
    void* context_ = nullptr;
};

} // namespace glisk::platform
