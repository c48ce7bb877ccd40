#include "checked/common.hpp"

#include <iostream>

using namespace glisk;

namespace {

struct Line {
    std::string text;
    std::string place;
    glm::uvec3 invocation;
    std::uint64_t dropped;
};

std::vector<Line> lines;

const Context& printing_gpu() {
    static const Context context({.print_bytes = 4096, .on_print = [](const Printed& printed) {
                                      lines.push_back({std::string(printed.text),
                                                       std::string(printed.file) + ':' + std::to_string(printed.line),
                                                       printed.invocation, printed.dropped});
                                  }});
    lines.clear();
    return context;
}

Program with_main(const std::string& body) { return {printing_gpu(), "void main() {\n" + body + "\n}"}; }

} // namespace

TEST_CASE("printf formats scalars and vectors") {
    const auto [arguments, expected] = GENERATE(table<std::string, std::string>({
        {R"("plain")", "plain"},
        {R"("%d %i %u %#x %03o 100%%\n", -3, true, 4000000000u, 255u, 8)", "-3 1 4000000000 0xff 010 100%\n"},
        {R"("%f|%6.2f|%-5g|%+.1e", 0.5, -1.239, 3.0, 1500.0)", "0.500000| -1.24|3    |+1.5e+03"},
        {R"x("(%v2d) (%.1v3f) (%v4u)", ivec2(-1, 2), vec3(1, 2, 3), bvec4(1, 0, 0, 1))x",
         "(-1, 2) (1.0, 2.0, 3.0) (1, 0, 0, 1)"},
        {R"("%.12lf %v2lg", 0.123456789012lf, dvec2(1, 2))", "0.123456789012 1, 2"},
        {R"("a \"quote\", // no comment\t" "and é")", "a \"quote\", // no comment\tand é"},
    }));
    const Program program = with_main("printf(" + arguments + ");");
    program.dispatch(1);
    REQUIRE(lines.size() == 1);
    CHECK(lines[0].text == expected);
    CHECK(lines[0].place == "shader:2");
    CHECK(program.glsl().find('"') == std::string::npos);
}

TEST_CASE("prints come in the order of invocations, and of calls within each") {
    const Program program(printing_gpu(), R"(layout(local_size_x = 2, local_size_y = 2) in;
        #define SHOW(x) printf("%d", x)
        void main() { int n = 3 * getGlobalIndex(); for (int k = 0; k < 2; ++k) SHOW(n++);
                      SHOW(n); })");
    for (int run = 0; run < 2; ++run) {
        lines.clear();
        program.dispatch({5, 3, 2});
        REQUIRE(lines.size() == 90);
        for (unsigned i = 0; i < 90; ++i) {
            CHECK(lines[i].text == std::to_string(i));
            CHECK(lines[i].place == (i % 3 == 2 ? "shader:4" : "shader:3"));
            CHECK(lines[i].invocation == glm::uvec3(i / 3 % 5, i / 15 % 3, i / 45));
        }
    }
}

TEST_CASE("prints that find no room are counted") {
    with_main(R"(printf("%d", getGlobalId().x);)").dispatch(1000);
    constexpr std::size_t kept = 4096 / 20;
    REQUIRE(lines.size() == kept + 1);
    for (std::size_t i = 0; i < kept; ++i) CHECK(lines[i].text == std::to_string(lines[i].invocation.x));
    CHECK(lines.back().dropped == 1000 - kept);
}

TEST_CASE("a format is checked against its arguments when it is compiled") {
    const auto row = GENERATE(table<std::string, std::string>({
        {R"(printf("%d %d", 1))", "asks for 2 values, but printf was given 1"},
        {R"(printf("%d", 1, 2))", "asks for 1 value, but printf was given 2"},
        {R"(printf("%f", 1))", "asks for float"},
        {R"(printf("%d", 1.5))", "asks for int, uint or bool"},
        {R"(printf("%f", vec3(0)))", "asks for float"},
        {R"(printf("%v2f", vec3(0)))", "asks for vec2"},
        {R"(printf("%lf", 1.5))", "asks for double"},
        {R"(printf("%f", mat2(0)))", "only scalars and vectors"},
        {R"(printf("%s", 1))", "'%s' is not a conversion"},
        {R"(printf("%n", 1))", "'%n' is not a conversion"},
        {R"(printf("%99999d", 1))", "is not a conversion"},
        {R"(printf("50%"))", "'%' is not a conversion"},
        {R"(printf("\q"))", "no escape"},
        {R"(printf(1))", "expected printf"},
        {R"(assert())", "expected printf"},
        {R"(assert(bvec2(true)))", "must be a bool"},
        {R"(assert(true, "%d"))", "but assert was given 0"},
    }));
    const std::string& call = std::get<0>(row);
    CAPTURE(call);
    REQUIRE_ERROR(with_main(call + ';'), compile_failed, "shader:2: error", std::get<1>(row));
}

TEST_CASE("a failed assert is an error with its line, its invocation and its message") {
    const Program program(printing_gpu(), R"(uniform int limit;
        void main() {
            int i = getGlobalId().x;
            assert(i < limit);
            if (i == 0) printf("still printed");
            assert(limit != 9, "%d at %.1v2f", i, vec2(i, 0.5));
        })");
    CHECK_NOTHROW(program.dispatch(8, 8));
    REQUIRE_ERROR(program.dispatch(8, 5), assertion_failed,
                  "shader:4: assertion 'i < limit' failed; in invocation (5, 0, 0) and 2 more");
    REQUIRE_ERROR(program.dispatch(1, 9), assertion_failed, "shader:6: assertion 'limit != 9' failed: 0 at 0.0, 0.5;");
    CHECK_NOTHROW(program.dispatch(8, 8));
    CHECK(lines.size() == 4);
}

TEST_CASE("a shader pays for printf only if it can call glisk's") {
    const Program unused(printing_gpu(), R"(void trace(int x) { printf("%d", x); assert(x > 0); } void main() {})");
    CHECK(unused.glsl().find("glisk_Debug") == std::string::npos);

    const Buffer<int> seen(printing_gpu(), 1);
    const Program own(printing_gpu(),
                      "buffer B { int seen; }; void assert(bool ok) { seen = 1; } void printf(int x) { seen += x; }"
                      "void main() { assert(false); printf(2); }");
    own.dispatch(1, seen);
    CHECK(seen.read().front() == 3);
    CHECK(own.glsl().find("glisk_Debug") == std::string::npos);
}

TEST_CASE("without a callback, prints go to standard error") {
    const Program program(test::gpu(), R"(void main() { printf("a %d", getGlobalId().x); printf("b\n"); })",
                          {.label = "k"});
    const std::ostringstream captured;
    std::streambuf* const original = std::cerr.rdbuf(captured.rdbuf());
    CHECK_NOTHROW(program.dispatch(2));
    std::cerr.rdbuf(original);
    CHECK(captured.str() == "k:1: (0, 0, 0): a 0\nk:1: (0, 0, 0): b\nk:1: (1, 0, 0): a 1\nk:1: (1, 0, 0): b\n");
}
