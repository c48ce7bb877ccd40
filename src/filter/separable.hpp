#pragma once

#include "filter/pass.hpp"

namespace glisk::filter {

inline constexpr int max_fused_radius = 16;

/// Convolves rows and columns in one pass. `weights` go by distance from the centre, up to max_fused_radius.
/// They are uniforms: only their number selects the program.
void convolve_separable(const SampledImage& source, const ImageView& target, const PixelCoding& coding,
                        std::span<const float> weights);

} // namespace glisk::filter
