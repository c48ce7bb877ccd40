#include "runtime/value_plan.hpp"

#include "runtime/layout_check.hpp"
#include "support/scalars.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace glisk::detail {
namespace {

bool is_extent(const TypeInfo& type) { return type.name == type_info<Extent>().name; }

std::string glsl_type(const Variable& variable) {
    return concat(shape_name(variable.shape), variable.count > 1 ? concat('[', variable.count, ']') : "");
}

} // namespace

ValuePlan::ValuePlan(const Interface& interface, const Target& target, const ValueArgument& value)
    : type_(value.type), is_array_(value.is_array), bytes_(value.bytes.size()) {
    const TypeInfo array{type_->name, bytes_, {}, type_, bytes_ / type_->size};
    const TypeInfo& type = is_array_ ? array : *type_;
    const std::vector<source::Member>& members = interface.declarations[target.parameter].members;
    const TypeInfo* element = type_;
    while (element->element != nullptr) element = element->element;
    const bool is_numbers = element->shape.scalar > Scalar::byte || is_extent(*element);
    // A block and its only member take the same values: numbers are converted, and bytes are copied as they lie.
    const std::string_view only = members.size() == 1 ? members.front().name : std::string_view();
    std::string path = target.path;
    if (path.empty() && is_numbers) path = only;
    if (path == only && !is_numbers && element->members.empty()) path.clear();
    path.empty() ? plan_block(interface, target.parameter, type) : plan(interface, target.parameter, path, type, 0);
}

void ValuePlan::plan_block(const Interface& interface, std::size_t parameter, const TypeInfo& type) {
    const Parameter& block = interface.reflection.parameters[parameter];
    check_layout(interface, block, {type_});
    if (bytes_ < block.fixed_bytes)
        fail(Errc::size_mismatch, interface.name, ": '", block.name, "' needs ", block.fixed_bytes, " bytes, but the ",
             short_name(type), " given has ", bytes_, "; give every member");
    for (const ResourceSlot& slot : interface.resources)
        if (slot.parameter == parameter) copies_.push_back({0, slot.value_offset.value(), block.fixed_bytes});
    for (std::size_t slot = 0; slot < interface.values.size(); ++slot)
        if (interface.values[slot].parameter == parameter) slots_.push_back(slot);
}

void ValuePlan::plan(const Interface& interface, std::size_t parameter, const std::string& path, const TypeInfo& type,
                     std::size_t from) {
    bool has_parts = false;
    for (std::size_t slot = 0; slot < interface.values.size(); ++slot) {
        const Variable& variable = interface.values[slot].variable;
        if (interface.values[slot].parameter != parameter) continue;
        if (variable.name == path) return plan_variable(interface, slot, type, from);
        if (is_within(path, variable.name))
            fail(Errc::unsupported, interface.name, ": '", path, "' is one element; pass all of '", variable.name,
                 '\'');
        has_parts = has_parts || is_within(variable.name, path);
    }
    // The driver removed it, or it is a member that only C++ has.
    if (!has_parts) return;

    const std::optional<std::size_t> length = declared_length(interface, parameter, path);
    if (length && type.count > *length)
        fail(Errc::size_mismatch, interface.name, ": '", path, "' has ", *length, " elements, but ", type.count,
             " were given; declare more");
    if (type.element == nullptr && type.members.empty())
        fail(Errc::wrong_type, interface.name, ": '", path, "' is a struct or an array of them, but it was given ",
             short_name(type),
             type.is_opaque() ? "; describe that with GLISK_STRUCT" : "; pass a struct with GLISK_STRUCT",
             ", or set each member by name");
    for (std::size_t i = 0; i < type.count; ++i)
        plan(interface, parameter, concat(path, '[', i, ']'), *type.element, from + i * type.element->size);
    for (const MemberInfo& member : type.members)
        plan(interface, parameter, concat(path, '.', member.name), *member.type, from + member.offset);
}

void ValuePlan::plan_variable(const Interface& interface, std::size_t slot, const TypeInfo& type, std::size_t from) {
    const Variable& variable = interface.values[slot].variable;
    const TypeInfo& element = type.element != nullptr ? *type.element : type;
    std::size_t count = type.element != nullptr ? type.count : 1;
    Conversion conversion{slot, from, element.shape, element.size};
    const auto components = std::size_t(variable.shape.components());

    if (is_extent(element) && variable.shape.columns == 1 && components <= 3) {
        conversion.shape = {Scalar::int32, variable.shape.rows};
        for (std::size_t item = 0; item < count; ++item)
            for (std::size_t axis = components; axis < 3; ++axis)
                dropped_axes_.push_back({slot, from + item * element.size + axis * sizeof(int)});
    } else if (type.element != nullptr && element.shape.components() == 1 && count % components == 0) {
        conversion.shape = {element.shape.scalar, variable.shape.rows, variable.shape.columns};
        conversion.stride *= components;
        count /= components;
    }
    const Shape shape = conversion.shape;
    if (shape.scalar <= Scalar::byte || shape.rows != variable.shape.rows || shape.columns != variable.shape.columns ||
        (is_floating(shape.scalar) && !is_floating(variable.shape.scalar)) ||
        (shape.scalar == Scalar::boolean && is_floating(variable.shape.scalar)))
        fail(Errc::wrong_type, interface.name, ": '", variable.name, "' is ", glsl_type(variable),
             " in GLSL, but it was given ", short_name(type), "; ",
             element.is_opaque() && !is_extent(element) ? "pass numbers or glm types"
                                                        : "convert the value, or change the declaration");
    // Drivers drop the unused end of an array, so `variable.count` may be less than what was declared.
    const std::size_t most = declared_length(interface, interface.values[slot].parameter, variable.name)
                                 .value_or(std::max(count, variable.count));
    if (count < variable.count || count > most)
        fail(Errc::size_mismatch, interface.name, ": '", variable.name, "' has ", most, " elements, but ", count,
             " were given; ", count > most ? "declare more" : "pad the list with zeros");

    slots_.push_back(slot);
    const std::size_t column_bytes = glsl_size_of(shape.scalar) * std::size_t(shape.rows);
    const bool is_same = shape.scalar == variable.shape.scalar && shape.scalar != Scalar::boolean &&
                         !variable.is_row_major && conversion.stride == column_bytes * std::size_t(shape.columns) &&
                         (shape.columns == 1 || variable.matrix_stride == column_bytes) &&
                         (variable.count == 1 || variable.array_stride == conversion.stride);
    if (is_same) {
        copies_.push_back({from, variable.offset, variable.count * conversion.stride});
    } else {
        conversions_.push_back(conversion);
    }
}

void ValuePlan::apply(const Interface& interface, const std::byte* from, std::byte* values) const {
    for (const Copy& copy : copies_) std::memcpy(values + copy.to, from + copy.from, copy.bytes);

    for (const DroppedAxis& axis : dropped_axes_) {
        int size = 0;
        std::memcpy(&size, from + axis.from, sizeof size);
        const Variable& variable = interface.values[axis.slot].variable;
        if (size != 1)
            fail(Errc::wrong_type, interface.name, ": '", variable.name, "' is ", glsl_type(variable),
                 " in GLSL, but the Extent that it was given has more axes, one of them ", size,
                 " long; pass only the axes that it takes");
    }

    for (const Conversion& conversion : conversions_) {
        const Variable& variable = interface.values[conversion.slot].variable;
        const auto rows = std::size_t(variable.shape.rows);
        const auto columns = std::size_t(variable.shape.columns);
        const std::size_t scalar_bytes = glsl_size_of(variable.shape.scalar);
        for (std::size_t i = 0; i < variable.count * columns * rows; ++i) {
            const std::size_t item = i / (rows * columns);
            const std::size_t column = i / rows % columns;
            const std::size_t row = i % rows;
            const std::byte* source = from + conversion.from + item * conversion.stride +
                                      column * (conversion.stride / columns) + row * size_of(conversion.shape.scalar);
            std::byte* target = values + variable.offset + item * variable.array_stride +
                                (variable.is_row_major ? row * variable.matrix_stride + column * scalar_bytes
                                                       : column * variable.matrix_stride + row * scalar_bytes);
            visit_scalar(conversion.shape.scalar, source, [&](auto number) {
                if (!store_scalar(number, variable.shape.scalar, target))
                    fail(Errc::out_of_range, interface.name, ": '", variable.name, "' is ", glsl_type(variable),
                         " in GLSL, which cannot hold ", +number, "; convert the value, or change the declaration");
            });
        }
    }
}

} // namespace glisk::detail
