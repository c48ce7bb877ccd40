#include "gl/types.hpp"

#include <array>

namespace glisk::gl {
namespace {

struct VectorTypes {
    Scalar scalar;
    std::array<GLenum, 4> by_rows;
};

constexpr VectorTypes vector_types[] = {
    {Scalar::float32, {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4}},
    {Scalar::float64, {GL_DOUBLE, GL_DOUBLE_VEC2, GL_DOUBLE_VEC3, GL_DOUBLE_VEC4}},
    {Scalar::int32, {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4}},
    {Scalar::uint32, {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4}},
    {Scalar::boolean, {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}},
    {Scalar::int64, {GL_INT64_ARB, GL_INT64_VEC2_ARB, GL_INT64_VEC3_ARB, GL_INT64_VEC4_ARB}},
    {Scalar::uint64,
     {GL_UNSIGNED_INT64_ARB, GL_UNSIGNED_INT64_VEC2_ARB, GL_UNSIGNED_INT64_VEC3_ARB, GL_UNSIGNED_INT64_VEC4_ARB}},
};

// Matrices are listed by columns, then rows.
#define GLISK_MATRICES(prefix, suffix)                                                                                 \
    {prefix##2##suffix,   prefix##2x3##suffix, prefix##2x4##suffix, prefix##3x2##suffix, prefix##3##suffix,            \
     prefix##3x4##suffix, prefix##4x2##suffix, prefix##4x3##suffix, prefix##4##suffix}
#define GLISK_VECTORS(prefix, suffix) {prefix##1##suffix, prefix##2##suffix, prefix##3##suffix, prefix##4##suffix}

constexpr std::array<GLenum, 9> float_matrices GLISK_MATRICES(GL_FLOAT_MAT, );
constexpr std::array<GLenum, 9> double_matrices GLISK_MATRICES(GL_DOUBLE_MAT, );

struct TextureTypes {
    ImageKind kind;
    std::array<GLenum, 6> plain; ///< Samplers of float, int and uint, then images of the same.
    GLenum shadow;
};

#define GLISK_TEXTURES(suffix)                                                                                         \
    {GL_SAMPLER_##suffix, GL_INT_SAMPLER_##suffix, GL_UNSIGNED_INT_SAMPLER_##suffix,                                   \
     GL_IMAGE_##suffix,   GL_INT_IMAGE_##suffix,   GL_UNSIGNED_INT_IMAGE_##suffix}

constexpr TextureTypes texture_types[] = {
    {ImageKind::d1, GLISK_TEXTURES(1D), GL_SAMPLER_1D_SHADOW},
    {ImageKind::d2, GLISK_TEXTURES(2D), GL_SAMPLER_2D_SHADOW},
    {ImageKind::d3, GLISK_TEXTURES(3D), GL_NONE},
    {ImageKind::d1_array, GLISK_TEXTURES(1D_ARRAY), GL_SAMPLER_1D_ARRAY_SHADOW},
    {ImageKind::d2_array, GLISK_TEXTURES(2D_ARRAY), GL_SAMPLER_2D_ARRAY_SHADOW},
    {ImageKind::cube, GLISK_TEXTURES(CUBE), GL_SAMPLER_CUBE_SHADOW},
    {ImageKind::cube_array, GLISK_TEXTURES(CUBE_MAP_ARRAY), GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW},
    {ImageKind::rectangle, GLISK_TEXTURES(2D_RECT), GL_SAMPLER_2D_RECT_SHADOW},
    {ImageKind::buffer, GLISK_TEXTURES(BUFFER), GL_NONE},
    {ImageKind::d2_multisample, GLISK_TEXTURES(2D_MULTISAMPLE), GL_NONE},
    {ImageKind::d2_multisample_array, GLISK_TEXTURES(2D_MULTISAMPLE_ARRAY), GL_NONE},
};

} // namespace

std::optional<Shape> value_shape(GLenum type) {
    for (const VectorTypes& types : vector_types)
        for (int i = 0; i < 4; ++i)
            if (types.by_rows[i] == type) return Shape{types.scalar, i + 1};
    for (int i = 0; i < 9; ++i) {
        if (float_matrices[i] == type) return Shape{Scalar::float32, i % 3 + 2, i / 3 + 2};
        if (double_matrices[i] == type) return Shape{Scalar::float64, i % 3 + 2, i / 3 + 2};
    }
    return std::nullopt;
}

std::optional<TextureType> texture_type(GLenum type) {
    constexpr std::array scalars{Scalar::float32, Scalar::int32, Scalar::uint32};
    for (const TextureTypes& types : texture_types) {
        if (types.shadow == type) return TextureType{types.kind, Scalar::float32, false, true};
        for (std::size_t i = 0; i < types.plain.size(); ++i)
            if (types.plain[i] == type) return TextureType{types.kind, scalars[i % 3], i >= 3};
    }
    return std::nullopt;
}

void set_uniform(const Functions& gl, GLint location, Shape shape, GLsizei count, const void* data) {
    const auto vector = [&]<class T>(const std::array<void(GLAD_API_PTR*)(GLint, GLsizei, const T*), 4>& by_rows) {
        by_rows[shape.rows - 1](location, count, static_cast<const T*>(data));
    };
    const auto matrix =
        [&]<class T>(const std::array<void(GLAD_API_PTR*)(GLint, GLsizei, GLboolean, const T*), 9>& by_size) {
            by_size[(shape.columns - 2) * 3 + shape.rows - 2](location, count, GL_FALSE, static_cast<const T*>(data));
        };
    if (shape.columns > 1) {
        if (shape.scalar == Scalar::float64) return matrix(std::array GLISK_MATRICES(gl.UniformMatrix, dv));
        return matrix(std::array GLISK_MATRICES(gl.UniformMatrix, fv));
    }
    switch (shape.scalar) {
    case Scalar::float32: return vector(std::array GLISK_VECTORS(gl.Uniform, fv));
    case Scalar::float64: return vector(std::array GLISK_VECTORS(gl.Uniform, dv));
    case Scalar::uint32: return vector(std::array GLISK_VECTORS(gl.Uniform, uiv));
    case Scalar::int64: return vector(std::array GLISK_VECTORS(gl.Uniform, i64vARB));
    case Scalar::uint64: return vector(std::array GLISK_VECTORS(gl.Uniform, ui64vARB));
    default: return vector(std::array GLISK_VECTORS(gl.Uniform, iv));
    }
}

void get_uniform(const Functions& gl, GLuint program, GLint location, Scalar scalar, void* data) {
    switch (scalar) {
    case Scalar::float32: return gl.GetUniformfv(program, location, static_cast<GLfloat*>(data));
    case Scalar::float64: return gl.GetUniformdv(program, location, static_cast<GLdouble*>(data));
    case Scalar::uint32: return gl.GetUniformuiv(program, location, static_cast<GLuint*>(data));
    case Scalar::int64: return gl.GetUniformi64vARB(program, location, static_cast<GLint64*>(data));
    case Scalar::uint64: return gl.GetUniformui64vARB(program, location, static_cast<GLuint64*>(data));
    default: return gl.GetUniformiv(program, location, static_cast<GLint*>(data));
    }
}

} // namespace glisk::gl
