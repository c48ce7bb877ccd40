#include "prepare.hpp"
#include "support/limits.hpp"

#include <cmath>
#include <limits>

using namespace glisk;
using namespace test;
using namespace std::literals;

namespace {

/// What `text` expands to, with single spaces.
std::string expand(const std::string& text, const ProgramOptions& options = {}) {
    const std::string all = prepare("void main() { BEGIN\n" + text + "\nEND }", options).text;
    const std::size_t begin = all.find("BEGIN") + 5;
    std::istringstream words(all.substr(begin, all.rfind("END") - begin));
    std::string joined;
    for (std::string word; words >> word;) joined += (joined.empty() ? "" : " ") + word;
    return joined;
}

bool holds(const std::string& condition) { return expand("#if " + condition + "\nyes\n#endif") == "yes"; }

source::Shader load(const std::filesystem::path& file, std::vector<std::filesystem::path>& files,
                    const ProgramOptions& options = {}) {
    return source::prepare({source::read_file(file), file.filename().string(), file, options, {}}, files);
}

/// Macros M0 to M<levels>, each of which uses the one before twice.
std::string doubling_macros(const std::string& first, int levels) {
    std::string text = "#define M0 " + first + '\n';
    for (int i = 1; i <= levels; ++i)
        text += "#define M" + std::to_string(i) + repeat(" M" + std::to_string(i - 1), 2) + '\n';
    return text;
}

} // namespace

TEST_CASE("macros expand by the rules of C++") {
    CHECK(expand("#define A 1 + B\n#define B 2\nA") == "1 + 2");
    CHECK(expand("#define A A + B\n#define B A\nA B") == "A + A A + B");
    CHECK(expand("#define F(a, b) b a\nF((1, 2),\n 3) F") == "3 (1, 2) F");
    CHECK(expand("#define F (x)\nF") == "(x)");
    CHECK(expand("#define F(x) x\nF(F(F(1))) F(F)(2)") == "1 F(2)");
    CHECK(expand("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)") == "2*9*g");
    CHECK(expand("#define N 4\n#define CAT(a, b) a##b\n#define V(n) CAT(vec, n)\nCAT(x, N) V(N) CAT(, y) CAT(+, =)") ==
          "xN vec4 y +=");
    CHECK(expand("#define T(a, b, c) x a##b##c\nT(,,3) T(1,,3) T(,,)") == "x 3 x 13 x");
    CHECK(expand("#define A 1\n#undef A\nA\n#define A 2\n#define A 2\nA") == "A 2");
    CHECK(expand("#define LO\\\nNG 1 + \\\n 2\nLONG // a \\\n b") == "1 + 2");
    CHECK(expand("#define F(x) x\nF(\n#ifdef F\n1\n#else\n2\n#endif\n)") == "1");
    CHECK(expand("__LINE__ __FILE__ __VERSION__\n#line 70 3\n__LINE__ __FILE__") == "2 0 430 70 3");
}

TEST_CASE("tokens that expansion puts side by side stay apart") {
    CHECK(expand("#define M -1\n#define S /\n#define E\n-M /S S* +E+") == "- -1 / / / * + +");
}

TEST_CASE("conditions are evaluated") {
    for (const char* condition :
         {"1 + 2 * 3 == 7", "(1 << 40) > 0", "-1 < 0", "-1 > 0u", "0x1F == 037", "1 || 1 / 0", "0 ? 1 / 0 : 2",
          "!UNKNOWN", "defined GL_core_profile && !defined(X)", "-7 / 2 == -3", "~0 == -1", "10 - 3 - 2 == 5"}) {
        INFO(condition);
        CHECK(holds(condition));
        CHECK_FALSE(holds("!("s + condition + ')'));
    }
    CHECK(expand("#if 0\n#if 1 / 0\n#bad it's \"\n#endif\n#elif 1\na\n#elif 1 / 0\nb\n#else\nc\n#endif") == "a");
    const std::vector<std::string> extensions{"GL_X_y"};
    CHECK(has(prepare("#if GL_X_y\nvoid main() { yes; }\n#endif", {}, {430, extensions}).text, "yes"));
}

TEST_CASE("a faulty directive is named with its line") {
    REQUIRE_ERROR(prepare("\n#error no good"), compile_failed, "test.comp:2:", "no good");
    REQUIRE_ERROR(prepare("#if 1\n"), compile_failed, "test.comp:1:", "no #endif");
    REQUIRE_ERROR(prepare("#endif"), compile_failed, "no #if");
    REQUIRE_ERROR(prepare("#if 1\n#else\n#elif 1\n#endif"), compile_failed, "test.comp:3:", "follows an #else");
    REQUIRE_ERROR(prepare("#if 1 / 0\n#endif"), compile_failed, "divides by zero");
    REQUIRE_ERROR(prepare("#if 1.5\n#endif"), compile_failed, "'1.5' is not an integer");
    REQUIRE_ERROR(prepare("#inlcude <a>"), compile_failed, "did you mean 'include'");
    REQUIRE_ERROR(prepare("#version 45"), compile_failed, "#version 430");
    REQUIRE_ERROR(prepare("#define A 1\n#define A 2"), compile_failed, "test.comp:2:", "at test.comp:1");
    REQUIRE_ERROR(prepare("#define F(a, a)"), compile_failed, "parameters");
    REQUIRE_ERROR(prepare("#define F(a)\nF(1, 2)"), compile_failed, "takes 1");
    REQUIRE_ERROR(prepare("#define F(a)\nF(1"), compile_failed, "never closed");
    REQUIRE_ERROR(prepare("#define H #\nH define X"), compile_failed, "no macro can make one");
    REQUIRE_ERROR(prepare("\n/* open"), compile_failed, "test.comp:2:", "never closed");
    REQUIRE_ERROR(prepare("#line 40 \"other.glsl\"\n\nint\xC2\xA0x;"), compile_failed, "other.glsl:41:", "no-break");
}

TEST_CASE("defines keep their values, and stay tokens") {
    const auto spelled = [](Number number) { return expand("X", {.defines = {{"X", number}}}); };
    CHECK(spelled(std::size_t{8}) == "8");
    CHECK(spelled(4'000'000'000U) == "4000000000u");
    CHECK(spelled(std::numeric_limits<int>::min()) == "(-2147483647 - 1)");
    CHECK(spelled(true) == "true");
    CHECK(spelled(2.f) == "2.0");
    CHECK(spelled(std::nextafter(1.f, 2.f)) == "1.0000001");
    CHECK(spelled(std::numeric_limits<float>::infinity()) == "uintBitsToFloat(2139095040u)");
    CHECK(spelled(0.1) == "0.1");
    CHECK(expand("double d = X;", {.defines = {{"X", 0.1}}}).contains("packDouble2x32"));
    CHECK(expand("double d = X;", {.defines = {{"X", 0.25}}}) == "double d = 0.25lf;");
    CHECK(expand("#if ON && !OFF\nX\n#endif", {.defines = {{"ON", true}, {"OFF", false}, {"X", "a\nb // c"}}}) ==
          "a b");
    REQUIRE_ERROR(expand("", {.defines = {{"X", "1\n#error"}}}), invalid_value, "'X'", "'#'");
    for (const char* name : {"", "A B", "1A", "A(x)", "A\n", "A//"})
        REQUIRE_ERROR(expand("", {.defines = {{name}}}), invalid_value, "identifier");
    REQUIRE_ERROR(expand("#define X 2", {.defines = {{"X", 1}}}), compile_failed, "#ifndef X");
}

TEST_CASE("a file gives the same text however it was saved") {
    const std::string clean = prepare("#version 430\n#define A \\\n 1\n// note\nvoid main() { A; }\n").text;
    CHECK(prepare("\xEF\xBB\xBF#version 430\r\n#define A \\\r\n 1\r\n// n\xC3\xB6te\r\nvoid main() { A; }").text ==
          clean);
    CHECK(prepare("#version 430\r#define A \\\r 1\r/* n\xF6te */\rvoid main() { A; }\r\0"sv).text == clean);
    REQUIRE_ERROR(prepare("\xFF\xFE#\0v\0"sv), bad_file, "UTF-16");
    REQUIRE_ERROR(prepare("#\0v\0e\0"sv), bad_file, "UTF-16");
    REQUIRE_ERROR(prepare("\x03\x02\x23\x07\0\0\1\0"sv), bad_file, "SPIR-V");
}

TEST_CASE("includes are found beside the file, then in modules, include paths and the library") {
    const TempDir dir;
    const auto main = dir.write("main.comp", "#include \"sub\\a.glsl\"\n#include <c.glsl>\n#include \"d.glsl\"\n"
                                             "#include <glisk/random.glsl>\nvoid main() {}");
    dir.write("sub/a.glsl", "#version 450\n#include \"b.glsl\"\n#include \"../sub/b.glsl\"");
    const auto b = dir.write("sub/b.glsl", "#pragma once\nint beside;");
    dir.write("path/c.glsl", "int hidden;");
    dir.write("path/d.glsl", "int on_path;");
    std::vector<std::filesystem::path> files;
    const std::string text = load(main, files,
                                  {.include_paths = {dir.path() / "path"},
                                   .modules = {{"b.glsl", "int hidden;"}, {"c.glsl", "int in_module;"}}})
                                 .text;
    for (const char* name : {"beside", "in_module", "on_path", "pcgHash"}) CHECK(has(text, name));
    CHECK_FALSE(has(text, "hidden"));
    CHECK(text.find("beside") == text.rfind("beside"));
    CHECK(std::count(files.begin(), files.end(), b) == 1);

    files.clear();
    REQUIRE_ERROR(load(main, files), include_failed, "main.comp:2:", "cannot find 'c.glsl'");
    CHECK(files.back() == dir.path() / "c.glsl");
    REQUIRE_ERROR(source::read_file(dir.path() / "none"), io, "none");
    REQUIRE_ERROR(source::read_file(dir.path()), io, "folder");
}

TEST_CASE("a guarded cycle works, and a real one is named") {
    const Module b{"b", "#include \"a\"\nint b;"};
    CHECK(expand("#include \"a\"", {.modules = {{"a", "#ifndef A\n#define A\n#include \"b\"\n#endif"}, b}}) ==
          "int b;");
    REQUIRE_ERROR(expand("#include \"a\"", {.modules = {{"a", "#include \"b\""}, b}}), include_failed, "a -> b -> a");
}

TEST_CASE("what grows past the limits is refused") {
    const test::Cap cap(192, 40);
    const auto chain = [](int length, std::size_t fan_out) {
        ProgramOptions options{.modules = {{std::to_string(length), ""}}};
        for (int i = 1; i < length; ++i)
            options.modules.push_back(
                {std::to_string(i), repeat("#include <" + std::to_string(i + 1) + ">\n", fan_out)});
        return expand("#include <1>", options);
    };
    CHECK(chain(64, 1).empty());
    REQUIRE_ERROR(chain(65, 1), limit_exceeded, "past 64");
    REQUIRE_ERROR(chain(60, 2), limit_exceeded, "16 MiB");
    REQUIRE_ERROR(expand(doubling_macros("", 60) + "M60"), limit_exceeded, "a million tokens");
    REQUIRE_ERROR(expand(doubling_macros(";;;;;;;;", 60) + "M60"), limit_exceeded, "a million tokens");
    REQUIRE_ERROR(expand(doubling_macros(std::string(200, 'a'), 60) + "M60"), limit_exceeded, "16 MiB");
    REQUIRE_ERROR(expand("#if 0\n" + std::string(15 << 20, '(')), limit_exceeded, "a million tokens");
    const std::string comment = "//" + std::string(9 << 20, ' ');
    REQUIRE_ERROR(expand("#include <a>\n#include <b>", {.modules = {{"a", comment}, {"b", comment}}}), limit_exceeded,
                  "16 MiB");
    REQUIRE_ERROR(expand("#define C(x) x##x\n#define D(x) C(x)\n" + repeat("D(", 60) + 'a' + repeat(")", 60)),
                  limit_exceeded, "16 MiB");
    REQUIRE_ERROR(prepare(std::string((16 << 20) + 1, ' ')), limit_exceeded, "16 MiB");
}

TEST_CASE("deep nesting cannot overflow the stack") {
    constexpr std::size_t deep = 100'000;
    CHECK(expand(repeat("#if 1\n", deep) + "a\n" + repeat("#endif\n", deep)) == "a");
    std::string aliases;
    for (std::size_t i = 0; i < deep; ++i)
        aliases += "#define A" + std::to_string(i + 1) + " A" + std::to_string(i) + '\n';
    CHECK(expand(aliases + 'A' + std::to_string(deep)) == "A0");
    REQUIRE_ERROR(holds(repeat("(", deep)), compile_failed, "too deeply");
    REQUIRE_ERROR(holds(repeat("-", deep) + repeat("!", deep) + '1'), compile_failed);
    REQUIRE_ERROR(expand("#define F(x) x\n" + repeat("F(", deep) + repeat(")", deep)), limit_exceeded, "nested");
    REQUIRE_ERROR(expand(repeat("(", deep) + repeat(")", deep)), limit_exceeded, "nested");
    REQUIRE_ERROR(prepare(repeat("struct S {", deep)), limit_exceeded, "nested");
}

TEST_CASE("an expression that would overflow the driver's stack is refused, but long lists are not") {
    const auto chain = [](std::string_view link, std::size_t count) { return 'a' + repeat(link, count); };
    CHECK_NOTHROW(test::prepare_main("", chain("+a", 8192) + ';' + chain(",-a", 9000) + ';'));
    CHECK_NOTHROW(test::prepare_main("", repeat("if (a < 1) {}", 9000) + repeat("(" + chain("*a", 90) + ")+", 100)));
    for (const std::string& deep : {chain("+a", 8193), chain(".x", 8193), chain("[0]", 8194),
                                    "f(1, " + chain("+a", 5000) + ", 2)" + repeat("+a", 5000)})
        REQUIRE_ERROR(test::prepare_main("", deep + ';'), limit_exceeded, "test.comp:2", "8192 operators");
}

TEST_CASE("structs that nest or multiply past the limits are refused") {
    const auto nested = [](int depth, const std::string& members) {
        std::string text = "#define S0 int\n";
        for (int i = 0; i < depth; ++i)
            text += "struct S" + std::to_string(i + 1) + " { S" + std::to_string(i) + ' ' + members + "; };\n";
        return test::prepare_main(text);
    };
    CHECK(nested(256, "a").structs.size() == 256);
    REQUIRE_ERROR(nested(257, "a"), limit_exceeded, "test.comp:258", "nested past 256");
    CHECK(nested(16, "a, b").structs.size() == 16);
    REQUIRE_ERROR(nested(40, "a, b"), limit_exceeded, "'S17' has 131072 members", "65536");
}
