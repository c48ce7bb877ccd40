#pragma once

#include <glisk/argument.hpp>
#include <glisk/error.hpp>
#include <glisk/program_options.hpp>
#include <glisk/reflection.hpp>

namespace glisk {

namespace detail {
struct ProgramCore;
struct BindingCore;

/// Words on the GPU: a view of std::uint32_t or glm::uvec3, or an AtomicCounter.
struct GpuWords {
    template <class T> GpuWords(const View<T>& view) : range(view.range()) {
        static_assert(shape_of<std::remove_const_t<T>>.scalar == Scalar::uint32 ||
                          (std::is_class_v<T> && sizeof(T) == 12 && !type_info<T>().has_shape()),
                      "counts on the GPU are 32-bit unsigned: use view.as<std::uint32_t>() and slice it");
    }
    GpuWords(const AtomicCounter& counter) : GpuWords(counter.view()) {}

    BufferRange range;
};
} // namespace detail

/// A program with its arguments, checked once. It owns its values, and a copy is independent of the original.
class Binding {
public:
    Binding(const Binding& other);
    Binding(Binding&& other) noexcept;
    Binding& operator=(Binding other) noexcept;
    ~Binding();

    /// Replaces one argument. If that is refused, the old one stays.
    Binding& set(std::string_view name, const Argument& value);

    /// These do what Program's do.
    void dispatch(Extent threads) const;
    void dispatch_groups(Extent groups) const;
    void dispatch_indirect(const detail::GpuWords& groups) const;
    void dispatch_indirect_threads(const detail::GpuWords& threads) const;

    [[nodiscard]] Context& context() const;

private:
    friend class Program;
    explicit Binding(std::unique_ptr<detail::BindingCore> core);

    std::unique_ptr<detail::BindingCore> core_;
};

/// What Program::reload() did.
struct Reload {
    bool changed = false;       ///< The program now runs the new text.
    std::optional<Error> error; ///< The files changed, but do not compile. The last good program stays.
};

/// A compute shader. Every dispatch checks its arguments, issues the barrier that it needs, and does not wait.
class Program {
public:
    Program(const Context& gpu, std::string_view source, const ProgramOptions& options = {});
    [[nodiscard]] static Program load(const Context& gpu, const std::filesystem::path& file,
                                      const ProgramOptions& options = {});

    Program(Program&& other) noexcept;
    Program& operator=(Program&& other) noexcept;
    ~Program();

    /// Runs exactly `threads` invocations, however many groups that takes. Zero does nothing.
    void dispatch(Extent threads, Arguments arguments = {}) const;
    /// Runs whole groups, with no guard.
    void dispatch_groups(Extent groups, Arguments arguments = {}) const;
    /// Runs whole groups, whose three counts are the first words of `groups` when the GPU gets there.
    void dispatch_indirect(const detail::GpuWords& groups, Arguments arguments = {}) const;
    /// As dispatch(), with the one, two or three thread counts that `threads` holds when the GPU gets there.
    void dispatch_indirect_threads(const detail::GpuWords& threads, Arguments arguments = {}) const;
    [[nodiscard]] Binding bind(Arguments arguments = {}) const;

    // The same, with arguments by position.
    template <class... T>
        requires Positional<T...>
    void dispatch(Extent threads, const T&... values) const {
        dispatch(threads, list(values...));
    }
    template <class... T>
        requires Positional<T...>
    void dispatch_groups(Extent groups, const T&... values) const {
        dispatch_groups(groups, list(values...));
    }
    template <class... T>
        requires Positional<T...>
    void dispatch_indirect(const detail::GpuWords& groups, const T&... values) const {
        dispatch_indirect(groups, list(values...));
    }
    template <class... T>
        requires Positional<T...>
    void dispatch_indirect_threads(const detail::GpuWords& threads, const T&... values) const {
        dispatch_indirect_threads(threads, list(values...));
    }
    template <class... T>
        requires Positional<T...>
    [[nodiscard]] Binding bind(const T&... values) const {
        return bind(list(values...));
    }

    /// This program with other values for some constants. Each variant is compiled once.
    [[nodiscard]] Program specialize(const std::vector<Specialization>& constants) const;

    /// Compiles again if the file or one that it includes has changed. Bindings follow. Cheap enough for every frame.
    Reload reload();

    /// Valid until the next reload().
    [[nodiscard]] const Reflection& reflection() const;
    /// The parameter that an argument called `name` would go to.
    [[nodiscard]] const Parameter& parameter(std::string_view name) const;

    /// A zeroed buffer for the block `name`, with `count` elements in its last array.
    template <class T = std::byte>
    [[nodiscard]] Buffer<T> make_buffer(std::string_view name, std::size_t count = 0) const {
        const std::size_t bytes = parameter(name).bytes_for(count);
        return Buffer<T>(context(), bytes / sizeof(T) + (bytes % sizeof(T) != 0 ? 1 : 0), {std::string(name)});
    }

    [[nodiscard]] Extent local_size() const { return reflection().local_size; }
    /// The fewest whole groups that cover `threads`.
    [[nodiscard]] Extent groups_for(Extent threads) const;
    /// The text that the driver compiled.
    [[nodiscard]] const std::string& glsl() const;
    [[nodiscard]] Context& context() const;

private:
    explicit Program(std::shared_ptr<detail::ProgramCore> core);

    template <class... T> static std::array<Argument, sizeof...(T)> list(const T&... values) {
        return {Argument(values)...};
    }

    std::shared_ptr<detail::ProgramCore> core_;
};

} // namespace glisk
