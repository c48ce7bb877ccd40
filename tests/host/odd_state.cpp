#include "host/odd_state.hpp"

#include <sstream>

namespace host {
namespace {

constexpr GLuint odd_units = 8; // The fewest that 4.3 promises of image units and storage bindings.

struct Target {
    GLenum target;
    GLenum binding;
    GLenum start = 0;
    GLenum size = 0;
};

constexpr Target indexed_targets[] = {
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
     GL_SHADER_STORAGE_BUFFER_SIZE},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE},
    {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING, GL_ATOMIC_COUNTER_BUFFER_START,
     GL_ATOMIC_COUNTER_BUFFER_SIZE}};

constexpr Target generic_targets[] = {{GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
                                      {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
                                      {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
                                      {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
                                      {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
                                      {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
                                      {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
                                      {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
                                      {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER}};

constexpr Target texture_targets[] = {{GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
                                      {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
                                      {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
                                      {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
                                      {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
                                      {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
                                      {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
                                      {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
                                      {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
                                      {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
                                      {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY}};

using Setting = std::pair<GLenum, GLint>;

// The two directions differ, so that a wrong write and a wrong read cannot cancel.
constexpr Setting pixel_store[] = {
    {GL_UNPACK_ALIGNMENT, 8}, {GL_UNPACK_ROW_LENGTH, 37}, {GL_UNPACK_IMAGE_HEIGHT, 11}, {GL_UNPACK_SKIP_PIXELS, 3},
    {GL_UNPACK_SKIP_ROWS, 2}, {GL_UNPACK_SKIP_IMAGES, 1}, {GL_UNPACK_SWAP_BYTES, 1},    {GL_UNPACK_LSB_FIRST, 1},
    {GL_PACK_ALIGNMENT, 2},   {GL_PACK_ROW_LENGTH, 41},   {GL_PACK_IMAGE_HEIGHT, 13},   {GL_PACK_SKIP_PIXELS, 5},
    {GL_PACK_SKIP_ROWS, 1},   {GL_PACK_SKIP_IMAGES, 2},   {GL_PACK_SWAP_BYTES, 1},      {GL_PACK_LSB_FIRST, 1}};

constexpr GLenum pixel_transfer[] = {GL_RED_SCALE,   GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE,
                                     GL_DEPTH_SCALE, GL_RED_BIAS,    GL_GREEN_BIAS, GL_BLUE_BIAS,
                                     GL_ALPHA_BIAS,  GL_DEPTH_BIAS,  GL_MAP_COLOR};

constexpr Setting texture_parameters[] = {{GL_TEXTURE_BASE_LEVEL, 1},
                                          {GL_TEXTURE_MAX_LEVEL, 7},
                                          {GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR},
                                          {GL_TEXTURE_MAG_FILTER, GL_NEAREST},
                                          {GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT},
                                          {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER},
                                          {GL_TEXTURE_SWIZZLE_R, GL_BLUE},
                                          {GL_TEXTURE_SWIZZLE_B, GL_RED},
                                          {GL_TEXTURE_MAX_LOD, 5}};

constexpr GLenum switches[] = {GL_RASTERIZER_DISCARD, GL_SCISSOR_TEST, GL_FRAMEBUFFER_SRGB, GL_BLEND, GL_DEPTH_TEST};
constexpr GLenum query_targets[] = {GL_SAMPLES_PASSED, GL_PRIMITIVES_GENERATED, GL_TIME_ELAPSED};

GLuint generate(void (*gen)(GLsizei, GLuint*)) {
    GLuint name = 0;
    gen(1, &name);
    return name;
}

GLuint any_buffer() { return make_buffer(std::vector(1024, -1)); }

// Drivers differ in how many atomic counter bindings they have.
GLuint indices_of(const Target& target) {
    return target.target == GL_ATOMIC_COUNTER_BUFFER ? GLuint(integer(GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS))
                                                     : odd_units;
}

void set_odd_textures() {
    for (GLuint unit = 0; unit < odd_units; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        const GLuint image = make_texture(GL_TEXTURE_2D_ARRAY);
        glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_RG16F, 2, 2, 3);
        glBindImageTexture(unit, image, 1, GL_FALSE, 2, GL_WRITE_ONLY, GL_RG16F);
        for (const Target& target : texture_targets) make_texture(target.target);
        const GLuint sampler = generate(glGenSamplers);
        glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_LOD, 3);
        glBindSampler(unit, sampler);
    }
    glActiveTexture(GL_TEXTURE5);
}

void set_odd_buffers() {
    for (const Target& target : indexed_targets) {
        for (GLuint index = 0; index < indices_of(target); ++index) {
            glBindBufferRange(target.target, index, any_buffer(), 256, 16 + 16 * index);
            if (index % 3 == 1) glBindBufferBase(target.target, index, any_buffer());
        }
        glBindBuffer(target.target, any_buffer());
    }
    for (const Target& target : generic_targets) glBindBuffer(target.target, any_buffer());
}

void set_odd_framebuffers() {
    for (const GLenum target : {GL_READ_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER}) {
        const GLuint color = make_texture();
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 3, 3);
        glBindFramebuffer(target, generate(glGenFramebuffers));
        glFramebufferTexture(target, GL_COLOR_ATTACHMENT0, color, 0);
    }
    for (const GLenum name : switches) glEnable(name);
    glViewport(1, 1, 2, 2);
    glScissor(1, 1, 0, 0);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
}

void set_odd_program(Drawing drawing) {
    const char* source = R"(#version 430
        out gl_PerVertex { vec4 gl_Position; };
        subroutine float Choice();
        subroutine(Choice) float one() { return 1.0; }
        subroutine(Choice) float two() { return 2.0; }
        subroutine uniform Choice first;
        subroutine uniform Choice second;
        void main() { gl_Position = vec4(first(), second(), 0.0, 1.0); })";
    const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    const GLuint program = glCreateProgram();
    const char* captured = "gl_Position";
    glAttachShader(program, shader);
    glProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
    glTransformFeedbackVaryings(program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    if (drawing == Drawing::program) {
        glUseProgram(program);
        glDeleteProgram(program);
    } else {
        const GLuint pipeline = generate(glGenProgramPipelines);
        glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, program);
        glBindProgramPipeline(pipeline);
    }
    // They differ, so one of them is not the driver's default.
    const GLuint choices[] = {1, 0};
    glUniformSubroutinesuiv(GL_VERTEX_SHADER, 2, choices);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, any_buffer());
    if (drawing == Drawing::program) glBeginTransformFeedback(GL_POINTS);
}

} // namespace

OddState::OddState(const OddOptions& options)
    : buffer(make_buffer({0, 0, 0, 0})), texture(make_texture()), options_(options) {
    for (int level = 0; level < 2; ++level)
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, 4 >> level, 4 >> level, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    for (const auto& [name, value] : texture_parameters) glTexParameteri(GL_TEXTURE_2D, name, value);

    glBindVertexArray(generate(glGenVertexArrays));
    set_odd_framebuffers();
    set_odd_textures();
    set_odd_buffers();
    set_odd_program(options.drawing);
    for (const auto& [name, value] : pixel_store) glPixelStorei(name, value);
    if (options.profile == Profile::compatibility)
        for (const GLenum name : pixel_transfer) glPixelTransferf(name, 0.25f);
    if (options.has_query_buffer) glBindBuffer(GL_QUERY_BUFFER, any_buffer());
    glGenQueries(GLsizei(queries_.size()), queries_.data());
    for (std::size_t i = 0; i < queries_.size(); ++i) glBeginQuery(query_targets[i], queries_[i]);
    first_ = snapshot();
}

OddState::Snapshot OddState::snapshot() const {
    Snapshot state;
    const auto plain = [&](GLenum name, GLuint unit = 0) { glGetDoublev(name, state[{name, unit}].data()); };
    const auto indexed = [&](GLenum name, GLuint index) {
        GLint64 value = 0;
        glGetInteger64i_v(name, index, &value);
        state[{name, index + 1}] = {double(value)};
    };
    for (const GLenum name :
         {GL_CURRENT_PROGRAM, GL_PROGRAM_PIPELINE_BINDING, GL_ACTIVE_TEXTURE, GL_VERTEX_ARRAY_BINDING,
          GL_READ_FRAMEBUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_VIEWPORT, GL_SCISSOR_BOX, GL_COLOR_WRITEMASK,
          GL_TRANSFORM_FEEDBACK_ACTIVE, GL_TRANSFORM_FEEDBACK_PAUSED, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING,
          GL_TEXTURE_CUBE_MAP_SEAMLESS, GL_DEBUG_GROUP_STACK_DEPTH, GL_DEBUG_OUTPUT_SYNCHRONOUS})
        plain(name);
    for (const GLenum name : switches) plain(name);
    for (const Setting& setting : pixel_store) plain(setting.first);
    for (const Target& target : generic_targets) plain(target.binding);
    if (options_.has_query_buffer) plain(GL_QUERY_BUFFER_BINDING);
    if (options_.profile == Profile::compatibility)
        for (const GLenum name : pixel_transfer) plain(name);
    for (const Target& target : indexed_targets) {
        plain(target.binding);
        for (GLuint index = 0; index < indices_of(target); ++index)
            for (const GLenum name : {target.binding, target.start, target.size}) indexed(name, index);
    }
    for (const GLenum target : query_targets) {
        GLint query = 0;
        glGetQueryiv(target, GL_CURRENT_QUERY, &query);
        state[{GL_CURRENT_QUERY, target}] = {double(query)};
    }
    for (GLint location = 0; location < 2; ++location) {
        GLuint choice = 0;
        glGetUniformSubroutineuiv(GL_VERTEX_SHADER, location, &choice);
        state[{GL_VERTEX_SUBROUTINE_UNIFORM, GLuint(location)}] = {double(choice)};
    }

    const auto active = GLenum(integer(GL_ACTIVE_TEXTURE));
    for (GLuint unit = 0; unit < odd_units; ++unit) {
        for (const GLenum name : {GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL, GL_IMAGE_BINDING_LAYERED,
                                  GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT})
            indexed(name, unit);
        glActiveTexture(GL_TEXTURE0 + unit);
        plain(GL_SAMPLER_BINDING, unit);
        for (const Target& target : texture_targets) plain(target.binding, unit);
    }
    glActiveTexture(active);
    const auto bound = GLuint(integer(GL_TEXTURE_BINDING_2D));
    glBindTexture(GL_TEXTURE_2D, texture);
    for (const Setting& setting : texture_parameters) {
        GLint value = 0;
        glGetTexParameteriv(GL_TEXTURE_2D, setting.first, &value);
        state[{setting.first, 0}] = {double(value)};
    }
    glBindTexture(GL_TEXTURE_2D, bound);
    return state;
}

std::string OddState::changes() const {
    std::ostringstream lines;
    for (const auto& [key, now] : snapshot())
        if (now != first_.at(key))
            lines << "state 0x" << std::hex << key[0] << '[' << key[1] << "] was " << first_.at(key)[0] << " and is "
                  << now[0] << '\n';
    return lines.str();
}

GLuint OddState::end_queries() const {
    for (const GLenum target : query_targets) glEndQuery(target);
    if (options_.has_query_buffer) glBindBuffer(GL_QUERY_BUFFER, 0);
    GLuint samples = 0;
    GLuint primitives = 0;
    glGetQueryObjectuiv(queries_[0], GL_QUERY_RESULT, &samples);
    glGetQueryObjectuiv(queries_[1], GL_QUERY_RESULT, &primitives);
    // zink 26.2 can give garbage for a count of primitives that spans many operations on images.
    const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
    return samples + (test::is_zink_26(text(GL_RENDERER), text(GL_VERSION)) ? 0 : primitives);
}

} // namespace host
