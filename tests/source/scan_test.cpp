#include "prepare.hpp"

using namespace glisk;
using namespace test;
using source::Dimensions;

TEST_CASE("declarations are listed in order") {
    const auto shader = prepare_main(R"(
        const int N = 2, M = N * 3;
        const uvec2 TILE = uvec2(4, M);
        layout(local_size_x = TILE.y) in;
        struct Light { vec3 at, to[N]; float[2] power[3]; };
        layout(binding = N + 1) restrict layout(set = 1) buffer Data { uint count; Light lights[]; } data[N];
        uniform Settings { mat4 view; };
        uniform float a, b[gl_WorkGroupSize.x] , c[] = float[](1, 2, 3), d[int(sqrt(4.0))];
        uniform layout(RGBA16F, binding = 5) writeonly highp image2D target;
        uniform usampler2DArray layers[2];
        layout(binding = 3, offset = 4) uniform atomic_uint hits, misses;)",
                                     "data[0].count = uint(view[0].x + a);");
    const auto& all = shader.declarations;
    REQUIRE(all.size() == 10);
    CHECK(all[0].kind == ParameterKind::storage_block);
    CHECK(all[0].name == "Data");
    CHECK(all[0].instance == "data");
    CHECK(all[0].binding == 3);
    CHECK(all[0].dimensions == Dimensions{2});
    CHECK(all[0].members.at(1).type == "Light");
    CHECK(all[0].members.at(1).dimensions == Dimensions{0});
    CHECK(all[1].kind == ParameterKind::uniform_block);
    CHECK(all[1].is_referenced);
    CHECK(all[2].is_referenced);
    CHECK_FALSE(all[3].is_referenced);
    CHECK(all[3].dimensions == Dimensions{6});
    CHECK_FALSE(all[3].has_initializer);
    CHECK(all[4].has_initializer);
    CHECK(all[4].dimensions == Dimensions{3});
    CHECK(all[5].dimensions == Dimensions{std::nullopt});
    CHECK(all[6].kind == ParameterKind::image);
    CHECK(all[6].format == "rgba16f");
    CHECK(all[7].kind == ParameterKind::sampler);
    CHECK(all[9].kind == ParameterKind::atomic_counter);
    REQUIRE(shader.structs.size() == 1);
    CHECK(shader.structs[0].members.at(1).dimensions == Dimensions{2});
    CHECK(shader.structs[0].members.at(2).dimensions == Dimensions{3, 2});

    for (const char* part :
         {"layout(std430) restrict buffer Data", "layout(std140) uniform Settings", "layout(RGBA16F) uniform writeonly",
          "local_size_x = 6,", "layout(binding = 0, offset = 0) uniform atomic_uint hits;",
          "layout(binding = 1, offset = 0) uniform atomic_uint misses;"})
        CHECK(has(shader.text, part));
}

TEST_CASE("a block's layout is always spelled out") {
    const auto text = [](const std::string& globals) { return prepare_main(globals).text; };
    CHECK(has(text("layout(packed) buffer B { int b; };"), "layout(std430) buffer B"));
    CHECK(has(text("layout(shared) uniform B { int b; };"), "layout(std140) uniform B"));
    CHECK(has(text("layout(std140, row_major) buffer; buffer B { mat3 b; };"), "layout(std140, row_major) buffer B"));
    CHECK(has(text("layout(location = 3) uniform int u;"), "\nuniform int u;"));
    CHECK(has(text("layout(push_constant) uniform P { vec3 a; mat2x4 m; };"), "layout(std140) uniform P"));
    for (const std::string& member :
         std::array<std::string, 4>{"float a[2];", "mat2 m;", "layout(row_major) mat2x4 m;", "S s;"}) {
        const auto shader = prepare_main("struct S { int i; }; layout(push_constant) uniform P { " + member + " };");
        CHECK(has(shader.text, "layout(std430) readonly buffer P"));
        CHECK(shader.declarations.at(0).kind == ParameterKind::storage_block);
        CHECK(shader.declarations.at(0).is_push_constant);
    }
    CHECK(has(text("uniform utexture2D t;"), "uniform usampler2D t;"));
    REQUIRE_ERROR(text("uniform texture2D t; uniform sampler s;"), unsupported, "sampler2D");
}

TEST_CASE("writes are told from reads") {
    const auto writes = [](const std::string& body) {
        const auto shader = prepare_main(R"(
            buffer A { ivec2 a[]; };
            layout(r32i) uniform iimage2D picture;
            uniform atomic_uint counter;
            void set(int from, out int to) { to = from; }
            void local(ivec2 a[2]) { a[0].x = 1; }
            void paint(iimage2D p) {}
            void look(readonly iimage2D p) {}
            void clear() { a[0].x = 0; })",
                                         body);
        return std::any_of(shader.declarations.begin(), shader.declarations.end(), [](auto& d) { return d.may_write; });
    };
    for (const char* body :
         {"a[0].x = 1;", "a[i][1] >>= 1;", "++a[0].x;", "v = w[a[0].y--];", "((a[0]).x) = 1;", "if (c) (a[0]).x++;",
          "if (c) {} else a[0] = v;", "atomicAdd(a[0].x, 1);", "set(1, (a[0].x));", "frexp(f, a[0].x);", "clear();",
          "imulExtended(1, 2, h, a[0].x);", "{ int a; } a[0].x = 1;", "int a = a[0].x++;",
          "for (int a = 0; a < 1;) {} a[0].x = 1;", "imageStore(picture, p, v);", "imageAtomicOr(picture, p, 1);",
          "paint(picture);", "atomicCounterIncrement(counter);"}) {
        INFO(body);
        CHECK(writes(body));
    }
    for (const char* body :
         {"v = a[0];", "w[a[0].x] = 1;", "w[a[0].x]++;", "b = a[0] == v;", "if (a[0].x) ++i;", "set(a[0].x, i);",
          "atomicAdd(s, a[0].x);", "atomicAdd(s[a[0].x], 1);", "i = a.length();", "s.a = 1;", "local(w);",
          "int a = 0; a += 1;", "v = max(a[0], a[1]);", "v = imageLoad(picture, imageSize(picture));", "look(picture);",
          "i = atomicCounter(counter);"}) {
        INFO(body);
        CHECK_FALSE(writes(body));
    }
}

TEST_CASE("specialization constants become plain ones") {
    const std::string globals = R"(
        layout(local_size_x_id = 0, local_size_y_id = 1, local_size_y = 2, local_size_z_id = 2) in;
        layout(constant_id = 0) const uint WIDTH = 16;
        layout(constant_id = 7) const float SCALE = 1.5;
        layout(constant_id = 8) const bool FAST = false;
        uniform int table[WIDTH + gl_WorkGroupSize.y];)";
    const auto plain = prepare_main(globals);
    CHECK(has(plain.text, "local_size_x = 16, local_size_y = 2, local_size_z = 1"));
    CHECK(plain.unset_size_ids == std::vector{2});
    REQUIRE(plain.constants.size() == 5);
    CHECK(plain.constants[1].value == "1.5");
    CHECK_FALSE(has(plain.text, "_id"));

    const auto with = [&](std::vector<Specialization> constants) {
        return prepare_main(globals, "", {.constants = std::move(constants)});
    };
    const auto chosen = with({{0, 4}, {"WIDTH", 8}, {1, 3}, {2, 5}, {"SCALE", 2}, {8, true}});
    for (const char* part :
         {"local_size_x = 8, local_size_y = 3, local_size_z = 5", "WIDTH = 8u;", "SCALE = 2.0;", "FAST = true;"})
        CHECK(has(chosen.text, part));
    CHECK(chosen.unset_size_ids.empty());
    CHECK(chosen.declarations.at(0).dimensions == Dimensions{11});

    REQUIRE_ERROR(with({{"WIDHT", 1}}), unknown_argument, "did you mean 'WIDTH'");
    REQUIRE_ERROR(with({{9, 1}}), unknown_argument, "id 9", "SCALE (id 7)");
    REQUIRE_ERROR(with({{"WIDTH", -1}}), wrong_type, "uint", "-1");
    REQUIRE_ERROR(with({{"WIDTH", 2.5}}), wrong_type, "2.5");
    REQUIRE_ERROR(with({{"SCALE", 1e300}}), wrong_type, "float");
    REQUIRE_ERROR(with({{"WIDTH", 0}}), invalid_value, "at least 1");
}

TEST_CASE("a missing local size has a default") {
    CHECK(has(prepare_main("").text, "local_size_x = 256, local_size_y = 1"));
    CHECK(has(prepare_main("uniform writeonly image2D i;").text, "local_size_x = 8, local_size_y = 32"));
    CHECK(has(prepare_main("", "", {.local_size = {2, 3}}).text, "local_size_x = 2, local_size_y = 3"));
    REQUIRE_ERROR(prepare_main("layout(local_size_x = 2) in;\nlayout(local_size_x = 4) in;"), compile_failed,
                  "test.comp:2:", "2 at test.comp:1");
}

TEST_CASE("the guard is left out only where reachable code needs whole groups") {
    const auto reason = [](const std::string& globals, const std::string& body) {
        const auto shader = prepare_main(globals, body);
        CHECK(has(shader.text, "glisk_threads") == shader.traits.unguardable.empty());
        return shader.traits.unguardable;
    };
    CHECK(reason("void wait() { barrier(); }", "memoryBarrier(); /* barrier(); */").empty());
    CHECK(reason("void wait() { barrier(); } void step() { wait(); }", "step();") == "calls barrier()");
    CHECK(reason("uint stride = gl_NumWorkGroups.x;", "") == "reads gl_NumWorkGroups");
    CHECK(reason("", "getWorkGroupCount();") == "calls getWorkGroupCount()");
    CHECK(reason("", "subgroupAdd(1);") == "calls subgroupAdd()");
    CHECK(reason("int subgroupLike() { return 1; }", "subgroupLike(); getGlobalIndex();").empty());
    CHECK(prepare_main("", "barrier(); inBounds();").traits.checks_bounds);
    CHECK_FALSE(prepare_main("bool inBounds() { return true; }", "inBounds();").traits.checks_bounds);
}

TEST_CASE("only what is used is added") {
    const std::string text = prepare_main("#include <glisk/ids.glsl>\nint getLocalId() { return 7; }",
                                          "getLocalId(); getGlobalId(); bool inBounds;")
                                 .text;
    CHECK(has(text, "ivec3 getGlobalId()"));
    for (const char* part : {"ivec3 getLocalId", "inBounds()", "getDispatchSize"}) CHECK_FALSE(has(text, part));
    CHECK(prepare("void main() { while (true) {} }", {}, {430, {}, true}).traits.has_loop_check);
    CHECK_FALSE(prepare("void f() { for (;;) {} } void main() {}", {}, {430, {}, true}).traits.has_loop_check);
    CHECK_FALSE(prepare("void main() { while (true) {} }").traits.has_loop_check);
}

TEST_CASE("each name that glisk adds is refused in a shader") {
    std::string text;
    for (const auto grid : {source::Grid::direct, source::Grid::folded})
        text += prepare("void main() { for (;;) getGlobalIndex(); }", {}, {430, {}, true}, grid).text;
    for (std::size_t at = 0; (at = text.find("glisk_", at)) != std::string::npos; ++at) {
        const std::string name = text.substr(at, text.find_first_of(" .,;()", at) - at);
        REQUIRE_ERROR(prepare_main("int " + name + ';'), compile_failed, "test.comp:1:", name);
    }
}

TEST_CASE("the entry point must exist") {
    REQUIRE_ERROR(prepare("void blur() {}"), compile_failed, "no entry point 'void main()'", "'blur'");
    REQUIRE_ERROR(prepare("void f(int i) {}", {.entry_point = "f"}), compile_failed, "'void f()'");
    REQUIRE_ERROR(prepare("buffer B { int b; }\nvoid main() {}"), compile_failed, "test.comp:2:", "';'");
    REQUIRE_ERROR(prepare("void main() {\nf(1;\n}"), compile_failed, "test.comp:2:", "'(' is not closed");
    CHECK(prepare("void main() { barrier(); } void f(void) {}", {.entry_point = "f"}).traits.unguardable.empty());
}

TEST_CASE("the version and extensions fit the driver") {
    const auto fitted = [](const std::string& globals, int highest) {
        return prepare(globals + "\nvoid main() {\n    [[unroll]] for (;;) {}\n}", {}, {highest, {}}).text;
    };
    CHECK(fitted("", 460).starts_with("#version 430\n"));
    CHECK(fitted("#version 460 core", 450).starts_with("#version 450\n"));
    CHECK(fitted("#version 450", 460).starts_with("#version 450\n"));
    const std::string text =
        fitted("#version 330\nint i;\n#extension GL_ARB_compute_shader : require\n#pragma debug(on)\n"
               "#extension GL_EXT_control_flow_attributes : require\n#extension GL_X_y : enable",
               460);
    CHECK(text.starts_with("#version 430\n#extension GL_X_y : enable\n"));
    CHECK(has(text, "int i;\n#pragma debug(on)\n"));
    CHECK(has(text, "\n    for (;;) {}\n"));
}

TEST_CASE("a driver's log points at the user's lines") {
    const auto shader =
        prepare("#include <lib>\n\nvoid main() {\n  second;\n}", {.modules = {{"lib", "\n\nint first;"}}});
    const auto line_of = [&](const char* word) {
        const std::string before = shader.text.substr(0, shader.text.find(word));
        return std::to_string(std::count(before.begin(), before.end(), '\n') + 1);
    };
    CHECK(source::explain_log("0:" + line_of("second") + "(5): error: in `glisk_main'\n", shader) ==
          "test.comp:4: error: in `main'\n    second;");
    CHECK(source::explain_log("Compute info\n------------\n0(" + line_of("second") +
                                  ") : error C1038: conflicts at 0(" + line_of("first") + ")\r\n",
                              shader) == "test.comp:4: error C1038: conflicts at lib:3\n    second;");
    CHECK(source::explain_log("error: Too much shared memory\n(0) : error C5041: no\n", shader) ==
          "test.comp: error: Too much shared memory\ntest.comp: error C5041: no");
}
