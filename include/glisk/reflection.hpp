#pragma once

#include <glisk/extent.hpp>
#include <glisk/type_info.hpp>

#include <iosfwd>
#include <string>
#include <vector>

namespace glisk {

enum class ParameterKind { storage_block, uniform_block, uniform, image, sampler, atomic_counter };

std::ostream& operator<<(std::ostream& out, ParameterKind kind);

/// A scalar, vector or matrix in a block or a uniform, or an array of them. Structs appear as their members.
struct Variable {
    std::string name; ///< Such as "particles[0].mass".
    Shape shape{};
    std::size_t offset = 0;
    std::size_t count = 1; ///< 0 for an array without a size.
    std::size_t array_stride = 0;
    std::size_t matrix_stride = 0;
    bool is_row_major = false;
    std::size_t outer_count = 1; ///< Of the storage block's member that holds it; 0 for an array without a size.
    std::size_t outer_stride = 0;
};

/// Something that a shader declares for the host to supply.
struct Parameter {
    ParameterKind kind = ParameterKind::uniform;
    std::string name;
    std::string instance;  ///< Of a block.
    std::string type;      ///< As declared; empty for a block.
    std::string format;    ///< An image's format qualifier.
    std::size_t count = 1; ///< Of an array of blocks, images, samplers or counters.
    bool is_active = false;
    bool is_optional = false;
    bool is_written = false;
    std::vector<Variable> variables;
    std::size_t fixed_bytes = 0;  ///< Of a block: where its last member ends, or its array without a size begins.
    std::size_t array_stride = 0; ///< Of a block's array without a size; 0 if there is none.

    /// The size of a buffer for this block with `elements` in its last array.
    [[nodiscard]] std::size_t bytes_for(std::size_t elements) const;
};

struct ConstantInfo {
    std::string name; ///< Empty for a `local_size_x_id` that no constant shares.
    int id = 0;
    std::string type;
    std::string value;
};

struct Reflection {
    Extent local_size;
    bool is_guarded = false;           ///< Whether dispatch(n) can run exactly n threads.
    std::vector<Parameter> parameters; ///< In the order of arguments by position.
    std::vector<ConstantInfo> constants;
};

/// A table of the parameters, with the offsets in each block.
std::ostream& operator<<(std::ostream& out, const Reflection& reflection);

} // namespace glisk
