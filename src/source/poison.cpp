#include "source/shared_memory.hpp"

namespace glisk::source {
namespace {

using detail::concat;

std::string poisoned(std::string_view scalar) {
    const std::string bits = concat(poison, 'u');
    return scalar == "float"    ? "uintBitsToFloat(" + bits + ')'
           : scalar == "double" ? "packDouble2x32(uvec2(" + bits + "))"
                                : bits;
}

class Poisoner {
public:
    Poisoner(Unit& unit, const ValueTypes& types) : unit_(unit), types_(types) {}

    /// The group shares out the outermost dimension.
    void fill_variable(const DeclaredVariable& variable) {
        const std::string name(variable.name);
        if (variable.type.is_array())
            return fill_array(variable.type, name, 0, "int(gl_LocalInvocationIndex)", group_size);
        add("if (gl_LocalInvocationIndex == 0u) {");
        fill(variable.type, name, 0);
        add("}");
    }

private:
    static constexpr std::string_view group_size = "int(gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z)";

    void add(std::string line) {
        unit_.sources.spend(line.size(), {});
        unit_.before_entry.push_back(std::move(line));
    }

    void fill_array(const ValueType& type, const std::string& place, std::size_t depth, std::string_view first,
                    std::string_view stride) {
        const std::string i = concat("glisk_i", depth);
        add(concat("for (int ", i, " = ", first, "; ", i, " < ", place, ".length(); ", i, " += ", stride, ") {"));
        fill(ValueTypes::element(type).value(), concat(place, '[', i, ']'), depth + 1);
        add("}");
    }

    void fill(const ValueType& type, const std::string& place, std::size_t depth) {
        if (depth > max_nesting) return;
        if (type.is_array()) return fill_array(type, place, depth, "0", "1");
        if (type.record != nullptr)
            for (const ValueTypes::Field& field : types_.fields(*type.record))
                fill(field.type, concat(place, '.', field.name), depth + 1);
        const std::optional<NumericType> numeric = numeric_type(type);
        if (!numeric) return;
        if (numeric->columns == 1) return add(concat(place, " = ", type.name, '(', poisoned(numeric->scalar), ");"));
        for (std::size_t column = 0; column < numeric->columns; ++column)
            fill(ValueTypes::element(type).value(), concat(place, '[', column, ']'), depth);
    }

    Unit& unit_;
    const ValueTypes& types_;
};

} // namespace

void poison_shared_memory(Unit& unit, const Accesses& accesses) {
    Poisoner poisoner(unit, accesses.types);
    std::unordered_set<const DeclaredVariable*> done;
    for (const Access& access : accesses.all)
        if (access.variable->is_shared() && done.insert(access.variable).second)
            poisoner.fill_variable(*access.variable);
    if (!done.empty()) unit.before_entry.emplace_back("memoryBarrierShared(); barrier();");
}

} // namespace glisk::source
