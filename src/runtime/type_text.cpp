// Names, declarations and values of described types, as text.

#include "runtime/buffer_storage.hpp"
#include "support/scalars.hpp"
#include "support/text.hpp"

#include <glisk/buffer.hpp>
#include <glisk/layout.hpp>

#include <algorithm>

namespace glisk {
namespace detail {
namespace {

// GLSL has no namespaces or templates.
std::string_view unqualified(std::string_view name) {
    name = name.substr(0, name.find('<'));
    return name.substr(name.find_last_of(": ") + 1);
}

// Splits an array type into its innermost element and its "[2][3]".
std::pair<const TypeInfo*, std::string> peel_arrays(const TypeInfo& type) {
    std::pair<const TypeInfo*, std::string> parts{&type, ""};
    for (; parts.first->element != nullptr; parts.first = parts.first->element)
        parts.second += concat('[', parts.first->count, ']');
    return parts;
}

void declare(const TypeInfo& type, std::vector<const TypeInfo*>& declared, std::string& text) {
    if (type.members.empty() || std::ranges::contains(declared, &type)) return;
    declared.push_back(&type);
    std::string members;
    for (const MemberInfo& member : type.members) {
        const auto [element, dimensions] = peel_arrays(*member.type);
        declare(*element, declared, text);
        members += concat("    ", glsl_name(*element), ' ', member.name, dimensions, ";\n");
    }
    text += concat("struct ", glsl_name(type), " {\n", members, "};\n");
}

void print_value(std::ostream& out, const TypeInfo& type, const std::byte* bytes) {
    const auto list = [&](char open, std::size_t count, char close, const auto& print) {
        out << open;
        for (std::size_t i = 0; i < count; ++i) print((out << (i > 0 ? ", " : ""), i));
        out << close;
    };
    if (type.has_shape()) {
        const auto rows = std::size_t(type.shape.rows);
        const auto print_scalar = [&](std::size_t i) {
            const std::size_t offset =
                i / rows * (type.size / std::size_t(type.shape.columns)) + i % rows * size_of(type.shape.scalar);
            visit_scalar(type.shape.scalar, bytes + offset, [&](auto value) { out << +value; });
        };
        if (type.shape.components() == 1) return print_scalar(0);
        list('(', std::size_t(type.shape.components()), ')', print_scalar);
    } else if (type.element != nullptr) {
        list('[', type.count, ']',
             [&](std::size_t i) { print_value(out, *type.element, bytes + i * type.element->size); });
    } else if (type.is_opaque()) {
        out << '<' << type.size << " bytes>";
    } else {
        list('{', type.members.size(), '}', [&](std::size_t i) {
            print_value(out << type.members[i].name << ": ", *type.members[i].type, bytes + type.members[i].offset);
        });
    }
}

} // namespace

std::string shape_name(Shape shape) {
    constexpr const char* scalars[] = {"",    "byte", "bool",    "int8_t",   "uint8_t", "int16_t", "uint16_t",
                                       "int", "uint", "int64_t", "uint64_t", "float",   "double"};
    constexpr const char* prefixes[] = {"", "u8", "b", "i8", "u8", "i16", "u16", "i", "u", "i64", "u64", "", "d"};
    const auto index = std::size_t(shape.scalar);
    if (shape.components() == 1) return scalars[index];
    if (shape.columns == 1) return concat(prefixes[index], "vec", shape.rows);
    return concat(prefixes[index], "mat", shape.columns, shape.rows != shape.columns ? concat('x', shape.rows) : "");
}

std::string short_name(const TypeInfo& type) {
    const auto [element, dimensions] = peel_arrays(type);
    return concat(element->has_shape() ? shape_name(element->shape) : unqualified(element->name), dimensions);
}

void print_buffer(std::ostream& out, const BufferRange& range, const TypeInfo& type) {
    constexpr std::size_t shown_at_each_end = 16;
    const auto print_run = [&](std::size_t first, std::size_t count) {
        const std::vector<std::byte> bytes = View<std::byte>(range.slice(first, count, type.size)).read();
        for (std::size_t i = 0; i < count; ++i)
            print_value(out << (first + i > 0 ? ", " : ""), type, &bytes[i * type.size]);
    };
    const std::size_t size = range.bytes / type.size;
    const bool is_long = size > 2 * shown_at_each_end;
    out << '[';
    print_run(0, is_long ? shown_at_each_end : size);
    if (is_long) {
        out << ", ... " << size - 2 * shown_at_each_end << " more ...";
        print_run(size - shown_at_each_end, shown_at_each_end);
    }
    out << ']';
}

} // namespace detail

std::string glsl_name(const TypeInfo& type) {
    const TypeInfo& element = *detail::peel_arrays(type).first;
    if (element.is_opaque())
        detail::fail(Errc::wrong_type, "the members of ", element.name, " are unknown; describe it with GLISK_STRUCT");
    if (element.has_shape() && size_of(element.shape.scalar) < 4 && element.shape.scalar != Scalar::boolean)
        detail::fail(Errc::wrong_type, "GLSL 4.30 has no ", detail::short_name(element),
                     "; pack it into a std::uint32_t");
    return detail::short_name(type);
}

std::string glsl_declaration(const TypeInfo& type) {
    (void)glsl_name(type);
    std::vector<const TypeInfo*> declared;
    std::string text;
    detail::declare(*detail::peel_arrays(type).first, declared, text);
    return text;
}

} // namespace glisk
