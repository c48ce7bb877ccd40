#pragma once

#include <glisk/barrier.hpp>
#include <glisk/device.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <typeinfo>

namespace glisk {

class Program;

namespace detail {
class ContextCore;
struct Access;
} // namespace detail

enum class Severity { note, low, medium, high };

/// A message from the driver's debug output.
struct Message {
    Severity severity = Severity::note;
    bool is_error = false;
    std::string_view text;
};

/// What one call of `printf` in a kernel wrote.
struct Printed {
    std::string_view text;
    std::string_view file;
    int line = 0;
    glm::uvec3 invocation{0};  ///< Its global id.
    std::uint64_t dropped = 0; ///< If not 0, this is glisk's closing note that so many calls found no room.
};

/// A device by its index in devices(), or by a part of its name or vendor in any case.
struct DeviceChoice {
    DeviceChoice() = default;
    DeviceChoice(int index) : text(std::to_string(index)) {}
    DeviceChoice(const char* name) : text(name) {}
    DeviceChoice(std::string name) : text(std::move(name)) {}

    std::string text;
};

enum class Backend { automatic, egl, glfw };

struct ContextOptions {
    DeviceChoice device{}; ///< Empty: GLISK_DEVICE, else the best.
    bool require_hardware = false;
    Backend backend = Backend::automatic;
    Tuning tuning = Tuning::automatic; ///< `automatic`: GLISK_TUNING, else by the device.
    bool plain_gl43 = false;           ///< Use nothing that OpenGL 4.3 lacks. Also GLISK_PLAIN_GL43=1.
    std::string shader_cache{};        ///< A folder for program binaries. Empty: GLISK_SHADER_CACHE, else none.
    std::function<void(const Message&)> on_message{};       ///< Must not throw or call glisk. Not for adopted contexts.
    std::function<void(std::string_view reason)> on_lost{}; ///< Called once, before the first Errc::context_lost.
    bool portable = false;   ///< Holds programs and dispatches to OpenGL 4.3's minimum limits. Also GLISK_PORTABLE=1.
    bool checked = false;    ///< Reports bad indices and races inside kernels. Also GLISK_CHECK=1.
    bool check_races = true; ///< False leaves the costliest check out of checked mode. Also GLISK_CHECK_RACES=0.
    std::size_t print_bytes = std::size_t{1} << 20; ///< Room for what one dispatch prints.
    /// Gets a kernel's `printf` calls, in order of invocation. Must not call glisk or GL. Empty: standard error.
    std::function<void(const Printed&)> on_print{};
};

/// Counters since the context was made.
struct Stats {
    std::uint64_t dispatches = 0;
    std::uint64_t barriers = 0;
    Barrier last_barrier = Barrier::none;
    std::uint64_t compiles = 0;
    std::uint64_t cache_hits = 0;  ///< Programs taken from the shader cache on disk.
    std::uint64_t allocations = 0; ///< Buffers and textures, the library's own included.
    std::uint64_t waits = 0;       ///< Times that the CPU waited for the GPU.
    std::uint64_t bytes_written = 0;
    std::uint64_t bytes_read = 0;
    std::uint64_t gl_objects = 0;    ///< Alive now.
    std::uint64_t scratch_bytes = 0; ///< Held by the scratch pool now.
};

/// An OpenGL 4.3 context and everything made in it. Use it from one thread; destroy things in any order.
class Context {
public:
    /// Headless: the best GPU, else llvmpipe, else a hidden GLFW window. The error lists each attempt.
    Context();
    explicit Context(const ContextOptions& options);

    /// Works inside the host's current context. `loader` is any function from a name to a GL function.
    template <class Loader> [[nodiscard]] static Context adopt(Loader loader, const ContextOptions& options = {}) {
        return adopt_through([&](const char* name) { return reinterpret_cast<void*>(loader(name)); }, options);
    }

    Context(Context&& other) noexcept;
    Context& operator=(Context&& other) noexcept;
    ~Context();

    [[nodiscard]] const ContextInfo& info() const;
    /// The options that it was made with, and what the environment added to them.
    [[nodiscard]] const ContextOptions& options() const;
    [[nodiscard]] Stats stats() const;

    /// Makes the context current and earlier writes visible to raw GL calls. Never needed between glisk's own calls.
    void barrier(Barrier uses = Barrier::all) const;
    /// Waits until the GPU has done all work.
    void finish() const;
    /// Says that the GL context is gone: no GL call is made again, and every object of this context throws when used.
    void abandon() const noexcept;

    /// A GL function of a context that glisk made, for raw calls after barrier().
    [[nodiscard]] void* gl_function(const char* name) const;

    /// The program stored under `key`, made by `make` on first use. The 512 most recently used are kept.
    [[nodiscard]] std::shared_ptr<const Program> cached_program(std::string_view key,
                                                                const std::function<Program()>& make) const;

    /// This context's one `T`, made from the context on first use and destroyed with it.
    template <class T> [[nodiscard]] T& local() const {
        const auto make = [](const Context& gpu) -> std::shared_ptr<void> { return std::make_shared<T>(gpu); };
        return *static_cast<T*>(find_local(typeid(T), make));
    }

    /// Frees the scratch and staging memory that nothing uses now.
    void release_scratch() const;

    friend bool operator==(const Context& a, const Context& b) { return a.core_ == b.core_; }

private:
    friend detail::Access;

    explicit Context(std::shared_ptr<detail::ContextCore> core);
    static Context adopt_through(const std::function<void*(const char*)>& loader, const ContextOptions& options);
    void* find_local(const std::type_info& type, std::shared_ptr<void> (*make)(const Context&)) const;

    std::shared_ptr<detail::ContextCore> core_;
};

/// Refers to a context without owning it. It follows the context through moves, and its calls throw once it is gone.
class ContextRef {
public:
    ContextRef(const Context& gpu);

    Context& operator*() const;
    Context* operator->() const { return &**this; }

private:
    std::shared_ptr<detail::ContextCore> core_;
};

/// Saves and restores the host's state once for all calls in its scope. Make no GL calls of your own inside.
class Batch {
public:
    explicit Batch(const Context& gpu);
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch();

private:
    std::shared_ptr<detail::ContextCore> core_;
};

} // namespace glisk
