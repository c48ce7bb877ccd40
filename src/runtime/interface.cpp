#include "runtime/interface.hpp"

#include "gl/formats.hpp"
#include "support/scalars.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace glisk::detail {
namespace {

using source::Declaration;

// One of the driver's program resources.
struct Resource {
    const gl::Functions& gl;
    GLuint program;
    GLenum list;
    GLuint index;

    [[nodiscard]] GLint get(GLenum property) const {
        GLint value = 0;
        gl.GetProgramResourceiv(program, list, index, 1, &property, 1, nullptr, &value);
        return value;
    }

    [[nodiscard]] std::size_t size(GLenum property) const { return std::size_t(std::max(get(property), 0)); }

    [[nodiscard]] std::string name() const {
        std::string text(size(GL_NAME_LENGTH), '\0');
        GLsizei length = 0;
        gl.GetProgramResourceName(program, list, index, GLsizei(text.size()), &length, text.data());
        text.resize(std::size_t(length));
        return text;
    }
};

// An extension's type, such as float16_t, counts as untyped bytes.
Shape shape_of_type(GLenum type) { return gl::value_shape(type).value_or(Shape{Scalar::byte}); }

// Removes the "[0]" with which GL marks an array.
bool strip_array_mark(std::string& name) {
    if (!name.ends_with("[0]")) return false;
    name.resize(name.size() - 3);
    return true;
}

// The place of "tiles[1][2]" among the elements of its declaration.
std::size_t flat_index(std::string_view name, const source::Dimensions& dimensions) {
    std::size_t flat = 0;
    for (const std::optional<std::size_t>& dimension : dimensions) {
        std::size_t index = 0;
        if (const std::size_t open = name.find('['); open != std::string_view::npos) {
            name.remove_prefix(open + 1);
            std::from_chars(name.data(), name.data() + name.size(), index);
        }
        flat = flat * dimension.value_or(1) + index;
    }
    return flat;
}

// To the host, an AtomicFloat is a plain float on every driver.
void present_as_float(Variable& variable) {
    variable.name.resize(variable.name.size() - source::atomic_float_member.size());
    variable.shape = {Scalar::float32};
    if (variable.outer_stride == 0 || variable.name.substr(root_of(variable.name).size()) != "[0]") return;
    strip_array_mark(variable.name);
    variable.count = std::exchange(variable.outer_count, 1);
    variable.array_stride = std::exchange(variable.outer_stride, 0);
}

// Among the resources of one kind, those with a binding number trade places to stand in its order.
std::vector<Declaration> in_positional_order(const std::vector<Declaration>& declared) {
    std::vector<Declaration> ordered = declared;
    for (int kind = 0; kind <= int(ParameterKind::atomic_counter); ++kind) {
        const auto is_numbered = [&](const Declaration& d) {
            return d.kind == ParameterKind(kind) && d.binding.has_value();
        };
        std::vector<Declaration> numbered;
        std::copy_if(declared.begin(), declared.end(), std::back_inserter(numbered), is_numbered);
        std::stable_sort(numbered.begin(), numbered.end(),
                         [](const Declaration& a, const Declaration& b) { return a.binding < b.binding; });
        auto next = numbered.begin();
        for (Declaration& place : ordered)
            if (is_numbered(place)) place = *next++;
    }
    return ordered;
}

class Reflector {
public:
    Reflector(const gl::Functions& gl, GLuint program, Interface& interface)
        : gl_(gl), program_(program), interface_(interface) {}

    void add_blocks(ParameterKind kind) {
        const bool is_storage = kind == ParameterKind::storage_block;
        for (const Resource& block : list(is_storage ? GL_SHADER_STORAGE_BLOCK : GL_UNIFORM_BLOCK)) {
            const std::string name = block.name();
            const auto index = find(root_of(name), [&](ParameterKind other) { return other == kind; });
            if (!index) continue;
            const Declaration& declaration = interface_.declarations[*index];
            Parameter& parameter = interface_.reflection.parameters[*index];
            if (parameter.variables.empty()) read_layout(block, parameter);
            // Drivers list a block of a standard layout even if nothing uses it.
            if (!declaration.is_referenced) continue;
            ResourceSlot& slot =
                add_resource(kind, *index, name, is_storage ? interface_.storage_units++ : interface_.uniform_units++);
            if (!declaration.dimensions.empty() || (is_storage && !declaration.is_push_constant)) continue;
            slot.value_offset = reserve(parameter.fixed_bytes);
            for (const Variable& variable : parameter.variables)
                add_member_values(*index, variable, *slot.value_offset);
        }
    }

    void add_uniforms() {
        for (const Resource& uniform : list(GL_UNIFORM)) {
            std::string name = uniform.name();
            const auto index = find(root_of(name), [](ParameterKind kind) { return kind >= ParameterKind::uniform; });
            const auto type = GLenum(uniform.get(GL_TYPE));
            // NVIDIA gives a counter the index of its buffer as a block index.
            if (!index || (uniform.get(GL_BLOCK_INDEX) != -1 && type != GL_UNSIGNED_INT_ATOMIC_COUNTER)) continue;
            const bool is_array = strip_array_mark(name);
            const std::size_t count = std::max<std::size_t>(uniform.size(GL_ARRAY_SIZE), 1);
            if (type == GL_UNSIGNED_INT_ATOMIC_COUNTER) {
                add_counters(uniform, *index, name, count);
            } else if (const auto texture = gl::texture_type(type)) {
                for (std::size_t i = 0; i < count; ++i)
                    add_texture(*index, is_array ? concat(name, '[', i, ']') : name, *texture);
            } else {
                add_value(*index, {name, shape_of_type(type), 0, count}, is_array);
            }
        }
    }

private:
    [[nodiscard]] std::vector<Resource> list(GLenum kind) const {
        GLint count = 0;
        gl_.GetProgramInterfaceiv(program_, kind, GL_ACTIVE_RESOURCES, &count);
        std::vector<Resource> resources;
        resources.reserve(std::size_t(count));
        for (GLint index = 0; index < count; ++index) resources.push_back({gl_, program_, kind, GLuint(index)});
        return resources;
    }

    template <class Kinds> std::optional<std::size_t> find(std::string_view name, Kinds is_wanted) const {
        for (std::size_t i = 0; i < interface_.declarations.size(); ++i)
            if (interface_.declarations[i].name == name && is_wanted(interface_.declarations[i].kind)) return i;
        return std::nullopt;
    }

    std::size_t reserve(std::size_t bytes) {
        const std::size_t offset = interface_.defaults.size();
        interface_.defaults.resize(offset + (bytes + 15) / 16 * 16);
        return offset;
    }

    ResourceSlot& add_resource(ParameterKind kind, std::size_t index, const std::string& name, int unit) {
        Parameter& parameter = interface_.reflection.parameters[index];
        const std::size_t element = flat_index(name, interface_.declarations[index].dimensions);
        parameter.is_active = true;
        parameter.count = std::max(parameter.count, element + 1);
        return interface_.resources.emplace_back(ResourceSlot{kind, index, element, name, unit});
    }

    [[nodiscard]] Variable read_variable(const Resource& member, const Parameter& block) const {
        Variable variable{member.name()};
        if (!block.instance.empty()) variable.name.erase(0, variable.name.find('.') + 1);
        const bool is_array = strip_array_mark(variable.name);
        variable.shape = shape_of_type(GLenum(member.get(GL_TYPE)));
        variable.offset = member.size(GL_OFFSET);
        variable.count = is_array ? member.size(GL_ARRAY_SIZE) : 1;
        variable.array_stride = is_array ? member.size(GL_ARRAY_STRIDE) : 0;
        variable.matrix_stride = member.size(GL_MATRIX_STRIDE);
        variable.is_row_major = variable.shape.columns > 1 && member.get(GL_IS_ROW_MAJOR) != 0;
        if (member.list == GL_BUFFER_VARIABLE && variable.name[root_of(variable.name).size()] == '[') {
            variable.outer_count = member.size(GL_TOP_LEVEL_ARRAY_SIZE);
            variable.outer_stride = member.size(GL_TOP_LEVEL_ARRAY_STRIDE);
        }
        if (variable.name.ends_with(source::atomic_float_member)) present_as_float(variable);
        return variable;
    }

    void read_layout(const Resource& block, Parameter& parameter) const {
        std::vector<GLint> members(block.size(GL_NUM_ACTIVE_VARIABLES));
        const GLenum property = GL_ACTIVE_VARIABLES;
        gl_.GetProgramResourceiv(program_, block.list, block.index, 1, &property, GLsizei(members.size()), nullptr,
                                 members.data());
        for (const GLint member : members) {
            const GLenum kind = block.list == GL_UNIFORM_BLOCK ? GL_UNIFORM : GL_BUFFER_VARIABLE;
            Variable variable = read_variable({gl_, program_, kind, GLuint(member)}, parameter);
            // Some drivers list every element of a storage block's outer array, where the spec has only the first.
            if (variable.outer_stride == 0 || variable.name.substr(root_of(variable.name).size(), 3) == "[0]")
                parameter.variables.push_back(std::move(variable));
        }
        std::sort(parameter.variables.begin(), parameter.variables.end(),
                  [](const Variable& a, const Variable& b) { return a.offset < b.offset; });

        const std::optional<LastArray> array = last_array(parameter);
        if (array && array->count == 0) {
            parameter.fixed_bytes = array->offset;
            parameter.array_stride = array->stride;
        } else {
            for (const Variable& variable : parameter.variables)
                parameter.fixed_bytes = std::max(parameter.fixed_bytes, end_of(variable));
        }
    }

    // One slot for each element of an outer array, as a uniform block lists them.
    void add_member_values(std::size_t index, const Variable& variable, std::size_t block_offset) {
        const std::string_view root = root_of(variable.name);
        const bool is_unused = !interface_.words.contains(root);
        for (std::size_t i = 0; i < variable.outer_count; ++i) {
            Variable element = variable;
            if (i > 0) element.name.replace(root.size(), 3, concat('[', i, ']'));
            element.offset += block_offset + i * variable.outer_stride;
            interface_.values.push_back({index, std::move(element), true, is_unused});
        }
    }

    void add_counters(const Resource& uniform, std::size_t index, const std::string& name, std::size_t count) {
        Parameter& parameter = interface_.reflection.parameters[index];
        const Resource buffer{gl_, program_, GL_ATOMIC_COUNTER_BUFFER,
                              GLuint(uniform.get(GL_ATOMIC_COUNTER_BUFFER_INDEX))};
        if (!parameter.is_active)
            add_resource(ParameterKind::atomic_counter, index, parameter.name, buffer.get(GL_BUFFER_BINDING));
        constexpr std::size_t stride = sizeof(GLuint);
        parameter.variables.push_back({name, {Scalar::uint32}, uniform.size(GL_OFFSET), count, stride});
        parameter.fixed_bytes = std::max(parameter.fixed_bytes, end_of(parameter.variables.back()));
    }

    void add_texture(std::size_t index, const std::string& name, const gl::TextureType& type) {
        ResourceSlot& slot = add_resource(type.is_image ? ParameterKind::image : ParameterKind::sampler, index, name,
                                          type.is_image ? image_units_++ : sampler_units_++);
        slot.texture = type;
        slot.format = gl::format_named(interface_.declarations[index].format);
    }

    void add_value(std::size_t index, Variable variable, bool is_array) {
        Parameter& parameter = interface_.reflection.parameters[index];
        if (variable.shape.scalar == Scalar::byte)
            fail(Errc::unsupported, interface_.name, ": the type of the uniform '", variable.name,
                 "' is not one of GLSL 4.30; put it in a block");
        parameter.is_active = true;
        parameter.variables.push_back(variable);

        const std::size_t column_bytes = glsl_size_of(variable.shape.scalar) * std::size_t(variable.shape.rows);
        variable.matrix_stride = column_bytes;
        variable.array_stride = column_bytes * std::size_t(variable.shape.columns);
        variable.offset = reserve(variable.count * variable.array_stride);
        for (std::size_t i = 0; parameter.is_optional && i < variable.count; ++i) {
            const std::string element = is_array ? concat(variable.name, '[', i, ']') : variable.name;
            gl::get_uniform(gl_, program_, gl_.GetUniformLocation(program_, element.c_str()), variable.shape.scalar,
                            &interface_.defaults[variable.offset + i * variable.array_stride]);
        }
        interface_.values.push_back({index, std::move(variable), false, parameter.is_optional});
    }

    const gl::Functions& gl_;
    GLuint program_;
    Interface& interface_;
    int image_units_ = 0;
    int sampler_units_ = 0;
};

Parameter declared_parameter(const Declaration& declaration) {
    Parameter parameter;
    parameter.kind = declaration.kind;
    parameter.name = declaration.name;
    parameter.instance = declaration.instance;
    parameter.type = declaration.type;
    parameter.format = declaration.format;
    parameter.is_optional = declaration.has_initializer;
    parameter.is_written = declaration.may_write;
    for (const std::optional<std::size_t>& dimension : declaration.dimensions)
        parameter.count *= std::max<std::size_t>(dimension.value_or(1), 1);
    return parameter;
}

} // namespace

std::size_t end_of(const Variable& variable) {
    const auto [scalar, rows, columns] = variable.shape;
    const auto vectors = std::size_t(variable.is_row_major ? rows : columns);
    const auto vector_length = std::size_t(variable.is_row_major ? columns : rows);
    return variable.offset + (variable.outer_count - 1) * variable.outer_stride +
           (variable.count - 1) * variable.array_stride + (vectors - 1) * variable.matrix_stride +
           vector_length * glsl_size_of(scalar);
}

std::optional<LastArray> last_array(const Parameter& block) {
    if (block.variables.empty()) return std::nullopt;
    const std::string_view name = root_of(block.variables.back().name);
    const Variable& first = *std::find_if(block.variables.begin(), block.variables.end(),
                                          [&](const Variable& v) { return root_of(v.name) == name; });
    if (first.outer_stride != 0) return LastArray{name, first.offset, first.outer_stride, first.outer_count};
    if (first.name == name)
        return first.array_stride != 0 ? std::optional(LastArray{name, first.offset, first.array_stride, first.count})
                                       : std::nullopt;

    // A uniform block lists each element of an array of structs.
    const std::string second = concat(name, "[1]");
    const auto next = std::find_if(block.variables.begin(), block.variables.end(),
                                   [&](const Variable& v) { return is_within(v.name, second); });
    if (next == block.variables.end()) return std::nullopt;
    const std::size_t stride = next->offset - first.offset;
    return LastArray{name, first.offset, stride, (block.variables.back().offset - first.offset) / stride + 1};
}

Interface reflect(const gl::Functions& gl, GLuint program, const source::Shader& shader, std::string name) {
    Interface interface;
    interface.name = std::move(name);
    interface.declarations = in_positional_order(shader.declarations);
    interface.structs = shader.structs;
    interface.words = shader.traits.words;

    Reflection& reflection = interface.reflection;
    glm::ivec3 local_size;
    gl.GetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, &local_size.x);
    reflection.local_size = local_size;
    reflection.is_guarded = shader.traits.unguardable.empty();
    reflection.constants = shader.constants;
    for (const Declaration& declaration : interface.declarations)
        reflection.parameters.push_back(declared_parameter(declaration));

    Reflector reflector(gl, program, interface);
    reflector.add_blocks(ParameterKind::storage_block);
    reflector.add_blocks(ParameterKind::uniform_block);
    reflector.add_uniforms();
    for (Parameter& parameter : reflection.parameters)
        parameter.is_optional = parameter.is_optional || !parameter.is_active;
    return interface;
}

} // namespace glisk::detail
