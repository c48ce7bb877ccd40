#include "checked/common.hpp"

#include <cmath>

using namespace glisk;
using test::checked_gpu;
using test::ramp;
using test::Sample;

TEST_CASE("a bad index is reported at its line, and is not carried out") {
    // No valid access of these changes `data`. The faulty line is marked.
    const Sample sample = GENERATE(values<Sample>({
        {"read", "", "int x = data[i + 1]; // !\nif (x < 0) data[i] = x;",
         "index 64 is out of range for 'data', whose length is 64; in invocation (63, 0, 0)\n"},
        {"write", "", "data[i + 64] = 7; // !",
         "index 64 is out of range for 'data', whose length is 64; in invocation (0, 0, 0) and 63 more"},
        {"negative", "", "if (i == 5)\ndata[i - 6] = 7; // !", "index -1 (4294967295 as a uint)"},
        {"wrapping", "", "data[0x40000000u + uint(i)] = 7; // !", "index 1073741824"},
        {"constant", "", "data[64] = 7; // !", "index 64"},
        {"compound", "", "data[64 + i] += 7; // !", "index 64"},
        {"increment", "", "data[64 + i]++; // !", "index 64"},
        {"decrement", "", "--data[~i]; // !", "index -1"},
        {"parentheses", "#define AT(a, k) ((a)[(k)])", "AT(data, 64 + i) = 7; // !", "index 64"},
        {"atomic", "", "atomicAdd(data[64 + i], 7); // !", "index 64"},
        {"swap", "", "atomicCompSwap(data[64 + i], 0, 7); // !", "index 64"},
        {"inner index", "", "int x = data[\ndata[i + 70]]; // !\nif (x < 0) data[i] = x;", "index 70"},
        {"outer index", "", "data[data[i] + 80] = 7; // !", "index 80"},
        {"out", "void set(out int x) { x = 7; }", "set(data[64 + i]); // !", "index 64"},
        {"inout", "int bump(inout int x) { return ++x; }", "int y = 1 + bump(data[64 + i]); // !", "index 64"},
        {"built-in output", "", "float m = frexp(100.0, data[64 + i]); // !", "index 64"},
        {"in a function", "int get(int k) {\nreturn data[k]; // !\n}", "data[i] += get(99);", "index 99"},
        {"global initialiser", "int first = data[zero - 2]; // !", "data[i] += first;", "index -2"},
        {"loop bound", "", "int sum = 0;\nfor (int k = 0; k <= data.length(); ++k)\nsum += data[k]; // !", "index 64"},
        {"shared", "shared int s[64];", "s[i + 1] = i; // !", "index 64 is out of range for 's'"},
        {"far into shared", "shared int s[64];", "s[i + 100000000] = i; // !", "index 100000000"},
        {"shared atomic", "shared uint bins[16];", "atomicAdd(bins[i], 1u); // !",
         "index 16 is out of range for 'bins'"},
        {"local", "", "int a[4] = int[](0, 0, 0, 0);\na[i] = 0; // !\ndata[i] += a[0];",
         "index 4 is out of range for 'a', whose length is 4"},
        {"hiding local", "", "{ int data[2];\ndata[i] = 1; // !\n}", "whose length is 2"},
        {"parameter", "int pick(int[3] a, int k) {\nreturn a[k]; // !\n}", "data[i] += pick(int[](0, 0, 0), i);",
         "index 3"},
        {"constant table", "const int table[] = {0, 0};", "data[i] += table[i]; // !",
         "index 2 is out of range for 'table'"},
        {"uniform array", "uniform int weights[3] = int[](0, 0, 0);", "data[i] += weights[i]; // !", "index 3"},
        {"row", "shared int grid[8][8];", "grid[i / 8 + 1][i % 8] = 1; // !",
         "index 8 is out of range for 'grid', whose length is 8; in invocation (56, 0, 0)"},
        {"column", "shared int grid[8][8];", "if (i == 8) grid[zero][i] = 1; // !", "out of range for 'grid[zero]'"},
        {"member", "struct S { int a[2]; int b; };",
         "S s[2];\ns[zero].b = 0;\ns[zero].a[i] = 9; // !\ndata[i] += s[0].b;",
         "index 2 is out of range for 's[zero].a'"},
        {"local struct", "", "struct P { vec2 at; };\nP p[2];\nP q = p[i]; // !", "index 2"},
        {"vector", "", "ivec3 v = ivec3(0);\ndata[i] += v[i]; // !",
         "index 3 is out of range for 'v', whose length is 3"},
        {"matrix", "", "mat2x4 m = mat2x4(0);\nm[i].y = 0.0; // !",
         "index 2 is out of range for 'm', whose length is 2"},
        {"poison", "shared int s[64];", "data[s[i]] = 7; // !", "read from memory that nothing had written"},
    }));
    CAPTURE(sample.name);
    const Buffer<int> whole(checked_gpu(), ramp());
    REQUIRE_ERROR(sample.run(whole), bad_index, sample.place_of("// !") + ": ", sample.message);
    CHECK(whole.read() == ramp());
}

TEST_CASE("an empty array has no valid index, and a slice ends where it ends") {
    const Program program(checked_gpu(),
                          "buffer B { uint head; int items[]; } b;\nbuffer E { int e[]; };\nuniform int k;\n"
                          "void main() { b.items[k] = 7;\nif (k == 0) e[0] = 1; }");
    const Buffer<std::uint32_t> words(checked_gpu(), 8);
    const Buffer<int> empty(checked_gpu(), 0);
    REQUIRE_ERROR(program.dispatch(1, words.slice(0, 3).as<std::byte>(), empty, 2), bad_index, "shader:4: index 2",
                  "'b.items', whose length is 2");
    CHECK(words.read() == std::vector<std::uint32_t>(8));
    REQUIRE_ERROR(program.dispatch(1, words.as<std::byte>(), empty, 0), bad_index, "shader:5: index 0",
                  "whose length is 0");
    CHECK_NOTHROW(program.dispatch(1, words.as<std::byte>(), empty, 6));
    CHECK(words.read().back() == 7);
}

TEST_CASE("a fault names an included file, and the lowest of many invocations") {
    const Program program(
        checked_gpu(),
        "layout(local_size_x = 4, local_size_y = 4) in;\nbuffer D { int d[]; };\n#include <put.glsl>\n"
        "void main() { if (getGlobalId().y >= 37 && getGlobalId().x > 2) put(5); }",
        {.modules = {{"put.glsl", "\nvoid put(int k) { d[k] = 1; }"}}});
    REQUIRE_ERROR(program.dispatch({203, 137}, Buffer<int>(checked_gpu(), 5)), bad_index,
                  "put.glsl:2: ", "(3, 37, 0) and 19999 more", "void put(int k)");
}

TEST_CASE("a fault past the driver's group limit has its true id") {
    const Program program(
        checked_gpu(), "layout(local_size_x = 1) in;\nbuffer D { int d[]; };\nvoid main() { d[getGlobalId().y] = 1; }");
    REQUIRE_ERROR(program.dispatch({1, 70001}, Buffer<int>(checked_gpu(), 70000)), bad_index, "(0, 70000, 0)\n");
}

TEST_CASE("a store or an atomic outside an image is reported") {
    Context& gpu = checked_gpu();
    const Image image(gpu, {.size = {4, 3}, .format = Format::r32ui});
    const auto run = [&](const std::string& call) {
        Program(gpu,
                "layout(r32ui) uniform uimage2D target;\nvoid main() { ivec2 p = getGlobalId().xy;\n" + call + "; }")
            .dispatch({4, 3}, image);
    };
    REQUIRE_ERROR(run("imageStore(target, p + ivec2(0, 3), uvec4(1))"), bad_index,
                  "shader:3: texel (0, 3) is outside 'target', whose size is 4x3");
    REQUIRE_ERROR(run("imageAtomicAdd(target, p - 4, 1u)"), bad_index, "shader:3: texel (-4, -4)");
    CHECK(image.read<std::uint32_t>() == std::vector<std::uint32_t>(12));
    run("imageAtomicCompSwap(target, p, imageLoad(target, p + 9).x * 0u, 5u)");
    CHECK(image.read<std::uint32_t>() == std::vector<std::uint32_t>(12, 5));

    const Image layers(gpu, {.size = {2, 2}, .format = Format::r32f, .kind = ImageKind::d2_array, .layers = 2});
    const Program layered(
        gpu, "layout(r32f) writeonly uniform image2DArray a;\nvoid main() { imageStore(a, getGlobalId(), vec4(1)); }");
    CHECK_NOTHROW(layered.dispatch({2, 2, 2}, layers));
    REQUIRE_ERROR(layered.dispatch({2, 2, 3}, layers), bad_index, "texel (0, 0, 2)", "2x2x2");
}

TEST_CASE("spare invocations of whole groups may overhang an image") {
    const Image image(checked_gpu(), {.size = {5, 3}, .format = Format::r32f});
    const Program program(
        checked_gpu(),
        "layout(r32f) uniform image2D a; void main() { barrier(); imageStore(a, getGlobalId().xy, vec4(1)); }");
    program.dispatch(image.size(), image);
    CHECK(image.read<float>() == std::vector<float>(15, 1.f));
}

TEST_CASE("an index into an array of samplers is checked") {
    const Image image(checked_gpu(), {.size = {1, 1}});
    const Program program(checked_gpu(), "uniform sampler2D s[2]; uniform int k; buffer B { vec4 v; };\nvoid main() { "
                                         "v = texelFetch(s[k], ivec2(0), 0); }");
    const Buffer<glm::vec4> out(checked_gpu(), 1);
    const std::vector<ImageView> both{image, image};
    CHECK_NOTHROW(program.dispatch(1, both, 1, out));
    REQUIRE_ERROR(program.dispatch(1, both, 2, out), bad_index, "shader:2: index 2 is out of range for 's'");
}

TEST_CASE("shared memory and scratch buffers start as poison") {
    const Buffer<float> seen(checked_gpu(), 4);
    Program(checked_gpu(), R"(
        struct Cell { vec2 pairs[3]; mat2 turn; };
        shared Cell cells[70];
        shared float lone;
        shared double wide[2];
        buffer Seen { float seen[]; };
        void main() { seen[0] = cells[69].pairs[2].y; seen[1] = cells[3].turn[1][0]; seen[2] = lone; seen[3] = float(wide[1]); })")
        .dispatch(1, seen);
    for (const float value : seen.read()) CHECK(std::isnan(value));

    Buffer<float>::scratch(checked_gpu(), 100).fill(1.f);
    for (const float value : Buffer<float>::scratch(checked_gpu(), 100).read()) CHECK(std::isnan(value));
}

TEST_CASE("indirect counts are held to the limits") {
    Context& gpu = checked_gpu();
    const Program program(gpu,
                          "layout(local_size_x = 1) in; buffer B { uint runs; }; void main() { atomicAdd(runs, 1u); }");
    const Buffer<std::uint32_t> runs(gpu, 1);
    const auto too_many = std::uint32_t(gpu.info().limits.group_count.y) + 1;
    REQUIRE_ERROR(program.dispatch_indirect(Buffer<std::uint32_t>(gpu, {1, too_many, 1}), runs), limit_exceeded,
                  std::to_string(too_many) + " groups in y");
    REQUIRE_ERROR(program.dispatch_indirect_threads(Buffer<std::uint32_t>(gpu, {1U << 20, 1U << 20}), runs),
                  limit_exceeded, "in one dispatch");
    program.dispatch_indirect(Buffer<std::uint32_t>(gpu, {2, 3, 1}), runs);
    program.dispatch_indirect_threads(Buffer<std::uint32_t>(gpu, {5, 2}), runs);
    CHECK(runs.read().front() == 16);
}

TEST_CASE("a shader's own mistake reads the same in checked mode") {
    REQUIRE_ERROR(Program(checked_gpu(), "buffer B { float a[]; };\nvoid main() { a[0] = oops; }"), compile_failed,
                  "shader:2: ", "oops");
    try {
        const Program program(checked_gpu(), "buffer B { float a[]; };\nvoid main() { a[a[0]] = 1.0; }");
        FAIL("a float was taken as an index");
    } catch (const Error& error) {
        CHECK(std::string_view(error.what()).find("glisk_") == std::string_view::npos);
    }
}
