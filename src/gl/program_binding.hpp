#pragma once

#include "gl/objects.hpp"

namespace glisk::gl {

/// The host's current program, with all that glUseProgram would otherwise cost it.
class HostProgram {
public:
    /// Call before the first glUseProgram.
    void save(const Functions& gl, const std::shared_ptr<ObjectTable>& objects);
    /// Does nothing unless save() was called.
    void restore(const Functions& gl);

    [[nodiscard]] bool is_saved() const { return is_saved_; }

private:
    struct Subroutines {
        GLenum stage;
        std::vector<GLuint> choices;
    };

    void save_subroutines(const Functions& gl);

    bool is_saved_ = false;
    GLuint program_ = 0;
    bool paused_feedback_ = false;
    Handle keeper_;
    std::vector<Subroutines> subroutines_;
};

} // namespace glisk::gl
