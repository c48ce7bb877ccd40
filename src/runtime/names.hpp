#pragma once

#include "runtime/interface.hpp"

namespace glisk::detail {

/// What an argument's name refers to.
struct Target {
    std::size_t parameter = 0;
    /// A member of a block, or a uniform or a part of one, as its variables are named. Empty for a whole block.
    std::string path;
    /// "[2]", for one of an array of blocks.
    std::string block_index;
};

/// Throws for a name that the shader does not declare, or declares more than once.
Target find_target(const Interface& interface, std::string_view name);
Target whole_parameter(const Interface& interface, std::size_t parameter);

/// The name that errors use: a block's one member or its instance if it has those, since users pass these.
std::string argument_name(const Interface& interface, std::size_t parameter);

/// The declared length of the array at `path` in a parameter, if the scan knows it; 1 for what is no array.
std::optional<std::size_t> declared_length(const Interface& interface, std::size_t parameter, std::string_view path);

} // namespace glisk::detail
