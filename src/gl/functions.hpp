#pragma once

#include <glad/gl.h>

#include <functional>

// windows.h, which glad never needs, makes this name a macro.
#undef MemoryBarrier

namespace glisk::gl {

/// The GL functions of one context. Those that the driver lacks are null.
struct Functions : GliskFunctions {
    void(GLAD_API_PTR* PixelTransferf)(GLenum name, GLfloat value) = nullptr; ///< In the compatibility profile only.

    [[nodiscard]] GLint integer(GLenum name) const {
        GLint value = 0;
        GetIntegerv(name, &value);
        return value;
    }

    [[nodiscard]] GLint integer(GLenum name, GLuint index) const {
        GLint value = 0;
        GetIntegeri_v(name, index, &value);
        return value;
    }
};

using Loader = std::function<void*(const char*)>;

/// The current context's functions. GetString is null if no context is current.
Functions load_functions(const Loader& loader);

} // namespace glisk::gl
