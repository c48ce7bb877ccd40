#pragma once

#include "gl/types.hpp"
#include "source/shader.hpp"

namespace glisk::detail {

/// One binding point or unit: a block, an image, a sampler, an array of counters, or one element of an array of those.
struct ResourceSlot {
    ParameterKind kind = ParameterKind::storage_block;
    std::size_t parameter = 0;
    std::size_t element = 0; ///< In the parameter's array, flattened.
    std::string name;        ///< As GL knows it.
    int unit = 0;
    gl::TextureType texture{};
    Format format = Format::other;             ///< An image's qualifier, if it has one.
    std::optional<std::size_t> value_offset{}; ///< For a block that can be given by value: where its bytes are kept.
};

/// A variable that can be given by value.
struct ValueSlot {
    std::size_t parameter = 0;
    Variable variable; ///< Its offset counts from the start of all values.
    bool is_in_block = false;
    bool has_default = false;

    /// Of a plain uniform, whose values are kept tightly packed.
    [[nodiscard]] std::size_t bytes() const { return variable.count * variable.array_stride; }
};

/// What a linked program needs from the host: the driver's reflection, joined with the scan of the source.
struct Interface {
    std::string name;
    Reflection reflection;
    std::vector<source::Declaration> declarations; ///< One for each parameter.
    std::vector<source::Struct> structs;
    std::set<std::string, std::less<>> words; ///< Each identifier in the code that runs.
    std::vector<ResourceSlot> resources;
    std::vector<ValueSlot> values;
    std::vector<std::byte> defaults; ///< All values, with the initialisers in place.
    int storage_units = 0;
    int uniform_units = 0;
};

Interface reflect(const gl::Functions& gl, GLuint program, const source::Shader& shader, std::string name);

/// The part of "lights[2].colour" before its first '.' or '['.
inline std::string_view root_of(std::string_view path) { return path.substr(0, path.find_first_of(".[")); }

/// Whether `path` is `prefix`, or names a part of it.
inline bool is_within(std::string_view path, std::string_view prefix) {
    return path.starts_with(prefix) &&
           (path.size() == prefix.size() || path[prefix.size()] == '.' || path[prefix.size()] == '[');
}

/// The byte after the last scalar of a variable that has a size.
std::size_t end_of(const Variable& variable);

/// The array that ends a block.
struct LastArray {
    std::string_view name;
    std::size_t offset = 0;
    std::size_t stride = 0;
    std::size_t count = 0; ///< 0 if it has no size.
};

std::optional<LastArray> last_array(const Parameter& block);

} // namespace glisk::detail
