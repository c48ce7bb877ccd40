#pragma once

#include <glm/vec4.hpp>

namespace glisk {

/// `automatic` is linear, or nearest for integer formats. Both apply within and between levels.
enum class Filter { automatic, nearest, linear };
enum class Wrap { clamp, repeat, mirror, border };
/// The test of a shadow sampler: `reference OP texel`.
enum class Compare { less_equal, less, greater_equal, greater, equal, not_equal, always, never };

/// How an image is sampled. A plain value: the context keeps one GL sampler for each that is in use.
struct Sampler {
    Filter filter = Filter::automatic;
    Wrap wrap = Wrap::clamp;
    Filter mip_filter = Filter::automatic; ///< `automatic` follows `filter`.
    glm::vec4 border{0.f};
    Compare compare = Compare::less_equal; ///< Applies only where the shader declares a shadow sampler.
    float anisotropy = 1.f;                ///< Ignored where the driver has none.

    friend bool operator==(const Sampler&, const Sampler&) = default;
};

} // namespace glisk
