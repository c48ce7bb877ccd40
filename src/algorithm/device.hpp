// What every algorithm needs to know of the device.
#pragma once

#include <glisk/algorithm/common.hpp>
#include <glisk/program_options.hpp>

namespace glisk::detail {

/// The width of <glisk/subgroup.glsl>'s subgroups in a program that has subgroup_define().
[[nodiscard]] int lane_count(const Context& gpu);
[[nodiscard]] Define subgroup_define(const Context& gpu);

/// The most elements of `element_bytes` that one Bindable may hold: a multiple of `granule`, and at least that.
/// Longer ranges are cut into pieces of this length. Their indices fit an int.
[[nodiscard]] std::size_t piece_length(const Context& gpu, std::size_t element_bytes, std::size_t granule = 1);

/// Makes piece_length() treat storage blocks as this small, so that tests reach the seams cheaply. 0 undoes it.
void limit_block_bytes(const Context& gpu, std::size_t bytes);

constexpr std::size_t divide_up(std::size_t count, std::size_t step) { return (count + step - 1) / step; }

} // namespace glisk::detail
