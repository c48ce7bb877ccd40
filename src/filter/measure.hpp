#pragma once

#include "filter/pass.hpp"

namespace glisk::filter {

/// The block of glsl/filter/levels.glsl, for the greys of the visible pixels. `opacity` is their channel of it, or 0.
Buffer<float> find_levels(const ImageView& source, int opacity);

} // namespace glisk::filter
