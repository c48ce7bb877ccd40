#pragma once

#include "gl/functions.hpp"

#include <glisk/image.hpp>

#include <optional>

namespace glisk::gl {

/// What an image or sampler type demands of a texture.
struct TextureType {
    ImageKind kind = ImageKind::d2;
    Scalar scalar = Scalar::float32;
    bool is_image = false;
    bool is_shadow = false;
};

/// These take a GL_TYPE from reflection.
std::optional<Shape> value_shape(GLenum type);
std::optional<TextureType> texture_type(GLenum type);

/// Of the current program. `data` holds `count` tightly packed values, with 4 bytes for a bool.
void set_uniform(const Functions& gl, GLint location, Shape shape, GLsizei count, const void* data);
void get_uniform(const Functions& gl, GLuint program, GLint location, Scalar scalar, void* data);

} // namespace glisk::gl
