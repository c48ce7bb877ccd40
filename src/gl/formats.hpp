#pragma once

#include "gl/functions.hpp"

#include <glisk/image.hpp>

namespace glisk::gl {

struct PixelFormat {
    GLenum internal;
    GLenum layout; ///< The `format` of a transfer.
    GLenum type;
};

const PixelFormat& pixel_format(Format format);
/// `other` for one that has no name here.
Format format_of(GLenum internal);
/// The image format with this GLSL qualifier, or `other`.
Format format_named(std::string_view name);

inline constexpr std::size_t kind_count = std::size_t(ImageKind::d2_multisample_array) + 1;

struct KindInfo {
    std::string_view name;
    GLenum target;
    GLenum binding; ///< The query for what is bound to the target.
    int axes;       ///< Layers are not counted.
    bool is_layered;
    ImageKind layer_kind; ///< What one of its layers is.
};

const KindInfo& kind_info(ImageKind kind);

inline bool is_multisample(ImageKind kind) { return kind >= ImageKind::d2_multisample; }

} // namespace glisk::gl
