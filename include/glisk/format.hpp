#pragma once

#include <cstddef>
#include <iosfwd>
#include <span>
#include <string_view>

namespace glisk {

// clang-format off
enum class Format {
    // OpenGL 4.3's image formats, under their GLSL names.
    r8, rg8, rgba8, r16, rg16, rgba16, rgb10_a2,
    r8_snorm, rg8_snorm, rgba8_snorm, r16_snorm, rg16_snorm, rgba16_snorm,
    r16f, rg16f, rgba16f, r32f, rg32f, rgba32f, r11f_g11f_b10f,
    r8i, rg8i, rgba8i, r16i, rg16i, rgba16i, r32i, rg32i, rgba32i,
    r8ui, rg8ui, rgba8ui, r16ui, rg16ui, rgba16ui, r32ui, rg32ui, rgba32ui, rgb10_a2ui,
    // These can be sampled and transferred, but not bound as images.
    rgb8, srgb8, srgb8_alpha8, rgb16f, rgb32f, depth16, depth24, depth32f, depth24_stencil8, depth32f_stencil8,
    // Any other format of a borrowed texture, such as a compressed one. It can only be sampled.
    other,
};
// clang-format on

enum class ChannelType { unorm, snorm, floating, sint, uint };

struct FormatInfo {
    Format format = Format::other;
    std::string_view name; ///< The enumerator's name, which is the GLSL qualifier of an image format.
    int channels = 0;
    int channel_bits = 0;        ///< 0 where the channels are packed into one word.
    std::size_t pixel_bytes = 0; ///< In a transfer without conversion.
    ChannelType type = ChannelType::unorm;
    bool is_storage = false; ///< Whether a shader can bind it as an image.
    bool is_srgb = false;
    bool is_depth = false;

    [[nodiscard]] bool is_integer() const { return type == ChannelType::sint || type == ChannelType::uint; }
};

const FormatInfo& format_info(Format format);
/// Every format but `other`.
std::span<const FormatInfo> formats();

std::ostream& operator<<(std::ostream& out, Format format);

} // namespace glisk
