#pragma once

#include <glisk/filter/common.hpp>

#include <glm/mat4x4.hpp>

#include <optional>

// Each pixel of the target comes from the same pixel of the source. <glisk/colour.glsl> has the curves.

namespace glisk {

/// Writes what a shader reads from the source, rounded to the target's format.
void convert(const ImageView& source, const ImageView& target);

/// These apply the curve once, whether or not a format is sRGB. Opacity stays as it is.
struct TransferOptions {
    Alpha alpha = Alpha::straight;
};

void srgb_to_linear(const ImageView& source, const ImageView& target, const TransferOptions& options = {});
void linear_to_srgb(const ImageView& source, const ImageView& target, const TransferOptions& options = {});

struct GreyOptions {
    glm::vec3 weights{0.299f, 0.587f, 0.114f}; ///< Rec. 601. For linear light, Rec. 709 has 0.2126, 0.7152, 0.0722.
};

/// In the source and in the target, one channel is grey, two are grey and opacity, and four are RGBA.
void grey(const ImageView& source, const ImageView& target, const GreyOptions& options = {});

struct ColorMatrixOptions {
    glm::mat4 matrix{1.f}; ///< As in glm, `matrix[i]` is a column: what the source's channel `i` adds to the result.
    glm::vec4 offset{0.f};
};

/// `matrix * color + offset`, for all four channels.
void color_matrix(const ImageView& source, const ImageView& target, const ColorMatrixOptions& options);

enum class ToneCurve { aces, reinhard, clip };

struct ToneMapOptions {
    ToneCurve curve = ToneCurve::aces;
    float exposure = 0.f; ///< In stops: each doubles the light, before the curve.
    Alpha alpha = Alpha::straight;
};

/// Brings linear light between 0 and 1. A floating-point target gets it linear, and any other encoded as sRGB.
void tone_map(const ImageView& source, const ImageView& target, const ToneMapOptions& options = {});

// The two below judge an sRGB format by its stored values, and leave opacity as it is.

/// For ThresholdOptions::level: the one that best splits the histogram of the greys in two.
inline constexpr std::nullopt_t otsu = std::nullopt;

struct ThresholdOptions {
    std::optional<float> level = 0.5f;
    bool invert = false;
    Alpha alpha = Alpha::straight;
};

/// A channel above the level becomes 1, and any other 0.
void threshold(const ImageView& source, const ImageView& target, const ThresholdOptions& options = {});

struct EqualizeOptions {
    Alpha alpha = Alpha::straight;
};

/// Spreads the greys of the visible pixels evenly from 0 to 1. A colour keeps its difference from its grey.
void equalize(const ImageView& source, const ImageView& target, const EqualizeOptions& options = {});

} // namespace glisk
