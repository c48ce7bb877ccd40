#include "gl/formats.hpp"

#include <algorithm>
#include <array>
#include <ostream>

namespace glisk {
namespace {

struct Row {
    FormatInfo info;
    gl::PixelFormat gl;
};

constexpr GLenum scalar_type(ChannelType type, int bits) {
    if (type == ChannelType::floating) return bits == 16 ? GL_HALF_FLOAT : GL_FLOAT;
    const bool is_signed = type == ChannelType::snorm || type == ChannelType::sint;
    if (bits == 8) return is_signed ? GL_BYTE : GL_UNSIGNED_BYTE;
    if (bits == 16) return is_signed ? GL_SHORT : GL_UNSIGNED_SHORT;
    return is_signed ? GL_INT : GL_UNSIGNED_INT;
}

constexpr Row colour(Format format, std::string_view name, GLenum internal, int channels, int bits, ChannelType type,
                     GLenum packed_type = 0) {
    constexpr std::array<GLenum, 4> layouts{GL_RED, GL_RG, GL_RGB, GL_RGBA};
    constexpr std::array<GLenum, 4> integer_layouts{GL_RED_INTEGER, GL_RG_INTEGER, GL_RGB_INTEGER, GL_RGBA_INTEGER};
    const bool is_integer = type == ChannelType::sint || type == ChannelType::uint;
    const bool is_srgb = format == Format::srgb8 || format == Format::srgb8_alpha8;
    return {{format, name, channels, bits, bits == 0 ? 4 : std::size_t(channels * bits / 8), type,
             format < Format::rgb8, is_srgb},
            {internal, (is_integer ? integer_layouts : layouts)[channels - 1],
             bits == 0 ? packed_type : scalar_type(type, bits)}};
}

constexpr Row depth(Format format, std::string_view name, int bits, std::size_t bytes, ChannelType type,
                    gl::PixelFormat gl) {
    return {{format, name, 1, bits, bytes, type, false, false, true}, gl};
}

using enum ChannelType;

#define GLISK_NAMED(format) Format::format, #format
constexpr std::array rows{
    colour(GLISK_NAMED(r8), GL_R8, 1, 8, unorm),
    colour(GLISK_NAMED(rg8), GL_RG8, 2, 8, unorm),
    colour(GLISK_NAMED(rgba8), GL_RGBA8, 4, 8, unorm),
    colour(GLISK_NAMED(r16), GL_R16, 1, 16, unorm),
    colour(GLISK_NAMED(rg16), GL_RG16, 2, 16, unorm),
    colour(GLISK_NAMED(rgba16), GL_RGBA16, 4, 16, unorm),
    colour(GLISK_NAMED(rgb10_a2), GL_RGB10_A2, 4, 0, unorm, GL_UNSIGNED_INT_2_10_10_10_REV),
    colour(GLISK_NAMED(r8_snorm), GL_R8_SNORM, 1, 8, snorm),
    colour(GLISK_NAMED(rg8_snorm), GL_RG8_SNORM, 2, 8, snorm),
    colour(GLISK_NAMED(rgba8_snorm), GL_RGBA8_SNORM, 4, 8, snorm),
    colour(GLISK_NAMED(r16_snorm), GL_R16_SNORM, 1, 16, snorm),
    colour(GLISK_NAMED(rg16_snorm), GL_RG16_SNORM, 2, 16, snorm),
    colour(GLISK_NAMED(rgba16_snorm), GL_RGBA16_SNORM, 4, 16, snorm),
    colour(GLISK_NAMED(r16f), GL_R16F, 1, 16, floating),
    colour(GLISK_NAMED(rg16f), GL_RG16F, 2, 16, floating),
    colour(GLISK_NAMED(rgba16f), GL_RGBA16F, 4, 16, floating),
    colour(GLISK_NAMED(r32f), GL_R32F, 1, 32, floating),
    colour(GLISK_NAMED(rg32f), GL_RG32F, 2, 32, floating),
    colour(GLISK_NAMED(rgba32f), GL_RGBA32F, 4, 32, floating),
    colour(GLISK_NAMED(r11f_g11f_b10f), GL_R11F_G11F_B10F, 3, 0, floating, GL_UNSIGNED_INT_10F_11F_11F_REV),
    colour(GLISK_NAMED(r8i), GL_R8I, 1, 8, sint),
    colour(GLISK_NAMED(rg8i), GL_RG8I, 2, 8, sint),
    colour(GLISK_NAMED(rgba8i), GL_RGBA8I, 4, 8, sint),
    colour(GLISK_NAMED(r16i), GL_R16I, 1, 16, sint),
    colour(GLISK_NAMED(rg16i), GL_RG16I, 2, 16, sint),
    colour(GLISK_NAMED(rgba16i), GL_RGBA16I, 4, 16, sint),
    colour(GLISK_NAMED(r32i), GL_R32I, 1, 32, sint),
    colour(GLISK_NAMED(rg32i), GL_RG32I, 2, 32, sint),
    colour(GLISK_NAMED(rgba32i), GL_RGBA32I, 4, 32, sint),
    colour(GLISK_NAMED(r8ui), GL_R8UI, 1, 8, ChannelType::uint),
    colour(GLISK_NAMED(rg8ui), GL_RG8UI, 2, 8, ChannelType::uint),
    colour(GLISK_NAMED(rgba8ui), GL_RGBA8UI, 4, 8, ChannelType::uint),
    colour(GLISK_NAMED(r16ui), GL_R16UI, 1, 16, ChannelType::uint),
    colour(GLISK_NAMED(rg16ui), GL_RG16UI, 2, 16, ChannelType::uint),
    colour(GLISK_NAMED(rgba16ui), GL_RGBA16UI, 4, 16, ChannelType::uint),
    colour(GLISK_NAMED(r32ui), GL_R32UI, 1, 32, ChannelType::uint),
    colour(GLISK_NAMED(rg32ui), GL_RG32UI, 2, 32, ChannelType::uint),
    colour(GLISK_NAMED(rgba32ui), GL_RGBA32UI, 4, 32, ChannelType::uint),
    colour(GLISK_NAMED(rgb10_a2ui), GL_RGB10_A2UI, 4, 0, ChannelType::uint, GL_UNSIGNED_INT_2_10_10_10_REV),
    colour(GLISK_NAMED(rgb8), GL_RGB8, 3, 8, unorm),
    colour(GLISK_NAMED(srgb8), GL_SRGB8, 3, 8, unorm),
    colour(GLISK_NAMED(srgb8_alpha8), GL_SRGB8_ALPHA8, 4, 8, unorm),
    colour(GLISK_NAMED(rgb16f), GL_RGB16F, 3, 16, floating),
    colour(GLISK_NAMED(rgb32f), GL_RGB32F, 3, 32, floating),
    depth(GLISK_NAMED(depth16), 16, 2, unorm, {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT}),
    depth(GLISK_NAMED(depth24), 32, 4, unorm, {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT}),
    depth(GLISK_NAMED(depth32f), 32, 4, floating, {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT}),
    depth(GLISK_NAMED(depth24_stencil8), 0, 4, unorm, {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8}),
    depth(GLISK_NAMED(depth32f_stencil8), 0, 8, floating,
          {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV}),
    Row{{GLISK_NAMED(other), 4}, {}},
};
#undef GLISK_NAMED

constexpr auto infos = [] {
    std::array<FormatInfo, rows.size()> list;
    std::transform(rows.begin(), rows.end(), list.begin(), [](const Row& row) { return row.info; });
    return list;
}();

static_assert(infos.size() == std::size_t(Format::other) + 1 &&
              std::is_sorted(infos.begin(), infos.end(), [](auto& a, auto& b) { return a.format < b.format; }));

using enum ImageKind;

constexpr std::array<gl::KindInfo, gl::kind_count> kinds{{
    {"1D", GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D, 1, false, d1},
    {"2D", GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, 2, false, d2},
    {"3D", GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D, 3, false, d3},
    {"1D array", GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY, 1, true, d1},
    {"2D array", GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, 2, true, d2},
    {"cube", GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, 2, true, d2},
    {"cube array", GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY, 2, true, d2},
    {"rectangle", GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE, 2, false, rectangle},
    {"buffer", GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER, 1, false, buffer},
    {"2D multisample", GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE, 2, false, d2_multisample},
    {"2D multisample array", GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY, 2, true,
     d2_multisample},
}};

template <class Predicate> Format find_format(Predicate matches) {
    return std::find_if(rows.begin(), rows.end() - 1, matches)->info.format;
}

} // namespace

const FormatInfo& format_info(Format format) { return infos.at(std::size_t(format)); }
std::span<const FormatInfo> formats() { return std::span(infos).first(infos.size() - 1); }
std::ostream& operator<<(std::ostream& out, Format format) { return out << format_info(format).name; }
std::ostream& operator<<(std::ostream& out, ImageKind kind) { return out << gl::kind_info(kind).name; }

const gl::PixelFormat& gl::pixel_format(Format format) { return rows.at(std::size_t(format)).gl; }
const gl::KindInfo& gl::kind_info(ImageKind kind) { return kinds.at(std::size_t(kind)); }

Format gl::format_of(GLenum internal) {
    return find_format([&](const Row& row) { return row.gl.internal == internal; });
}

Format gl::format_named(std::string_view name) {
    return find_format([&](const Row& row) { return row.info.name == name; });
}

} // namespace glisk
