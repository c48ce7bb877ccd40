#include "host/host.hpp"

#include <EGL/eglext.h>

#include <set>

namespace host {
namespace {

EGLContext create_context(EGLDisplay display, Profile profile) {
    const EGLint mask =
        profile == Profile::core ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 4,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 mask,
                                 EGL_CONTEXT_OPENGL_DEBUG,
                                 EGL_TRUE,
                                 EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (context != EGL_NO_CONTEXT) eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    return context;
}

EGLDisplay find_display() {
    const char* wanted = std::getenv("GLISK_TEST_RENDERER");
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))(EGLint(devices.size()),
                                                                                         devices.data(), &count);
    for (EGLDeviceEXT device : std::span(devices).first(std::size_t(count))) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) continue;
        EGLContext context = create_context(display, Profile::core);
        if (context == EGL_NO_CONTEXT) continue;
        const std::string renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
        if (wanted == nullptr || renderer.contains(wanted)) return display;
    }
    throw std::runtime_error("no EGL device gives OpenGL 4.3 on the renderer that this run is for");
}

EGLDisplay chosen_display() {
    static EGLDisplay display = find_display();
    return display;
}

void GLAPIENTRY note_error(GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* text, const void* errors) {
    // Drivers also report a shader that does not compile as an error, though the error flag stays clear.
    if (type == GL_DEBUG_TYPE_ERROR && std::string_view(text).contains("GL_INVALID"))
        *static_cast<std::string*>(const_cast<void*>(errors)) += std::string(text) + '\n';
}

const GLubyte* gl_text(const char* text) { return reinterpret_cast<const GLubyte*>(text); }

} // namespace

Host::Host(Profile profile) : context_(create_context(chosen_display(), profile)) {
    REQUIRE(context_ != EGL_NO_CONTEXT);
    glDebugMessageCallback(note_error, &errors_);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

// NOLINTNEXTLINE(bugprone-exception-escape): a CHECK does not throw
Host::~Host() {
    if (is_current()) release_current();
    eglDestroyContext(chosen_display(), context_);
    CHECK(errors_ == nothing);
}

void Host::make_current() const {
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(chosen_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

void Host::release_current() const { eglMakeCurrent(chosen_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

GLuint make_buffer(const std::vector<int>& values) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(values.size() * sizeof(int)), values.data(), GL_DYNAMIC_DRAW);
    return buffer;
}

std::vector<int> read_buffer(GLuint buffer) {
    GLint bytes = 0;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &bytes);
    std::vector<int> values(std::size_t(bytes) / sizeof(int));
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, bytes, values.data());
    return values;
}

GLuint make_texture(GLenum target) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    return texture;
}

Loader replacing(std::map<std::string, Function> replacements, Loader base) {
    return [replacements = std::move(replacements), base = std::move(base)](const char* name) {
        const auto found = replacements.find(name);
        return found != replacements.end() ? found->second : base(name);
    };
}

Loader plain_43_loader() {
    static const std::set<std::string_view> functions{
#include "gl43_functions.inc"
        "glPixelTransferf"};
    const auto get_string = [](GLenum name) {
        if (name == GL_VERSION) return gl_text("4.3.0 plain");
        return name == GL_SHADING_LANGUAGE_VERSION ? gl_text("4.30") : glGetString(name);
    };
    const auto get_integer = [](GLenum name, GLint* value) {
        glGetIntegerv(name, value);
        if (name == GL_NUM_EXTENSIONS) *value = 1;
        if (name == GL_MINOR_VERSION) *value = 3;
    };
    return replacing({{"glGetString", as(+get_string)},
                      {"glGetIntegerv", as(+get_integer)},
                      {"glGetStringi", as(+[](GLenum, GLuint) { return gl_text("GL_ARB_compute_shader"); })}},
                     [](const char* name) { return functions.contains(name) ? eglGetProcAddress(name) : nullptr; });
}

glisk::Program increment(const glisk::Context& gpu) {
    return {gpu, "buffer Values { int values[]; }; void main() { ++values[getGlobalId().x]; }", {.local_size = 64}};
}

} // namespace host
