#include "kernel/types.hpp"

#include "kernel/names.hpp"
#include "kernel/trace.hpp"

#include <glisk/shader/text.hpp>

#include <algorithm>

namespace glisk::tracer {
namespace {

constexpr std::array glsl_scalars{Scalar::boolean, Scalar::int32, Scalar::uint32, Scalar::float32, Scalar::float64};

struct ShapeTable {
    static constexpr std::size_t per_scalar = 16;
    std::array<std::string, glsl_scalars.size() * per_scalar> names;
    std::array<TypeInfo, glsl_scalars.size() * per_scalar> types;

    ShapeTable() {
        for (std::size_t i = 0; i < types.size(); ++i) {
            const Shape shape{glsl_scalars[i / per_scalar], int(i % 4) + 1, int(i / 4 % 4) + 1};
            types[i] = {{}, size_of(shape.scalar) * std::size_t(shape.components()), shape};
            types[i].name = names[i] = glsl_name(types[i]);
        }
    }
};

const ShapeTable& shape_table() {
    static const ShapeTable table;
    return table;
}

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a TypeInfo is static
const TypeInfo& innermost(const TypeInfo& type) { return type.element != nullptr ? innermost(*type.element) : type; }

std::string dimensions(const TypeInfo& type) {
    if (type.element == nullptr) return {};
    return '[' + (type.count > 0 ? std::to_string(type.count) : "") + ']' + dimensions(*type.element);
}

std::string struct_name(const TypeInfo& type) {
    std::string name = glsl_name(type);
    // Compilers spell template arguments differently, so the members tell the instances of a template apart.
    if (type.name.ends_with('>'))
        for (const MemberInfo& member : type.members) name += '_' + type_text(*member.type);
    std::erase(name, ']');
    std::replace(name.begin(), name.end(), '[', 'x');
    return legal_name(name);
}

template <class Test> bool has_anywhere(const TypeInfo& type, const Test& test) {
    const TypeInfo& inner = innermost(type);
    return test(inner) || std::any_of(inner.members.begin(), inner.members.end(),
                                      [&](const MemberInfo& member) { return has_anywhere(*member.type, test); });
}

bool is_wide_integer(const TypeInfo& type) {
    return type.shape.scalar == Scalar::int64 || type.shape.scalar == Scalar::uint64;
}

// FNV-1a, since std::hash differs between standard libraries.
std::uint32_t fingerprint(std::string_view text) {
    std::uint32_t hash = 2166136261U;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    return hash;
}

} // namespace

const TypeInfo& shape_type(Shape shape) {
    const auto scalar =
        std::size_t(std::find(glsl_scalars.begin(), glsl_scalars.end(), shape.scalar) - glsl_scalars.begin());
    if (scalar == glsl_scalars.size() || shape.rows > 4 || (shape.columns > 1 && shape.scalar < Scalar::float32))
        detail::fail(Errc::wrong_type, "GLSL 4.30 has no matrices of integers, and no vectors of 64-bit ones");
    return shape_table().types[scalar * ShapeTable::per_scalar + std::size_t(4 * (shape.columns - 1) + shape.rows - 1)];
}

const TypeInfo& glsl_type_of(const TypeInfo& host) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a TypeInfo is static
    return host.has_shape() ? shape_type(glsl_shape(host.shape)) : host;
}

const TypeInfo* shape_named(std::string_view name) {
    if (name.ends_with("2x2") || name.ends_with("3x3") || name.ends_with("4x4")) name.remove_suffix(2);
    for (const TypeInfo& type : shape_table().types)
        if (type.name == name) return &type;
    return nullptr;
}

bool is_same_type(const TypeInfo& a, const TypeInfo& b) {
    if (a.has_shape() || b.has_shape()) return glsl_shape(a.shape) == glsl_shape(b.shape);
    if (a.element != nullptr && b.element != nullptr) return a.count == b.count && is_same_type(*a.element, *b.element);
    return a.element == b.element && a.name == b.name;
}

std::string type_text(const TypeInfo& type) {
    if (type.has_shape()) return std::string(glsl_type_of(type).name);
    if (type.element != nullptr) return type_text(innermost(type)) + dimensions(type);
    // A type of no size is one that a module declares.
    return type.size == 0 ? std::string(type.name) : struct_name(type);
}

std::string declaration_text(const TypeInfo& type, std::string_view name) {
    return type_text(innermost(type)).append(1, ' ').append(name).append(dimensions(type));
}

std::string member_name(const MemberInfo& member) { return legal_name(member.name); }

bool is_plain_uniform(const TypeInfo& type) {
    return !has_anywhere(type, [](const TypeInfo& inner) {
        return is_wide_integer(inner) || inner.shape.scalar == Scalar::byte ||
               std::any_of(inner.members.begin(), inner.members.end(),
                           [](const MemberInfo& member) { return member_name(member) != member.name; });
    });
}

void Structs::declare(const TypeInfo& outer) {
    const TypeInfo& type = innermost(outer);
    const auto is_this = [&](const TypeInfo& other) { return other.name == type.name; };
    if (type.members.empty() || std::any_of(declared_.begin(), declared_.end(), is_this)) return;
    const std::string name = struct_name(type);
    for (const TypeInfo& other : declared_)
        if (struct_name(other) == name)
            refuse(other.name, " and ", type.name, " are both '", name,
                   "' in GLSL, which has no namespaces; rename one");
    declared_.push_back(type);

    std::string text = "struct " + name + " {\n";
    for (const MemberInfo& member : type.members) {
        declare(*member.type);
        text += "    " + declaration_text(*member.type, member_name(member)) + ";\n";
    }
    text += "};\n";
    if (has_guards_) {
        // Another struct of the same name has another guard, and so is an error instead of a silent stand-in.
        const std::string guard = "GLISK_STRUCT_" + std::to_string(fingerprint(text));
        text = "#ifndef " + guard + "\n#define " + guard + '\n' + text + "#endif\n";
    }
    text_ += text + '\n';
}

} // namespace glisk::tracer

namespace glisk {

std::string traced_type(const TypeInfo& type) { return tracer::type_text(type); }

std::string traced_structs(const TypeInfo& type) {
    tracer::Structs structs(true);
    structs.declare(type);
    return structs.text();
}

bool has_native_layout(const TypeInfo& type) {
    const TypeLayout layout = layout_of(type);
    return layout.matches && layout.stride == type.size && !tracer::has_anywhere(type, tracer::is_wide_integer);
}

} // namespace glisk
