#include "runtime/compiler.hpp"

#include "runtime/binary_cache.hpp"
#include "support/text.hpp"

namespace glisk::detail {
namespace {

// Shaders and programs answer these through twin functions.
struct Queries {
    PFNGLGETPROGRAMIVPROC get;
    PFNGLGETPROGRAMINFOLOGPROC get_log;
    GLenum status;

    [[nodiscard]] GLint integer(GLuint object, GLenum name) const {
        GLint value = 0;
        get(object, name, &value);
        return value;
    }

    /// The log, if the step failed.
    [[nodiscard]] std::optional<std::string> failure(GLuint object) const {
        if (integer(object, status) == GL_TRUE) return std::nullopt;
        std::string log(std::size_t(integer(object, GL_INFO_LOG_LENGTH)), '\0');
        GLsizei length = 0;
        get_log(object, GLsizei(log.size()), &length, log.data());
        return log.substr(0, std::size_t(length));
    }
};

Queries link_queries(const gl::Functions& gl) { return {gl.GetProgramiv, gl.GetProgramInfoLog, GL_LINK_STATUS}; }

void build(ContextCore& core, GLuint program, const source::Shader& shader, const std::string& name) {
    const gl::Functions& gl = core.gl;
    const GLuint stage = gl.CreateShader(GL_COMPUTE_SHADER);
    const char* text = shader.text.c_str();
    gl.ShaderSource(stage, 1, &text, nullptr);
    gl.CompileShader(stage);
    std::optional<std::string> log = Queries{gl.GetShaderiv, gl.GetShaderInfoLog, GL_COMPILE_STATUS}.failure(stage);
    if (!log) {
        gl.AttachShader(program, stage);
        gl.LinkProgram(program);
        gl.DetachShader(program, stage);
        log = link_queries(gl).failure(program);
    }
    gl.DeleteShader(stage);
    ++core.stats.compiles;
    if (!log) return;
    core.require_not_lost();
    const std::string explained = source::explain_log(*log, shader);
    fail(Errc::compile_failed, explained.empty() ? name + ": the driver refused it and gave no reason" : explained);
}

void build_through_cache(ContextCore& core, GLuint program, const source::Shader& shader, const std::string& name) {
    const gl::Functions& gl = core.gl;
    const BinaryCache cache(core.options.shader_cache);
    const std::string key = concat(core.info.name, '\n', core.info.driver, '\n', shader.text);
    if (const std::optional<ProgramBinary> binary = cache.load(key)) {
        gl.ProgramBinary(program, binary->format, binary->bytes.data(), GLsizei(binary->bytes.size()));
        if (!link_queries(gl).failure(program)) {
            ++core.stats.cache_hits;
            return;
        }
    }
    gl.ProgramParameteri(program, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    build(core, program, shader, name);
    ProgramBinary binary{0,
                         std::string(std::size_t(link_queries(gl).integer(program, GL_PROGRAM_BINARY_LENGTH)), '\0')};
    if (binary.bytes.empty()) return;
    gl.GetProgramBinary(program, GLsizei(binary.bytes.size()), nullptr, &binary.format, binary.bytes.data());
    cache.store(key, binary);
}

} // namespace

gl::Handle compile(ContextCore& core, const source::Shader& shader, const std::string& name) {
    gl::Handle program = core.make(gl::ObjectKind::program);
    const bool uses_cache = !core.options.shader_cache.empty() && core.gl.integer(GL_NUM_PROGRAM_BINARY_FORMATS) > 0;
    (uses_cache ? build_through_cache : build)(core, program.name(), shader, name);
    gl::set_label(core.gl, GL_PROGRAM, program.name(), name);
    return program;
}

} // namespace glisk::detail
