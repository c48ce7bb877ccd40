#include "runtime/common.hpp"

namespace {

// `count` declarations with the names r0, r1..., and a main that uses each. '#' stands for the number.
std::string using_many(int count, const std::string& declaration, const std::string& use) {
    std::string declarations;
    std::string body;
    const auto numbered = [](std::string text, int number) {
        for (std::size_t at = 0; (at = text.find('#')) != std::string::npos;)
            text.replace(at, 1, std::to_string(number));
        return text;
    };
    for (int i = 0; i < count; ++i) {
        declarations += numbered(declaration, i);
        body += numbered(use, i);
    }
    return declarations + "void main() {" + body + "}";
}

} // namespace

TEST_CASE("portable mode holds programs and dispatches to the limits of OpenGL 4.3") {
    const glisk::Context portable({.portable = true});
    const auto compile = [&](const std::string& text) { return Program(portable, text); };
    const std::string sink = "buffer Sink { float sink; };";

    compile(using_many(8, "buffer B# { float r#; };", "for (int i = 0; i < int(r#); ++i) r# *= 0.5;"));
    REQUIRE_ERROR(compile(using_many(9, "buffer B# { float r#; };", "r# = 1.0;")), limit_exceeded, "9 storage blocks",
                  "8");
    REQUIRE_ERROR(compile(sink + using_many(17, "uniform sampler2D r#;", "sink += texture(r#, vec2(0)).x;")),
                  limit_exceeded, "17 samplers", "16");
    if (gpu().info().limits.images > 8)
        REQUIRE_ERROR(compile(using_many(9, "writeonly uniform image2D r#;", "imageStore(r#, ivec2(0), vec4(1));")),
                      limit_exceeded, "9 images");
    REQUIRE_ERROR(compile(sink + "uniform B { vec4 v[1025]; }; void main() { sink = v[int(sink)].x; }"), limit_exceeded,
                  "16400 bytes", "16384");
    REQUIRE_ERROR(compile(sink + "uniform vec4 v[129]; void main() { sink = v[int(sink)].x; }"), limit_exceeded, "516",
                  "512");
    if (gpu().info().limits.group_size.z > 64)
        REQUIRE_ERROR(compile("layout(local_size_z = 65) in; void main() {}"), limit_exceeded, "65", "64");

    const std::string tile = sink + "struct S { vec3 v; }; shared S tile[N]; void main() { tile[int(sink)].v.x = 1.0; "
                                    "barrier(); sink = tile[1].v.x; }";
    REQUIRE_NOTHROW(Program(portable, tile, {.defines = {{"N", 2048}}}));
    REQUIRE_ERROR(Program(portable, tile, {.defines = {{"N", 2049}}}), limit_exceeded, "32784 bytes of shared memory",
                  "32768");
    REQUIRE_ERROR(compile("#extension GL_ARB_gpu_shader_int64 : require\nvoid main() {}"), unsupported,
                  "GL_ARB_gpu_shader_int64");
    REQUIRE_ERROR(compile("#extension GL_ARB_gpu_shader_int64 : enable\nvoid main() { int64_t wide; }"),
                  compile_failed);

    const Program touch = compile("buffer A { float a[]; }; void main() { a[0] = 1.0; }");
    const Buffer<float> large(portable, (1 << 22) + 1);
    touch.dispatch(1, large.slice(64, 1));
    REQUIRE(large.slice(64, 1).read() == Floats{1});
    REQUIRE_ERROR(touch.dispatch(1, large.slice(16, 1)), misaligned, "256");
    REQUIRE_ERROR(touch.dispatch(1, large), limit_exceeded, "16777216");
    REQUIRE(portable.info().limits.group_count == glisk::Extent(65535, 65535, 65535));
}
