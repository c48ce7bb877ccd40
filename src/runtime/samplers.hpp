#pragma once

#include "gl/objects.hpp"

#include <glisk/context.hpp>
#include <glisk/sampler.hpp>

#include <array>

namespace glisk::detail {

class ContextCore;

/// Every parameter of a GL sampler.
struct SamplerState {
    GLint min_filter = GL_NEAREST;
    GLint mag_filter = GL_NEAREST;
    GLint wrap_s = GL_CLAMP_TO_EDGE;
    GLint wrap_t = GL_CLAMP_TO_EDGE;
    GLint wrap_r = GL_CLAMP_TO_EDGE;
    GLint compare_mode = GL_NONE;
    GLint compare_function = GL_LEQUAL;
    GLint srgb_decode = GL_DECODE_EXT;
    GLfloat min_lod = -1000;
    GLfloat max_lod = 1000;
    GLfloat lod_bias = 0;
    GLfloat anisotropy = 1;
    std::array<GLint, 4> border{}; ///< The bits of floats, unless the format is an integer one.
    bool has_integer_border = false;

    friend bool operator==(const SamplerState&, const SamplerState&) = default;
};

SamplerState sampler_state(const Sampler& sampler, bool is_integer);
/// The parameters of the texture that is bound to `target`.
SamplerState texture_sampler_state(const gl::Functions& gl, GLenum target, bool is_integer);

/// A context's GL samplers, one for each state in recent use.
class SamplerCache {
public:
    explicit SamplerCache(const Context& gpu);

    GLuint get(const SamplerState& state);

private:
    ContextCore& core_;
    std::vector<std::pair<SamplerState, gl::Handle>> samplers_;
};

} // namespace glisk::detail
