#include "runtime/samplers.hpp"

#include "runtime/context_core.hpp"

#include <bit>

namespace glisk::detail {
namespace {

constexpr std::size_t cache_capacity = 128;

// Calls `visit(name, field)` for each scalar parameter that the driver has.
template <class State, class Visit> void for_each_parameter(const gl::Functions& gl, State& state, Visit visit) {
    visit(GL_TEXTURE_MIN_FILTER, state.min_filter);
    visit(GL_TEXTURE_MAG_FILTER, state.mag_filter);
    visit(GL_TEXTURE_WRAP_S, state.wrap_s);
    visit(GL_TEXTURE_WRAP_T, state.wrap_t);
    visit(GL_TEXTURE_WRAP_R, state.wrap_r);
    visit(GL_TEXTURE_COMPARE_MODE, state.compare_mode);
    visit(GL_TEXTURE_COMPARE_FUNC, state.compare_function);
    visit(GL_TEXTURE_MIN_LOD, state.min_lod);
    visit(GL_TEXTURE_MAX_LOD, state.max_lod);
    visit(GL_TEXTURE_LOD_BIAS, state.lod_bias);
    if (gl.EXT_texture_sRGB_decode != 0) visit(GL_TEXTURE_SRGB_DECODE_EXT, state.srgb_decode);
    if (gl.EXT_texture_filter_anisotropic != 0) visit(GL_TEXTURE_MAX_ANISOTROPY_EXT, state.anisotropy);
}

} // namespace

SamplerState sampler_state(const Sampler& sampler, bool is_integer) {
    constexpr GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER};
    constexpr GLint comparisons[] = {GL_LEQUAL, GL_LESS,     GL_GEQUAL, GL_GREATER,
                                     GL_EQUAL,  GL_NOTEQUAL, GL_ALWAYS, GL_NEVER};
    const bool is_linear = sampler.filter == Filter::linear || (sampler.filter == Filter::automatic && !is_integer);
    const bool blends_levels =
        sampler.mip_filter == Filter::automatic ? is_linear : sampler.mip_filter == Filter::linear;

    SamplerState state;
    state.mag_filter = is_linear ? GL_LINEAR : GL_NEAREST;
    state.min_filter = is_linear ? (blends_levels ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST)
                                 : (blends_levels ? GL_NEAREST_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST);
    state.wrap_s = state.wrap_t = state.wrap_r = wraps[std::size_t(sampler.wrap)];
    state.compare_function = comparisons[std::size_t(sampler.compare)];
    state.anisotropy = sampler.anisotropy;
    state.has_integer_border = is_integer;
    for (int i = 0; i < 4; ++i)
        state.border[i] = is_integer ? GLint(std::int64_t(sampler.border[i])) : std::bit_cast<GLint>(sampler.border[i]);
    return state;
}

SamplerState texture_sampler_state(const gl::Functions& gl, GLenum target, bool is_integer) {
    SamplerState state;
    for_each_parameter(gl, state, [&]<class Field>(GLenum name, Field& field) {
        GLfloat value = 0;
        gl.GetTexParameterfv(target, name, &value);
        field = Field(value);
    });
    state.has_integer_border = is_integer;
    if (is_integer) {
        gl.GetTexParameterIiv(target, GL_TEXTURE_BORDER_COLOR, state.border.data());
    } else {
        std::array<GLfloat, 4> border{};
        gl.GetTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, border.data());
        state.border = std::bit_cast<std::array<GLint, 4>>(border);
    }
    return state;
}

SamplerCache::SamplerCache(const Context& gpu) : core_(Access::core(gpu)) {}

GLuint SamplerCache::get(const SamplerState& state) {
    for (const auto& [known, sampler] : samplers_)
        if (known == state) return sampler.name();
    if (samplers_.size() == cache_capacity) samplers_.erase(samplers_.begin());

    const gl::Functions& gl = core_.gl;
    const GLuint name = samplers_.emplace_back(state, core_.make(gl::ObjectKind::sampler)).second.name();
    for_each_parameter(gl, state,
                       [&](GLenum parameter, auto value) { gl.SamplerParameterf(name, parameter, GLfloat(value)); });
    if (state.has_integer_border) {
        gl.SamplerParameterIiv(name, GL_TEXTURE_BORDER_COLOR, state.border.data());
    } else {
        gl.SamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR,
                              std::bit_cast<std::array<GLfloat, 4>>(state.border).data());
    }
    return name;
}

} // namespace glisk::detail
