#include "gl/program_binding.hpp"

namespace glisk::gl {

void HostProgram::save(const Functions& gl, const std::shared_ptr<ObjectTable>& objects) {
    is_saved_ = true;
    program_ = GLuint(gl.integer(GL_CURRENT_PROGRAM));
    save_subroutines(gl);

    // The program cannot change while transform feedback runs (GL 4.3, 13.2.2).
    paused_feedback_ = gl.integer(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0 && gl.integer(GL_TRANSFORM_FEEDBACK_PAUSED) == 0;
    if (paused_feedback_) gl.PauseTransformFeedback();

    // A deleted program lives only while something uses it (GL 4.3, 7.3).
    GLint is_deleted = GL_FALSE;
    if (program_ != 0) gl.GetProgramiv(program_, GL_DELETE_STATUS, &is_deleted);
    if (is_deleted == GL_FALSE) return;
    keeper_ = Handle(gl, objects, ObjectKind::pipeline);
    gl.ActiveShaderProgram(keeper_.name(), program_);
}

// Every glUseProgram resets the subroutine uniforms (GL 4.3, 7.9).
void HostProgram::save_subroutines(const Functions& gl) {
    const auto pipeline = GLuint(program_ == 0 ? gl.integer(GL_PROGRAM_PIPELINE_BINDING) : 0);
    if (program_ == 0 && pipeline == 0) return;
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER,
                               GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER}) {
        auto program = GLint(program_);
        if (pipeline != 0) gl.GetProgramPipelineiv(pipeline, stage, &program);
        GLint count = 0;
        // Mesa raises an error if asked for the locations of a stage that the program lacks.
        if (program != 0) gl.GetProgramStageiv(GLuint(program), stage, GL_ACTIVE_SUBROUTINE_UNIFORMS, &count);
        if (count == 0) continue;
        gl.GetProgramStageiv(GLuint(program), stage, GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS, &count);
        std::vector<GLuint> choices(count);
        for (GLint location = 0; location < count; ++location)
            gl.GetUniformSubroutineuiv(stage, location, &choices[location]);
        subroutines_.push_back({stage, std::move(choices)});
    }
}

void HostProgram::restore(const Functions& gl) {
    if (!is_saved_) return;
    gl.UseProgram(program_);
    for (const Subroutines& saved : subroutines_)
        gl.UniformSubroutinesuiv(saved.stage, GLsizei(saved.choices.size()), saved.choices.data());
    if (paused_feedback_) gl.ResumeTransformFeedback();
    subroutines_.clear();
    keeper_ = {};
    is_saved_ = false;
}

} // namespace glisk::gl
