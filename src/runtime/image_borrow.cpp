// Learns from GL what a host's texture is.

#include "runtime/image_storage.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace glisk::detail {
namespace {

// TextureQueries on the texture that is bound for editing.
struct TextureQueries {
    const gl::Functions& gl;
    ImageKind kind;

    [[nodiscard]] GLenum target() const { return gl::kind_info(kind).target; }

    [[nodiscard]] GLint parameter(GLenum name) const {
        GLint value = 0;
        gl.GetTexParameteriv(target(), name, &value);
        return value;
    }

    [[nodiscard]] GLint of_level(GLenum name, int level = 0) const {
        GLint value = 0;
        gl.GetTexLevelParameteriv(kind == ImageKind::cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target(), level, name,
                                  &value);
        return value;
    }

    [[nodiscard]] Extent gl_size(int level) const {
        return {of_level(GL_TEXTURE_WIDTH, level), of_level(GL_TEXTURE_HEIGHT, level),
                kind == ImageKind::cube ? 6 : of_level(GL_TEXTURE_DEPTH, level)};
    }
};

// A texture made with a plain GL_RGBA has whatever sized format the driver chose.
Format find_format(const TextureQueries& queries, GLenum internal) {
    const auto if_8_bit = [&](Format format) {
        return queries.of_level(GL_TEXTURE_RED_SIZE) == 8 ? format : Format::other;
    };
    switch (internal) {
    case GL_RED: return if_8_bit(Format::r8);
    case GL_RG: return if_8_bit(Format::rg8);
    case GL_RGB: return if_8_bit(Format::rgb8);
    case GL_RGBA: return if_8_bit(Format::rgba8);
    case GL_SRGB: return Format::srgb8;
    case GL_SRGB_ALPHA: return Format::srgb8_alpha8;
    case GL_DEPTH_COMPONENT:
    case GL_DEPTH_COMPONENT32: return Format::depth24;
    case GL_DEPTH_STENCIL: return Format::depth24_stencil8;
    default: return gl::format_of(internal);
    }
}

// The levels from 0 on that make an unbroken chain.
int count_levels(const TextureQueries& queries, const TextureShape& shape) {
    if (shape.kind >= ImageKind::rectangle) return 1;
    int levels = 1;
    while (shape.level_size(levels - 1).count() > 1 && queries.gl_size(levels) == shape.gl_size(levels) &&
           GLenum(queries.of_level(GL_TEXTURE_INTERNAL_FORMAT, levels)) == shape.internal_format)
        ++levels;
    return levels;
}

void read_parameters(ContextCore& core, const TextureQueries& queries, TextureObject& texture) {
    const bool is_integer = format_info(texture.format).is_integer();
    HostParameters& host = texture.host;
    host.sampler = texture_sampler_state(core.gl, queries.target(), is_integer);
    core.gl.GetTexParameteriv(queries.target(), GL_TEXTURE_SWIZZLE_RGBA, host.swizzle.data());
    host.base_level = queries.parameter(GL_TEXTURE_BASE_LEVEL);
    host.max_level = queries.parameter(GL_TEXTURE_MAX_LEVEL);

    // An incomplete texture reads as zeros and drops stores, and so does a level outside base and max (GL 4.3, 8.25).
    const auto override = [&](GLenum name, GLint hosts, GLint ours) {
        core.state.override_parameter(queries.kind, texture.name, name, hosts, ours);
    };
    const int last = texture.shape.levels - 1;
    override(GL_TEXTURE_BASE_LEVEL, host.base_level, 0);
    if (queries.kind != ImageKind::rectangle && (host.max_level < last || !texture.is_immutable))
        override(GL_TEXTURE_MAX_LEVEL, host.max_level, last);
    if (is_integer && host.sampler.min_filter != GL_NEAREST_MIPMAP_NEAREST)
        override(GL_TEXTURE_MIN_FILTER, std::exchange(host.sampler.min_filter, GL_NEAREST), GL_NEAREST);
    if (is_integer) override(GL_TEXTURE_MAG_FILTER, std::exchange(host.sampler.mag_filter, GL_NEAREST), GL_NEAREST);
}

} // namespace

void refresh_borrowed(ContextCore& core, TextureObject& texture, std::string_view what) {
    const TextureQueries queries{core.gl, texture.shape.kind};
    const gl::KindInfo& kind = gl::kind_info(queries.kind);
    const bool is_reused = texture.checked_visit != 0 && core.owns(gl::ObjectKind::texture, texture.name);
    if (is_reused || core.gl.IsTexture(texture.name) == GL_FALSE)
        fail(Errc::host_changed, what, " is borrowed, but the host has deleted it");
    core.state.edit_texture(queries.kind, texture.name);
    if (GLuint(core.gl.integer(kind.binding)) != texture.name) {
        core.state.forget();
        fail(Errc::format_mismatch, "texture ", texture.name, " is not ", queries.kind,
             "; give its kind, as in borrow(gpu, name, {.kind = ImageKind::d3})");
    }

    TextureShape shape{queries.kind, GLenum(queries.of_level(GL_TEXTURE_INTERNAL_FORMAT)), queries.gl_size(0)};
    if (shape.size.empty())
        fail(Errc::invalid_value, "texture ", texture.name, " has no level 0; give it storage before borrowing it");
    if (kind.is_layered)
        shape.layers = std::exchange(shape.kind == ImageKind::d1_array ? shape.size.y : shape.size.z, 1);
    shape.levels = count_levels(queries, shape);
    texture.shape = shape;
    texture.format = find_format(queries, shape.internal_format);
    // The host may have given the name to another texture.
    texture.parts.clear();

    if (shape.kind == ImageKind::buffer) {
        texture.buffer =
            borrow_buffer(core.facade(), GLuint(queries.of_level(GL_TEXTURE_BUFFER_DATA_STORE_BINDING)), 1, "");
    } else {
        texture.is_immutable = queries.parameter(GL_TEXTURE_IMMUTABLE_FORMAT) != GL_FALSE;
        texture.is_hosts_view = texture.is_immutable && (queries.parameter(GL_TEXTURE_VIEW_MIN_LAYER) != 0 ||
                                                         queries.parameter(GL_TEXTURE_IMMUTABLE_LEVELS) > shape.levels);
        if (!gl::is_multisample(shape.kind)) read_parameters(core, queries, texture);
    }
    texture.checked_visit = core.visit();
}

} // namespace glisk::detail
