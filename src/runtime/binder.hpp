#pragma once

#include "runtime/layout_check.hpp"
#include "runtime/value_plan.hpp"

namespace glisk::detail {

class ContextCore;

/// Checked arguments, sorted into a program's slots. It points into the arguments, which must outlive it.
struct Assignment {
    std::vector<const Argument*> resources; ///< Null for a block that is given by value.
    std::vector<std::byte> values;
    std::vector<char> has_value;
};

enum class Repeats { refuse, replace };

/// Checks arguments against one program. It remembers what it has checked, so a repeat allocates nothing.
class Binder {
public:
    Binder(const ContextCore& core, const Interface& interface);

    void begin(Assignment& assignment) const;
    /// `place` is the argument's place in its call, which is where its name is looked for first.
    void assign(Assignment& assignment, std::string_view name, std::size_t place, const Argument& argument,
                Repeats repeats);
    void assign(Assignment& assignment, std::span<const Argument> by_position);
    /// Throws if something is missing.
    void end(const Assignment& assignment) const;

private:
    struct Route {
        std::string name;
        Target target;
        std::vector<std::size_t> resources; ///< The active slots that the target covers.
        bool is_array = false;              ///< Of resources.
        std::vector<ValuePlan> plans{};
    };

    [[nodiscard]] Route make_route(std::string name, Target target) const;
    Route& route_for(std::string_view name, std::size_t place);
    void assign(Assignment& assignment, Route& route, const Argument& argument, Repeats repeats);
    void assign_value(Assignment& assignment, Route& route, const ValueArgument& value, Repeats repeats);
    void check_resource(std::size_t slot, const Argument& argument);
    void check_buffer(const ResourceSlot& slot, const BufferArgument& buffer);
    void check_image(const ResourceSlot& slot, const ImageArgument& image) const;
    [[nodiscard]] std::string slot_name(const ResourceSlot& slot) const;
    [[noreturn]] void refuse_kind(std::size_t parameter, const Argument::Content& given) const;
    [[noreturn]] void refuse_repeat(const Route& route) const;

    const ContextCore& core_;
    const Interface& interface_;
    std::vector<Route> by_name_;
    std::vector<Route> by_position_;
    std::vector<std::vector<HostLayout>> accepted_; ///< For each parameter.
};

} // namespace glisk::detail
