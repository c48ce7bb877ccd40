#include "runtime/interface.hpp"
#include "support/scalars.hpp"
#include "support/text.hpp"

#include <format>
#include <limits>

namespace glisk {
namespace {

using detail::concat;

std::string dimension(std::size_t count) { return count == 0 ? "[]" : concat('[', count, ']'); }

std::string heading(const Parameter& parameter) {
    std::string text = concat(parameter.kind, ' ', parameter.type.empty() ? "" : parameter.type + ' ', parameter.name);
    if (!parameter.instance.empty()) text += ' ' + parameter.instance;
    if (parameter.count > 1) text += dimension(parameter.count);
    if (!parameter.format.empty()) text += ", " + parameter.format;
    if (!parameter.is_active) return text + ", unused";
    if (parameter.kind == ParameterKind::storage_block || parameter.kind == ParameterKind::image)
        text += parameter.is_written ? ", written" : ", read";
    if (parameter.is_optional) text += ", optional";
    if (parameter.fixed_bytes != 0) text += concat(", ", parameter.fixed_bytes, " bytes");
    if (parameter.array_stride != 0) text += concat(", ", parameter.array_stride, " bytes an element");
    return text;
}

} // namespace

std::size_t Parameter::bytes_for(std::size_t elements) const {
    if (variables.empty() || kind == ParameterKind::uniform)
        detail::fail(Errc::wrong_type, '\'', name, "' has no layout to size a buffer from: it is ",
                     is_active ? "not a block" : "unused, so the driver removed it");
    if (array_stride == 0) {
        const auto array = detail::last_array(*this);
        return array ? array->offset + array->count * array->stride : fixed_bytes;
    }
    if (elements > (std::numeric_limits<std::size_t>::max() - fixed_bytes) / array_stride)
        detail::fail(Errc::out_of_memory, '\'', name, "' cannot hold ", elements, " elements: no memory is that large");
    return fixed_bytes + elements * array_stride;
}

std::ostream& operator<<(std::ostream& out, ParameterKind kind) {
    constexpr const char* names[] = {"storage block", "uniform block", "uniform", "image", "sampler", "atomic counter"};
    return out << names[std::size_t(kind)];
}

std::ostream& operator<<(std::ostream& out, const Reflection& reflection) {
    out << "local size " << reflection.local_size << (reflection.is_guarded ? "" : ", whole groups only") << '\n';
    for (std::size_t i = 0; i < reflection.parameters.size(); ++i) {
        const Parameter& parameter = reflection.parameters[i];
        out << concat(i, ": ", heading(parameter), '\n');
        if (parameter.kind > ParameterKind::uniform_block) continue;
        for (const Variable& variable : parameter.variables)
            out << concat(std::format("{:9}  ", variable.offset), detail::shape_name(variable.shape), ' ',
                          variable.name, variable.array_stride != 0 ? dimension(variable.count) : "", '\n');
    }
    for (const ConstantInfo& constant : reflection.constants)
        out << concat("constant ", constant.id, ": ", constant.type, ' ',
                      constant.name.empty() ? "(group size)" : constant.name, " = ", constant.value, '\n');
    return out;
}

} // namespace glisk
