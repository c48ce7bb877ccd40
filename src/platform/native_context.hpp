#pragma once

#include <memory>
#include <optional>

namespace glisk::platform {

class WindowSystem;

/// A context with what it takes to make it current.
struct ContextHandle {
    const WindowSystem* system = nullptr;
    void* context = nullptr;
    void* display = nullptr;
    void* draw = nullptr;
    void* read = nullptr;
};

/// EGL or GLFW. Each has one instance, which is never destroyed.
class WindowSystem {
public:
    /// The `context` of current(), at a fraction of the cost.
    [[nodiscard]] virtual void* current_id() const = 0;
    [[nodiscard]] virtual ContextHandle current() const = 0;
    [[nodiscard]] virtual bool make_current(const ContextHandle& handle) const = 0;
    virtual void release_current() const = 0;
    virtual void destroy(const ContextHandle& handle) const = 0;
    [[nodiscard]] virtual void* function(const char* name) const = 0;

protected:
    ~WindowSystem() = default;
};

/// The way back from making a context current.
struct Displaced {
    ContextHandle previous; ///< With no context if there is nothing to give back.
    const WindowSystem* entered = nullptr;

    void give_back() const;
};

/// Whose context stays current after a call.
enum class Keep { foreign, any };

/// A context that glisk made.
class NativeContext {
public:
    explicit NativeContext(const ContextHandle& handle) : handle_(handle) {}
    NativeContext(const NativeContext&) = delete;
    NativeContext& operator=(const NativeContext&) = delete;
    ~NativeContext();

    /// Nothing if the window system refuses.
    [[nodiscard]] std::optional<Displaced> make_current(Keep keep) const;
    [[nodiscard]] void* function(const char* name) const { return handle_.system->function(name); }

private:
    ContextHandle handle_;
};

/// Releases this thread's context if glisk made it and it is of another system than `system`. Returns it.
ContextHandle make_way_for(const WindowSystem& system);

} // namespace glisk::platform
