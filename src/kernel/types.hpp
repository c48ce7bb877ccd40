#pragma once

#include <glisk/detail/overloads.hpp>
#include <glisk/layout.hpp>

#include <string>
#include <vector>

namespace glisk::tracer {

/// The type that GLSL has for a host scalar, vector or matrix. Any other type is its own.
const TypeInfo& glsl_type_of(const TypeInfo& host);
/// The scalar, vector or matrix that GLSL calls `name`, or null.
const TypeInfo* shape_named(std::string_view name);
bool is_same_type(const TypeInfo& a, const TypeInfo& b);

/// Calls `on(type, offset)` for each direct part of a host type: member, element, column or component.
template <class On> void for_each_part(const TypeInfo& type, const On& on) {
    for (const MemberInfo& member : type.members) on(*member.type, member.offset);
    for (std::size_t i = 0; i < type.count; ++i) on(*type.element, i * type.element->size);
    if (!type.has_shape()) return;
    const auto [scalar, rows, columns] = type.shape;
    const std::size_t stride = columns > 1 ? type.size / std::size_t(columns) : size_of(scalar);
    for (std::size_t i = 0; i < std::size_t(columns > 1 ? columns : rows); ++i)
        on(TypeInfo{{}, stride, {scalar, columns > 1 ? rows : 1}}, i * stride);
}

inline bool is_scalar(const TypeInfo& type) { return type.has_shape() && type.shape.components() == 1; }

/// "vec3", "Particle" or "float[4]".
std::string type_text(const TypeInfo& type);
/// "float name[4]"
std::string declaration_text(const TypeInfo& type, std::string_view name);
std::string member_name(const MemberInfo& member);
/// Whether the runtime can set a uniform of this type by the names and types of its members.
bool is_plain_uniform(const TypeInfo& type);

/// The declarations of the structs that a shader uses.
class Structs {
public:
    /// With guards, the text can stand beside another that declares the same structs.
    explicit Structs(bool has_guards) : has_guards_(has_guards) {}

    void declare(const TypeInfo& outer);
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    bool has_guards_;
    std::vector<TypeInfo> declared_;
    std::string text_;
};

} // namespace glisk::tracer
