#pragma once

#include "kernel/printer.hpp"

#include <glisk/kernel.hpp>

#include <forward_list>

namespace glisk::tracer {

/// A traced kernel, and the programs that its arguments have needed.
class KernelCore::State {
public:
    State(const Context& gpu, Trace trace, KernelOptions options, bool may_share_programs = true);

    /// Calls `run(program, arguments)` with the variant for `given`.
    template <class Run> auto launch(std::span<const Argument> given, const Run& run) {
        // Kept between calls, so that a dispatch allocates nothing.
        const struct Emptied {
            std::vector<Argument>& list;
            ~Emptied() { list.clear(); }
        } arguments{arguments_};
        const Program& program = prepare(given);
        return run(program, Arguments(arguments.list));
    }

    const Program& program() { return *variant_for(defaults_).program; }
    const std::string& glsl();
    [[nodiscard]] const Trace& trace() const { return trace_; }

private:
    struct Variant {
        std::vector<Usage> usages;
        std::shared_ptr<const Program> program{};
        std::vector<Argument> captured{};
    };

    const Program& prepare(std::span<const Argument> given);
    const Variant& variant_for(const std::vector<Usage>& usages);
    [[nodiscard]] KernelText print(std::span<const Usage> usages, bool is_checked) const;
    [[nodiscard]] ProgramOptions program_options() const;
    [[nodiscard]] Format checked_format(std::size_t position, const detail::ImageRange& image) const;
    [[nodiscard]] std::string name_of(std::size_t position) const;
    int add_buffer(std::size_t position, const Argument& given);
    void mark_aliases(std::span<const Argument> given);
    void add_aliased_buffer(std::size_t position, std::span<const Argument> given);

    ContextRef gpu_;
    Trace trace_;
    KernelOptions options_;
    bool may_share_programs_;
    std::vector<Usage> defaults_;
    std::vector<bool> is_written_; ///< Found when two arguments first share memory.
    std::forward_list<Variant> variants_;
    std::string glsl_;
    std::vector<Usage> usages_;
    std::vector<int> extents_; ///< Where shifted buffers start, and how long aliased ones are.
    std::vector<Argument> arguments_;
};

std::vector<Usage> default_usages(const Trace& trace);
/// Compiles a kernel that is not kept, or finds its program in the context's cache, and runs it.
void dispatch_once(const Context& gpu, Trace trace, const KernelOptions& options, Extent threads,
                   std::span<const Argument> arguments);

} // namespace glisk::tracer
