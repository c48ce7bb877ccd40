#include "runtime/layout_check.hpp"

#include "support/scalars.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <charconv>

namespace glisk::detail {
namespace {

// A value somewhere inside a C++ type.
struct Part {
    const TypeInfo* type;
    std::size_t offset;
};

std::optional<Part> part_named(Part part, std::string_view path) {
    while (!path.empty()) {
        if (path.front() == '[') {
            std::size_t index = 0;
            std::from_chars(path.data() + 1, path.data() + path.size(), index);
            if (index >= part.type->count) return std::nullopt;
            part = {part.type->element, part.offset + index * part.type->element->size};
            path.remove_prefix(path.find(']') + 1);
            continue;
        }
        if (path.front() == '.') path.remove_prefix(1);
        const std::string_view name = root_of(path);
        const auto members = part.type->members;
        const auto member =
            std::find_if(members.begin(), members.end(), [&](const MemberInfo& m) { return m.name == name; });
        if (member == members.end()) return std::nullopt;
        part = {member->type, part.offset + member->offset};
        path.remove_prefix(name.size());
    }
    return part;
}

// The innermost value that covers a byte, or nothing for padding.
std::optional<Part> part_at(Part part, std::size_t byte) {
    if (byte < part.offset || byte >= part.offset + part.type->size) return std::nullopt;
    if (const TypeInfo* element = part.type->element)
        return part_at({element, part.offset + (byte - part.offset) / element->size * element->size}, byte);
    for (const MemberInfo& member : part.type->members)
        if (const auto inner = part_at({member.type, part.offset + member.offset}, byte)) return inner;
    return part.type->members.empty() ? std::optional(part) : std::nullopt;
}

// Small integers have no GLSL type; a word of them, such as a u8vec4, is read as a uint and unpacked.
bool is_packed_word(const TypeInfo& type) {
    return type.size == 4 && type.has_shape() && size_of(type.shape.scalar) < 4 && type.shape.scalar != Scalar::boolean;
}

bool holds(const TypeInfo& type, Scalar glsl) {
    const Scalar host = type.shape.scalar;
    if (type.is_opaque() || host == Scalar::byte || glsl == Scalar::byte) return true;
    if (glsl == Scalar::boolean) return host == Scalar::uint32 || host == Scalar::int32;
    return host == glsl || (is_packed_word(type) && (glsl == Scalar::uint32 || glsl == Scalar::int32));
}

std::size_t used_bytes(Shape shape) { return glsl_size_of(shape.scalar) * std::size_t(shape.components()); }

std::string member_name(const TypeInfo& type, std::string_view path) {
    return concat(short_name(type), path.empty() || path.front() == '.' || path.front() == '[' ? "" : ".", path);
}

class Checker {
public:
    Checker(const Interface& interface, const Parameter& block) : interface_(interface), block_(block) {}

    void check(const HostLayout& host) const {
        const TypeInfo& type = *host.type;
        const std::optional<LastArray> array = last_array(block_);
        const auto split = std::find_if(block_.variables.begin(), block_.variables.end(),
                                        [&](const Variable& v) { return array && root_of(v.name) == array->name; });
        const std::span<const Variable> head(block_.variables.begin(), split);
        const std::span<const Variable> tail(split, block_.variables.end());

        if (host.header != nullptr) {
            if (!array || head.empty())
                refuse(Errc::wrong_type, '\'', block_.name, "' has no ",
                       array ? "header before its array" : "array at its end",
                       ", so it takes a Buffer, not a HeaderBuffer");
            check_header(*host.header, head, *array);
            if (host.array_offset != array->offset)
                refuse(Errc::layout_mismatch, '\'', array->name, "' starts at byte ", host.array_offset, " in C++ but ",
                       array->offset, " in GLSL; make the HeaderBuffer with {.array_offset = ", array->offset, '}');
            return check_elements(type, *array, tail);
        }
        const bool spans_array = array && array->count > 1 && !type.has_shape() && type.size >= block_.fixed_bytes;
        if (array && head.empty() && !spans_array) return check_elements(type, *array, tail);

        if (!type.has_shape() && type.size == block_.array_stride)
            refuse(Errc::layout_mismatch, '\'', block_.name, "' has ", block_.fixed_bytes, " bytes before its array '",
                   array->name, "', but a buffer of ", short_name(type), " has 0; use a glisk::HeaderBuffer");
        check_fixed(type, block_.variables);
        if (!type.has_shape() && type.element == nullptr && type.size < block_.fixed_bytes)
            refuse(Errc::layout_mismatch, '\'', short_name(type), "' takes ", type.size, " bytes in C++, but '",
                   block_.name, "' needs ", block_.fixed_bytes, " in GLSL; add the missing members or padding",
                   describe_hint(type));
    }

private:
    template <class... Parts> [[noreturn]] void refuse(Errc code, const Parts&... parts) const {
        fail(code, interface_.name, ": ", parts...);
    }

    static const char* describe_hint(const TypeInfo& type) {
        return type.is_opaque() ? " (with GLISK_STRUCT, this error names the member)" : "";
    }

    // GLSL has no alignas, so shaders spell their padding as members that the code never names.
    [[nodiscard]] bool is_filler(const Variable& variable) const {
        const std::string_view name = variable.name;
        return !interface_.words.contains(root_of(name.substr(name.rfind('.') + 1)));
    }

    void check_header(const TypeInfo& header, std::span<const Variable> variables, const LastArray& array) const {
        check_fixed(header, variables);
        for (const Variable& variable : variables)
            if (end_of(variable) > header.size && !is_filler(variable))
                refuse(Errc::layout_mismatch, '\'', variable.name, "' ends at byte ", end_of(variable),
                       " in GLSL, but the header '", short_name(header), "' takes ", header.size,
                       " bytes in C++; make the header a struct of every member before '", array.name, '\'');
        if (header.size > array.offset)
            refuse(Errc::layout_mismatch, "the header '", short_name(header), "' takes ", header.size,
                   " bytes in C++, but '", array.name, "' starts at byte ", array.offset,
                   " in GLSL; remove the header's padding, or add it in GLSL too");
    }

    // The C++ struct may stand for the block itself, or for the block's one member.
    void check_fixed(const TypeInfo& type, std::span<const Variable> variables) const {
        if (variables.empty()) return;
        const std::string_view root = root_of(variables.front().name);
        const bool is_member = root == root_of(variables.back().name) && !part_named({&type, 0}, root);
        check_variables(type, variables, is_member ? root.size() : 0, 0);
    }

    void check_elements(const TypeInfo& type, const LastArray& array, std::span<const Variable> variables) const {
        const bool is_plain = variables.front().name == array.name;
        const std::string first = concat(array.name, is_plain ? "" : "[0]");
        std::vector<Variable> element;
        std::size_t used = 0;
        for (Variable variable : variables) {
            if (!is_within(variable.name, first)) continue;
            if (is_plain) variable.count = 1;
            variable.outer_count = 1;
            used += used_bytes(variable.shape) * variable.count;
            element.push_back(std::move(variable));
        }
        check_variables(type, element, first.size(), array.offset);
        if (type.size == array.stride || type.shape.scalar == Scalar::byte) return;

        // Scalars may be regrouped where neither side has a gap.
        const Shape shape = variables.front().shape;
        const bool is_dense = used == array.stride;
        const bool is_scalar = type.has_shape() && type.shape.components() == 1;
        if (is_dense && (is_scalar || (is_plain && shape.components() == 1 && is_all(type, shape.scalar)))) return;
        if (!is_plain && type.shape.rows == 4 && array.stride % type.size == 0) return;
        if (!is_plain && is_scalar)
            refuse(Errc::layout_mismatch, "each element of '", array.name, "[]' has ", used,
                   " bytes of values but takes ", array.stride, " in GLSL, and a buffer of ", short_name(type),
                   " has no gaps; use a struct with GLISK_STRUCT, or as<std::byte>() if the data is padded already");

        const std::string glsl = is_plain ? concat(shape_name(shape), ' ', array.name, "[]") : concat(array.name, "[]");
        refuse(Errc::layout_mismatch, "elements of '", short_name(type), "' are ", type.size,
               " bytes apart in C++, but those of '", glsl, "' are ", array.stride, " apart in GLSL; ",
               stride_fix(type, array.stride, is_plain ? shape : Shape{}), describe_hint(type));
    }

    static std::string stride_fix(const TypeInfo& type, std::size_t stride, Shape shape) {
        if (type.has_shape() && shape.rows == 3)
            return concat("a vec3 in an array is padded: use glm::", shape_name({shape.scalar, 4}),
                          ", or declare an array of scalars");
        if (type.has_shape() && used_bytes(shape) < stride && shape.scalar != Scalar::none)
            return "std140 pads each element to 16 bytes: use std430, or vectors of 4";
        if (!type.has_shape() && type.size < stride)
            return concat("add ", stride - type.size, " bytes of padding at the end, or alignas(",
                          stride % 16 == 0 ? 16 : 8, ") on the struct");
        return "give both sides the same element type";
    }

    static bool is_all(const TypeInfo& type, Scalar scalar) {
        for (std::size_t byte = 0; byte < type.size; byte += glsl_size_of(scalar)) {
            const auto part = part_at({&type, 0}, byte);
            if (!part || part->type->is_opaque() || !holds(*part->type, scalar)) return false;
        }
        return true;
    }

    // The C++ type starts at byte `base` of the block, and stands for the first `skip` characters of each name.
    void check_variables(const TypeInfo& type, std::span<const Variable> variables, std::size_t skip,
                         std::size_t base) const {
        std::string_view previous;
        for (const Variable& variable : variables) {
            const std::string_view path = std::string_view(variable.name).substr(skip);
            check_places(type, variable, path, previous, base);
            check_variable(type, variable, path, base);
            previous = path;
        }
    }

    // Whatever has one name on both sides starts at one byte, be it a value or a struct or an array around it.
    void check_places(const TypeInfo& type, const Variable& variable, std::string_view path, std::string_view previous,
                      std::size_t base) const {
        const std::size_t offset = variable.offset - base;
        for (std::size_t end = 0; end < path.size();) {
            end = path.find_first_of(".[", end + 1);
            const std::string_view around = path.substr(0, end);
            const std::optional<Part> part = part_named({&type, 0}, around);
            // C++ may flatten an array of arrays.
            if (!part || (around.ends_with(']') && part->type->has_shape())) return;
            if (part->offset != offset && !is_within(previous, around))
                refuse(Errc::layout_mismatch, '\'', member_name(type, around), "' is at byte ", part->offset,
                       " in C++ but ", offset, " in GLSL; ",
                       part->offset < offset
                           ? concat("add alignas(", offset % 16 == 0 ? 16 : 8, ") or padding before it")
                           : "remove padding before it",
                       ", and keep the members in one order");
            if (variable.outer_count != 1 && around == path.substr(0, path.find(']') + 1) &&
                part->type->size != variable.outer_stride)
                refuse(Errc::layout_mismatch, "elements of '", root_of(variable.name), "' are ", part->type->size,
                       " bytes apart in C++ but ", variable.outer_stride, " in GLSL; ",
                       stride_fix(*part->type, variable.outer_stride, {}));
        }
    }

    void check_variable(const TypeInfo& type, const Variable& variable, std::string_view path, std::size_t base) const {
        const bool is_same_value = !path.empty() || type.element != nullptr || type.shape.columns > 1;
        const std::optional<Part> part = is_same_value ? part_named({&type, 0}, path) : std::nullopt;
        const TypeInfo* element = part && variable.array_stride != 0 && !(path.empty() && variable.count == 1)
                                      ? part->type->element
                                  : part ? part->type
                                         : nullptr;
        if (element == nullptr || !element->has_shape()) return check_scalars(type, variable, base);

        const std::string name = member_name(type, path);
        if (element->shape.scalar == Scalar::boolean) refuse_bool(name);
        check_shape(name, *element, variable);
        if (element != part->type) check_array(name, *part->type, variable);
    }

    void check_shape(const std::string& name, const TypeInfo& host, const Variable& variable) const {
        const Shape glsl = variable.shape;
        const std::size_t column_stride = host.size / std::size_t(host.shape.columns);
        // A wider vector is how C++ pads a vec3.
        const bool is_padded = glsl.rows == 3 && host.shape.rows == 4;
        const bool is_word = is_packed_word(host) && glsl.components() == 1;
        if (glsl.scalar == Scalar::byte) return;
        if (variable.is_row_major)
            refuse(Errc::layout_mismatch, '\'', name,
                   "' is column-major in C++ but row_major in GLSL; drop the qualifier, or pass its rows as vectors");
        if (!holds(host, glsl.scalar) || host.shape.columns != glsl.columns ||
            (host.shape.rows != glsl.rows && !is_word && !is_padded && glsl.columns == 1) ||
            host.shape.rows < glsl.rows)
            refuse(Errc::wrong_type, '\'', name, "' is ", shape_name(host.shape), " in C++ but ", shape_name(glsl),
                   " in GLSL; give both the same type");
        if (glsl.columns > 1 && column_stride != variable.matrix_stride)
            refuse(Errc::layout_mismatch, "the columns of '", name, "' are ", column_stride, " bytes apart in C++ but ",
                   variable.matrix_stride, " in GLSL, so it takes ", host.size, " bytes against ",
                   variable.matrix_stride * std::size_t(glsl.columns), "; use glm::",
                   shape_name({glsl.scalar, int(variable.matrix_stride / glsl_size_of(glsl.scalar)), glsl.columns}),
                   " in C++");
    }

    void check_array(const std::string& name, const TypeInfo& host, const Variable& variable) const {
        if (host.element->size != variable.array_stride && variable.count != 1)
            refuse(Errc::layout_mismatch, "elements of '", name, "' are ", host.element->size,
                   " bytes apart in C++ but ", variable.array_stride, " in GLSL; ",
                   stride_fix(*host.element, variable.array_stride, variable.shape));
        if (host.count < variable.count)
            refuse(Errc::layout_mismatch, '\'', name, "' has ", host.count, " elements in C++ but ", variable.count,
                   " in GLSL");
    }

    // Where names do not pair the two sides, each scalar that the shader reads must be one of its type in C++.
    void check_scalars(const TypeInfo& type, const Variable& variable, std::size_t base) const {
        const auto [scalar, rows, columns] = variable.shape;
        const bool repeats = type.has_shape() || type.element != nullptr;
        if (type.shape.rows > 1 && rows > 1 &&
            (variable.offset - base) % (type.size / std::size_t(type.shape.columns)) != 0)
            refuse(Errc::layout_mismatch, '\'', variable.name, "' is at byte ", variable.offset - base,
                   " in GLSL, which is not a multiple of the ", type.size, " bytes of a ", short_name(type),
                   "; use a struct with GLISK_STRUCT");
        for (std::size_t item = 0; item < std::min<std::size_t>(variable.count == 0 ? 2 : variable.count, 2); ++item)
            for (int i = 0; i < rows * columns; ++i) {
                const int length = variable.is_row_major ? columns : rows;
                const std::size_t byte = variable.offset - base + item * variable.array_stride +
                                         std::size_t(i / length) * variable.matrix_stride +
                                         std::size_t(i % length) * glsl_size_of(scalar);
                // What lies past a struct is for the checks of size and stride.
                if (repeats || byte < type.size) check_scalar(type, variable, byte % type.size, i % length == 0);
            }
    }

    void check_scalar(const TypeInfo& type, const Variable& variable, std::size_t byte, bool starts_vector) const {
        const std::optional<Part> part = part_at({&type, 0}, byte);
        if (part && starts_vector) check_vector_start(type, variable, *part, byte);
        if (part ? holds(*part->type, variable.shape.scalar) : is_filler(variable)) return;
        if (part && part->type->shape.scalar == Scalar::boolean) refuse_bool(short_name(type));
        if (type.has_shape())
            refuse(Errc::wrong_type, '\'', variable.name, "' is ", shape_name(variable.shape),
                   " in GLSL, but it was given ", short_name(type), "; ",
                   block_.variables.size() > 1 && block_.array_stride != 0 && block_.fixed_bytes != 0
                       ? "use a glisk::HeaderBuffer"
                       : "change one side",
                   ", or reinterpret the bytes with as<T>()");
        refuse(Errc::layout_mismatch, '\'', variable.name, "' is ", shape_name(variable.shape), " at byte ", byte,
               " in GLSL, but '", short_name(type), "' has ", part ? short_name(*part->type) : "padding",
               " there; give the members the same names, types and order",
               part ? "" : ", and list each in GLISK_STRUCT");
    }

    // A vec4 may gather the pieces of shorter vectors, but a vector that starts inside one of its own length has
    // slipped.
    void check_vector_start(const TypeInfo& type, const Variable& variable, Part part, std::size_t byte) const {
        const Shape host = part.type->shape;
        const std::size_t into = (byte - part.offset) % (part.type->size / std::size_t(host.columns));
        if (into != 0 && host.rows > 1 && host.rows == variable.shape.rows && !variable.is_row_major)
            refuse(Errc::layout_mismatch, '\'', variable.name, "' has a vector at byte ", byte, " in GLSL, but '",
                   short_name(type), "' has it at ", byte - into, " in C++; ",
                   host.columns > 1 ? "use a matrix with 4 rows"
                                    : concat("add alignas(", host.rows == 2 ? 8 : 16, ") to that member"));
    }

    [[noreturn]] void refuse_bool(const std::string& name) const {
        refuse(Errc::layout_mismatch, '\'', name,
               "' has a bool, which takes 1 byte in C++ but 4 in GLSL; use std::uint32_t in C++");
    }

    const Interface& interface_;
    const Parameter& block_;
};

} // namespace

void check_layout(const Interface& interface, const Parameter& block, const HostLayout& host) {
    Checker(interface, block).check(host);
}

} // namespace glisk::detail
