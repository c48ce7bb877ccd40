#include "host/host.hpp"

namespace host {
namespace {

using namespace glisk;
using Texel = glm::u8vec4;

struct Adopted {
    Host host;
    Context gpu = Context::adopt(eglGetProcAddress);

    /// The value of `expression` times `scale`, rounded, in a shader where `image` is the uniform `t`.
    [[nodiscard]] std::vector<int> sample(const Argument& image, const std::string& type, const std::string& expression,
                                          float scale = 255) const {
        const Buffer<int> result(gpu, 4);
        Program(gpu, "uniform " + type + " t; uniform float scale; buffer B { ivec4 result; };" +
                         "void main() { result = ivec4(round(scale * vec4(" + expression + "))); }")
            .dispatch(1, {{"t", image}, {"scale", scale}, {"result", result}});
        return result.read();
    }
};

void define_level(int level, GLint format, int side, Texel value = Texel(0)) {
    glTexImage2D(GL_TEXTURE_2D, level, format, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 std::vector(std::size_t(side * side), value).data());
}

struct KindCase {
    ImageKind kind;
    GLenum target;
    const char* suffix;
    int axes;       ///< Of its storage.
    int depth;      ///< Where it has three.
    const char* at; ///< Texture coordinates.
    const char* texel;
};

void give_storage(const KindCase& c, bool is_immutable) {
    constexpr GLenum rgba = GL_RGBA, bytes = GL_UNSIGNED_BYTE;
    if (is_immutable) {
        if (c.axes == 1) glTexStorage1D(c.target, 1, GL_RGBA8, 2);
        if (c.axes == 2) glTexStorage2D(c.target, 1, GL_RGBA8, 2, 2);
        if (c.axes == 3) glTexStorage3D(c.target, 1, GL_RGBA8, 2, 2, c.depth);
    } else if (c.kind == ImageKind::cube) {
        for (GLenum face = 0; face < 6; ++face)
            glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, 2, 2, 0, rgba, bytes, nullptr);
    } else {
        if (c.axes == 1) glTexImage1D(c.target, 0, GL_RGBA8, 2, 0, rgba, bytes, nullptr);
        if (c.axes == 2) glTexImage2D(c.target, 0, GL_RGBA8, 2, 2, 0, rgba, bytes, nullptr);
        if (c.axes == 3) glTexImage3D(c.target, 0, GL_RGBA8, 2, 2, c.depth, 0, rgba, bytes, nullptr);
    }
}

TEST_CASE_METHOD(Adopted,
                 "every target is filled, sampled and written, with the default filters that leave it incomplete") {
    constexpr KindCase cases[] = {
        {ImageKind::d1, GL_TEXTURE_1D, "1D", 1, 1, "0.5", "0"},
        {ImageKind::d2, GL_TEXTURE_2D, "2D", 2, 1, "vec2(0.5)", "ivec2(0)"},
        {ImageKind::d3, GL_TEXTURE_3D, "3D", 3, 2, "vec3(0.5)", "ivec3(0)"},
        {ImageKind::d1_array, GL_TEXTURE_1D_ARRAY, "1DArray", 2, 1, "vec2(0.5, 1)", "ivec2(0)"},
        {ImageKind::d2_array, GL_TEXTURE_2D_ARRAY, "2DArray", 3, 3, "vec3(0.5, 0.5, 2)", "ivec3(0)"},
        {ImageKind::cube, GL_TEXTURE_CUBE_MAP, "Cube", 2, 1, "vec3(0, 0, -1)", "ivec3(0)"},
        {ImageKind::cube_array, GL_TEXTURE_CUBE_MAP_ARRAY, "CubeArray", 3, 12, "vec4(0, 0, -1, 1)", "ivec3(0)"},
        {ImageKind::rectangle, GL_TEXTURE_RECTANGLE, "2DRect", 2, 1, "vec2(1)", "ivec2(0)"}};
    for (const KindCase& c : cases) {
        for (const bool is_immutable : {false, true}) {
            CAPTURE(c.kind, is_immutable);
            const GLuint name = make_texture(c.target);
            give_storage(c, is_immutable);
            const Image image = Image::borrow(gpu, name, {.kind = c.kind});
            image.fill(Texel(1, 2, 3, 4));
            const std::string suffix = c.suffix;
            CHECK(sample(image, "sampler" + suffix, std::string("texture(t, ") + c.at + ")") ==
                  std::vector{1, 2, 3, 4});
            Program(gpu, "layout(rgba8) writeonly uniform image" + suffix + " t; void main() { imageStore(t, " +
                             c.texel + ", vec4(1)); }")
                .dispatch(1, image);
            std::array<Texel, 48> texels{};
            glGetTexImage(c.kind == ImageKind::cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : c.target, 0, GL_RGBA,
                          GL_UNSIGNED_BYTE, texels.data());
            CHECK((texels[0] == Texel(255) && texels[1] == Texel(1, 2, 3, 4)));
        }
    }
}

TEST_CASE_METHOD(Adopted, "formats that only a host can make are sampled") {
    const GLuint name = make_texture();
    const auto centre = [&](const char* type = "sampler2D", float scale = 255) {
        return sample(Image::borrow(gpu, name), type, "texture(t, vec2(0.5))", scale);
    };
    SECTION("unsized") {
        define_level(0, GL_RGBA, 4, {1, 2, 3, 4});
        CHECK(Image::borrow(gpu, name).format() == Format::rgba8);
        CHECK(centre() == std::vector{1, 2, 3, 4});
    }
    SECTION("sRGB") {
        define_level(0, GL_SRGB8_ALPHA8, 4, {128, 0, 255, 128});
        CHECK(centre() == std::vector{55, 0, 255, 128});
    }
    SECTION("compressed") {
        const std::uint8_t block[8] = {51, 51};
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1, 4, 4, 0, sizeof block, block);
        CHECK(centre() == std::vector{51, 0, 0, 255});
        REQUIRE_ERROR(Image::borrow(gpu, name).read<std::byte>(), unsupported);
    }
    SECTION("integer") {
        const int values[] = {7, 7, 7, 7};
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32I, 2, 2, 0, GL_RED_INTEGER, GL_INT, values);
        CHECK(centre("isampler2D", 1)[0] == 7);
        CHECK(sample(Image::borrow(gpu, name), "layout(r32i) readonly iimage2D", "imageLoad(t, ivec2(0))", 1)[0] == 7);
    }
    SECTION("depth, plain and compared, whatever the host's compare mode") {
        const float depth = 0.2f;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GENERATE(GL_NONE, GL_COMPARE_REF_TO_TEXTURE));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GREATER);
        CHECK(centre()[0] == 51);
        CHECK(sample(Image::borrow(gpu, name), "sampler2DShadow",
                     "texture(t, vec3(0.5)), texture(t, vec3(0.1)), 0, 0") == std::vector{255, 0, 0, 0});
    }
}

TEST_CASE_METHOD(Adopted, "a mutable texture whose format GL cannot bind as an image is written all the same") {
    const GLuint name = make_texture();
    define_level(0, GENERATE(GL_RGBA, GL_SRGB8_ALPHA8), 2, Texel(10));
    const Image image = Image::borrow(gpu, name);
    Program(gpu, R"(
        layout(rgba8) coherent uniform image2D a;
        layout(rgba8) coherent uniform image2D b;
        void main() {
            imageStore(a, ivec2(0, 0), 2.0 * imageLoad(b, ivec2(1, 1)));
            imageStore(b, ivec2(1, 0), 3.0 * imageLoad(a, ivec2(1, 1)));
        })")
        .dispatch(1, image.as(Format::rgba8), image.as(Format::rgba8));
    CHECK(gpu.stats().waits == 0);
    std::vector<Texel> texels(4);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    CHECK(texels == std::vector{Texel(20), Texel(30), Texel(10), Texel(10)});
}

TEST_CASE_METHOD(Adopted, "multisample targets are fetched") {
    const bool is_array = GENERATE(false, true);
    const GLuint name = make_texture(is_array ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_MULTISAMPLE);
    if (is_array) glTexStorage3DMultisample(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 4, GL_RGBA8, 2, 2, 2, GL_TRUE);
    if (!is_array) glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 2, 2, GL_TRUE);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name, 0);
    glClearColor(0.2f, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const Image image =
        Image::borrow(gpu, name, {.kind = is_array ? ImageKind::d2_multisample_array : ImageKind::d2_multisample});
    CHECK(sample(image, is_array ? "sampler2DMSArray" : "sampler2DMS",
                 is_array ? "texelFetch(t, ivec3(1), 3)" : "texelFetch(t, ivec2(1), 3)") ==
          std::vector{51, 0, 255, 255});
}

TEST_CASE_METHOD(Adopted, "a buffer texture sees what was written to its buffer") {
    const GLuint buffer = make_buffer({1, 2, 3});
    const GLuint name = make_texture(GL_TEXTURE_BUFFER);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32I, buffer);
    const Batch batch(gpu);
    const Image image = Image::borrow(gpu, name, {.kind = ImageKind::buffer});
    increment(gpu).dispatch(3, Buffer<int>::borrow(gpu, buffer));
    CHECK(image.width() == 3);
    CHECK(sample(image, "isamplerBuffer", "texelFetch(t, 2)", 1)[0] == 4);
}

TEST_CASE_METHOD(Adopted, "one level is sampled while the next is written") {
    const GLuint name = make_texture();
    const GLint mutable_format = GENERATE(GL_NONE, GL_RGBA8, GL_RGBA);
    if (mutable_format == GL_NONE) {
        glTexStorage2D(GL_TEXTURE_2D, 3, GL_RGBA8, 4, 4);
    } else {
        for (int level = 0; level < 3; ++level) define_level(level, mutable_format, 4 >> level);
    }
    const Image image = Image::borrow(gpu, name);
    const Program doubled(gpu, R"(
        uniform sampler2D source;
        layout(rgba8) writeonly uniform image2D target;
        void main() { imageStore(target, getGlobalId().xy, 2.0 * texture(source, vec2(0.5))); })");
    {
        const Batch batch(gpu);
        image.level(0).fill(Texel(10));
        for (int level = 1; level < 3; ++level)
            doubled.dispatch(image.level(level).size(), image.level(level - 1), image.level(level));
    }
    Texel last{};
    glGetTexImage(GL_TEXTURE_2D, 2, GL_RGBA, GL_UNSIGNED_BYTE, &last);
    CHECK(last == Texel(40));
}

TEST_CASE_METHOD(Adopted, "a borrowed texture is sampled with the host's parameters of the moment") {
    const GLuint name = make_texture();
    const Texel row[] = {Texel(0), Texel(200)};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, row);
    const Image image = Image::borrow(gpu, name);
    const auto at = [&](const Argument& argument, const std::string& u) {
        return sample(argument, "sampler2D", "texture(t, vec2(" + u + ", 0.5))")[0];
    };
    CHECK(at(image, "0.5") == 100);
    CHECK(at(image, "1.25") == 0);
    CHECK(at(sampled(image), "1.25") == 200);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, std::array{0.2f, 0.f, 0.f, 0.f}.data());
    CHECK(at(image, "0.55") == 200);
    CHECK(at(image, "2") == 51);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_ONE);
    CHECK(at(image, "0.25") == 255);
    CHECK(at(sampled(image), "0.25") == 0);
}

TEST_CASE_METHOD(Adopted, "a host's texture view is the part that it shows") {
    const GLuint whole = make_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_RGBA8, 4, 4, 3);
    GLuint view = 0;
    glGenTextures(1, &view);
    glTextureView(view, GL_TEXTURE_2D, whole, GL_R32UI, 1, 1, 2, 1);
    const Image part = Image::borrow(gpu, view);
    const Image array = Image::borrow(gpu, whole, {.kind = ImageKind::d2_array});
    REQUIRE((part.size() == Extent(2, 2) && part.levels() == 1 && part.format() == Format::r32ui));
    const Batch batch(gpu);
    Program(gpu, "layout(r32ui) writeonly uniform uimage2D t; void main() { imageStore(t, getGlobalId().xy, "
                 "uvec4(0x07070707)); }")
        .dispatch(part.size(), part);
    CHECK(array.level(1).layer(2).read<Texel>() == std::vector(4, Texel(7)));
}

TEST_CASE_METHOD(Adopted, "what the host has shrunk, mapped or deleted is refused") {
    const GLuint buffer = make_buffer({1, 2, 3, 4});
    const GLuint texture = make_texture();
    define_level(0, GL_RGBA8, 4);
    const auto values = Buffer<int>::borrow(gpu, buffer);
    const Image image = Image::borrow(gpu, texture);
    const Binding step = increment(gpu).bind(values);

    glBufferData(GL_ARRAY_BUFFER, 16, std::array{5, 6, 7, 8}.data(), GL_STREAM_DRAW);
    step.dispatch(4);
    CHECK(read_buffer(buffer) == std::vector{6, 7, 8, 9});
    SECTION("shrunk") {
        glBufferData(GL_ARRAY_BUFFER, 8, nullptr, GL_STREAM_DRAW);
        define_level(0, GL_RGBA8, 2);
        REQUIRE_ERROR(image.fill(Texel(1)), host_changed, "4x4", "2x2");
        CHECK(std::size(Buffer<int>::borrow(gpu, buffer)) == 2);
        CHECK(Image::borrow(gpu, texture).width() == 2);
    }
    SECTION("mapped") { glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY); }
    SECTION("deleted") {
        glDeleteBuffers(1, &buffer);
        glDeleteTextures(1, &texture);
        REQUIRE_ERROR(image.read<Texel>(), host_changed, "deleted");
    }
    REQUIRE_ERROR(step.dispatch(4), host_changed);
    REQUIRE_ERROR(values.read(), host_changed);
    REQUIRE_ERROR(values.fill(0), host_changed);
}

TEST_CASE("a deleted name that GL hands to glisk is not taken for the host's object") {
    // Drivers give a free name out again, some at once. The compatibility profile lets us force that.
    const Host host(Profile::compatibility);
    static constexpr GLuint name = 5000;
    const Function reuse = as(+[](GLsizei, GLuint* made) { *made = name; });
    const Context gpu = Context::adopt(replacing({{"glGenBuffers", reuse}, {"glGenTextures", reuse}}));
    SECTION("buffer") {
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glBufferData(GL_ARRAY_BUFFER, 4, nullptr, GL_STREAM_DRAW);
        const auto stale = Buffer<int>::borrow(gpu, name);
        glDeleteBuffers(1, &name);
        const auto ours = Buffer<int>::scratch(gpu, 1);
        REQUIRE_ERROR(stale.fill(1), host_changed);
    }
    SECTION("texture") {
        glBindTexture(GL_TEXTURE_2D, name);
        define_level(0, GL_RGBA8, 2);
        const Image stale = Image::borrow(gpu, name);
        glDeleteTextures(1, &name);
        const Image ours = Image::scratch(gpu, {.size = {2, 2}});
        REQUIRE_ERROR(stale.read<Texel>(), host_changed);
    }
}

TEST_CASE_METHOD(Adopted, "a texture of another kind is refused with the fix") {
    const GLuint name = make_texture(GL_TEXTURE_3D);
    REQUIRE_ERROR(Image::borrow(gpu, name, {.kind = ImageKind::d3}), invalid_value, "storage");
    glTexStorage3D(GL_TEXTURE_3D, 1, GL_RGBA8, 2, 2, 2);
    REQUIRE_ERROR(Image::borrow(gpu, name), format_mismatch, ".kind");
    // OpenGL 4.3 tells a texture's target only by refusing to bind it.
    (void)host.take_errors();
    CHECK(Image::borrow(gpu, name, {.kind = ImageKind::d3}).size() == Extent(2, 2, 2));
}

TEST_CASE_METHOD(Adopted, "two borrows of one name are ordered by a barrier, and delete nothing", "[unchecked]") {
    const GLuint name = make_buffer({0});
    {
        const auto first = Buffer<int>::borrow(gpu, name);
        const auto second = Buffer<int>::borrow(gpu, name);
        const Program program = increment(gpu);
        const Batch batch(gpu);
        program.dispatch(1, first);
        const auto barriers = gpu.stats().barriers;
        program.dispatch(1, second);
        CHECK(gpu.stats().barriers == barriers + 1);
        CHECK(first.overlaps(second));
    }
    CHECK(read_buffer(name) == std::vector{2});
}

TEST_CASE_METHOD(Adopted, "released objects outlive the context, and the rest go with it") {
    Buffer<int> values(gpu, {1, 2});
    Image image(gpu, {.size = {1, 1}});
    const Buffer<int> kept(gpu, 1);
    const View<int> view = values.slice(1);
    const GLuint buffer = values.release(), texture = image.release(), kept_name = kept.gl_name();
    REQUIRE_ERROR(view.read(), destroyed, "released");
    REQUIRE_ERROR(image.read<Texel>(), destroyed, "released");
    {
        const Context gone = std::move(gpu);
    }
    CHECK(read_buffer(buffer) == std::vector{1, 2});
    CHECK(glIsTexture(texture) == GL_TRUE);
    CHECK(glIsBuffer(kept_name) == GL_FALSE);
}

} // namespace
} // namespace host
