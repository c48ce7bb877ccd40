#include "support/support.hpp"

#include <glisk/glisk.hpp>

#include <bit>
#include <cmath>

using namespace glisk;
using test::gpu;

TEST_CASE("the helpers agree with the grid") {
    const Extent size = GENERATE(Extent(5, 3, 2), Extent(3, 140'001, 1));
    const Program program(gpu(), R"(
        ivec3 id = getGlobalId();
        layout(local_size_x = 4, local_size_y = 2) in;
        buffer Ids { ivec4 ids[]; };
        void main() {
            ivec3 local = getLocalId();
            bool agrees = id == getWorkGroupId() * getWorkGroupSize() + local && id == ivec3(gl_GlobalInvocationID) &&
                          getLocalIndex() == local.x + 4 * local.y && inBounds();
            ids[getGlobalIndex()] = ivec4(id, agrees ? getDispatchSize().y : -1);
        })");
    const Buffer<glm::ivec4> ids(gpu(), size.count() + 8);
    program.dispatch(size, ids);
    std::vector<glm::ivec4> expected;
    for (int z = 0; z < size.z; ++z)
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x) expected.emplace_back(x, y, z, size.y);
    expected.resize(ids.size(), glm::ivec4(0));
    const bool is_right = ids.read() == expected;
    CHECK(is_right);
}

TEST_CASE("a global initialiser runs only in the threads that were asked for") {
    const Program program(gpu(), R"(
        buffer Count { uint count; };
        uint take() { return atomicAdd(count, 1u); }
        uint first = atomicAdd(count, 1u), more[2] = uint[](take(), take());
        uint listed[] = {take(), take()};
        void main() {})");
    const AtomicCounter count(gpu());
    program.dispatch(5, count);
    CHECK(count.read() == 25);
}

TEST_CASE("Vulkan-style GLSL runs") {
    const Program program(gpu(), R"(#version 460
        #extension GL_GOOGLE_include_directive : require
        #extension GL_EXT_control_flow_attributes : require
        layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const int TAPS = 1;
        layout(push_constant) uniform Push { float weights[3]; } push;
        layout(set = 2, binding = 0) buffer Out { float sums[]; };
        shared float tile[gl_WorkGroupSize.x];
        void main() {
            [[unroll]] for (int i = 0; i < TAPS; ++i) sums[gl_GlobalInvocationID.x] += push.weights[i] * tile.length();
        };)",
                          {.constants = {{0, 2}, {"TAPS", 3}}});
    const Buffer<float> sums(gpu(), 4);
    const Buffer<float> weights(gpu(), {1.f, 2.f, 4.f});
    program.dispatch(3, {{"sums", sums}, {"push", weights}});
    CHECK(sums.read() == std::vector{14.f, 14.f, 14.f, 0.f});
}

TEST_CASE("every version that has compute shaders runs") {
    const std::string head =
        GENERATE("", "#version 330\n#extension GL_ARB_compute_shader : require\n", "#version 430 compatibility\n",
                 "\xEF\xBB\xBF#version 460 core\r\n// \xC3\xA9\r\n",
                 "#version 310 es\n#extension GL_OES_shader_image_atomic : require\nprecision highp image2D;\n");
    INFO(head);
    const Program program(gpu(), head + "const int N = 2; layout(local_size_x = N * 2) in;\n"
                                        "buffer Out { highp uint size; }; void main() { size = gl_WorkGroupSize.x; }");
    const AtomicCounter size(gpu());
    program.dispatch(1, size);
    CHECK(size.read() == 4);
}

TEST_CASE("a named entry point runs in place of main") {
    const AtomicCounter value(gpu());
    Program(gpu(), "buffer Out { uint value; }; void main() { value += 1u; } void twice() { main(); main(); }",
            {.entry_point = "twice"})
        .dispatch(1, value);
    CHECK(value.read() == 2);
}

TEST_CASE("numbers in defines reach the shader with every bit") {
    const float third = 1.f / 3;
    const double tenth = 0.1;
    const Program program(gpu(), R"(
        buffer Out { uint words[COUNT]; };
        void main() {
            int count = COUNT;
            words = uint[](floatBitsToUint(F), floatBitsToUint(INF), unpackDouble2x32(D).x, uint(-LOWEST - count), BIG);
        })",
                          {.defines = {{"COUNT", std::size_t{5}},
                                       {"F", third},
                                       {"INF", -HUGE_VALF},
                                       {"D", tenth},
                                       {"LOWEST", -9},
                                       {"BIG", 4'000'000'000U}}});
    const Buffer<std::uint32_t> words(gpu(), 5);
    program.dispatch(1, words);
    CHECK(words.read() == std::vector<std::uint32_t>{std::bit_cast<std::uint32_t>(third), 0xff800000,
                                                     std::uint32_t(std::bit_cast<std::uint64_t>(tenth)), 4,
                                                     4'000'000'000});
}

TEST_CASE("the driver's errors point through includes") {
    const test::TempDir dir;
    dir.write("lib/math.glsl",
              "/* two\r\nlines */\r\n#define TWICE(x) \\\r\n (2 * x)\r\nint f() { return TWICE(oops); }\r\n");
    const auto file = dir.write("main.comp", "#include \"lib/math.glsl\"\n\nvoid main() {\n    f();\n}");
    REQUIRE_ERROR(Program::load(gpu(), file), compile_failed, "lib/math.glsl:5: ", "int f() { return TWICE(oops); }");
    REQUIRE_ERROR(Program(gpu(), "void main() {\n    getGlobalId();\n    return 1;\n}", {.label = "k"}), compile_failed,
                  "k:3: ");
}

TEST_CASE("a loop gives the right count or an error, wherever threads return") {
    const Program program(gpu(), R"(
        buffer Out { uint counts[]; };
        uniform uint passes;
        void main() {
            int i = getGlobalIndex();
            if (i != 9) return;
            for (uint n = 0u; n < passes; ++n) counts[i] += 1u;
            if (passes > 0u) return;
            counts[0] = 1u;
        })");
    const auto count = [&](std::uint32_t passes) {
        const Buffer<std::uint32_t> counts(gpu(), 10);
        program.dispatch(10, counts, passes);
        return counts.read().back();
    };
    CHECK(count(65'000) == 65'000);
    try {
        const std::uint32_t past_the_cap = count(70'000);
        CHECK(past_the_cap == 70'000);
    } catch (const Error& error) {
        CHECK(error.code() == Errc::loop_cap);
    }
    CHECK(count(3) == 3);
}

TEST_CASE("the group size converts to other vectors without crashing the compiler") {
    const Buffer<float> result(gpu(), 1);
    const Program program(gpu(), R"(
        layout(local_size_x = 4, local_size_y = 2) in;
        buffer Result { float result; };
        uniform int axis;
        const uvec3 constant = uvec3(gl_WorkGroupSize);
        vec3 size() { return vec3(gl_WorkGroupSize); }
        void main() { ivec3 whole = ivec3(gl_WorkGroupSize); result = size()[axis] + float(whole[axis] + constant.x); })");
    program.dispatch(1, result, 1);
    CHECK(result.read().front() == 8);
}
