#include "runtime/program_core.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace glisk {
namespace detail {

struct BindingCore {
    // Copies of a binding share each argument until one of them sets it, so a copied assignment stays valid.
    struct Entry {
        std::string name;
        std::shared_ptr<Argument> argument;
    };

    std::shared_ptr<ProgramCore> program;
    std::vector<Entry> entries; ///< A later one overrides an earlier.
    std::shared_ptr<Executable> executable{};
    Assignment assignment{};

    [[nodiscard]] bool is_reloaded() const { return executable != program->executable; }

    /// Sorts the entries into the slots of the program as it is now.
    void assign_entries() {
        Binder& binder = program->executable->binder();
        binder.begin(assignment);
        for (std::size_t i = 0; i < entries.size(); ++i) {
            try {
                binder.assign(assignment, entries[i].name, i, *entries[i].argument, Repeats::replace);
            } catch (const Error& error) {
                // An edit to the shader may remove what an entry was for, and a later edit bring it back.
                if (error.code() != Errc::unknown_argument) throw;
            }
        }
    }

    void resolve() {
        assign_entries();
        program->executable->binder().end(assignment);
        executable = program->executable;
    }

    /// Throws, and leaves the binding as it was, unless `value` suits `name`.
    void assign(std::string_view name, const Argument& value) {
        Binder& binder = program->executable->binder();
        // After a reload, several arguments may have to be set before all of them suit it again.
        if (is_reloaded()) binder.begin(assignment);
        try {
            binder.assign(assignment, name, entries.size() - 1, value, Repeats::replace);
            if (!is_reloaded()) binder.end(assignment);
        } catch (const Error&) {
            if (!is_reloaded()) assign_entries();
            throw;
        }
    }
};

namespace {

BindingCore& core_of(const std::unique_ptr<BindingCore>& core) {
    if (!core) fail(Errc::destroyed, "this Binding was moved from");
    return *core;
}

template <class Run> void launch(const std::unique_ptr<BindingCore>& binding, Run run) {
    BindingCore& core = core_of(binding);
    const Call call(*core.program->context);
    if (core.is_reloaded()) core.resolve();
    run(*core.executable, core.assignment);
}

} // namespace
} // namespace detail

using namespace detail;

Binding Program::bind(Arguments arguments) const {
    Access::core(context()).require_usable();
    Executable& executable = *core_->executable;
    executable.assign(arguments);

    auto core = std::make_unique<BindingCore>(BindingCore{core_, {}});
    for (const NamedArgument& argument : arguments.named())
        core->entries.push_back({std::string(argument.name()), std::make_shared<Argument>(argument.value())});
    for (const Argument& argument : arguments.positional())
        core->entries.push_back(
            {executable.interface().declarations[core->entries.size()].name, std::make_shared<Argument>(argument)});
    core->resolve();
    return Binding(std::move(core));
}

Binding::Binding(std::unique_ptr<BindingCore> core) : core_(std::move(core)) {}
Binding::Binding(const Binding& other) : core_(std::make_unique<BindingCore>(core_of(other.core_))) {}
Binding::Binding(Binding&& other) noexcept = default;
Binding::~Binding() = default;

Binding& Binding::operator=(Binding other) noexcept {
    core_.swap(other.core_);
    return *this;
}

Binding& Binding::set(std::string_view name, const Argument& value) {
    BindingCore& core = core_of(core_);
    core.program->context->require_usable();
    core.assign(name, value);

    std::vector<BindingCore::Entry>& entries = core.entries;
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const BindingCore::Entry& entry) { return entry.name == name; });
    if (found == entries.end()) {
        entries.push_back({std::string(name), nullptr});
    } else {
        std::rotate(found, found + 1, entries.end());
    }
    std::shared_ptr<Argument>& kept = entries.back().argument;
    if (kept.use_count() == 1) {
        *kept = value;
    } else {
        kept = std::make_shared<Argument>(value);
    }

    // The assignment still points into the caller's argument.
    const auto* given_list = std::get_if<std::vector<Argument>>(&value.content());
    for (const Argument*& resource : core.assignment.resources) {
        if (resource == &value) resource = kept.get();
        for (std::size_t i = 0; given_list != nullptr && i < given_list->size(); ++i)
            if (resource == &(*given_list)[i]) resource = &std::get<std::vector<Argument>>(kept->content())[i];
    }
    return *this;
}

void Binding::dispatch(Extent threads) const {
    launch(core_,
           [&](Executable& executable, const Assignment& assignment) { executable.run_threads(assignment, threads); });
}

void Binding::dispatch_groups(Extent groups) const {
    launch(core_,
           [&](Executable& executable, const Assignment& assignment) { executable.run_groups(assignment, groups); });
}

void Binding::dispatch_indirect(const GpuWords& groups) const {
    launch(core_, [&](Executable& executable, const Assignment& assignment) {
        executable.run_indirect(assignment, groups.range);
    });
}

void Binding::dispatch_indirect_threads(const GpuWords& threads) const {
    launch(core_, [&](Executable& executable, const Assignment& assignment) {
        executable.run_indirect_threads(assignment, threads.range);
    });
}

Context& Binding::context() const { return core_of(core_).program->context->facade(); }

} // namespace glisk
