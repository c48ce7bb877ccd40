// Values, operators, control flow and functions.

#include "kernel/evaluate.hpp"

#include <bit>
#include <clocale>
#include <numeric>

namespace language_test {

using namespace glisk::shader;
using test::changed;
using test::evaluate;
using Ints = std::vector<int>;

struct Span {
    float low;
    int steps[2];
    friend bool operator==(const Span&, const Span&) = default;
};
GLISK_STRUCT(Span, low, steps);

TEST_CASE("two arrays are added in seven lines") {
    glisk::Context& gpu = test::gpu();
    glisk::Buffer<float> a(gpu, {1, 2, 3}), b(gpu, {10, 20, 30}), c(gpu, 3);
    glisk::Kernel add(gpu, [](Array<const float> x, Array<const float> y, Array<float> sum) {
        sum[getGlobalId().x] = x[getGlobalId().x] + y[getGlobalId().x];
    });
    add.dispatch(c.size(), a, b, c);
    CHECK(c.read() == std::vector<float>{11, 22, 33});
}

TEST_CASE("saxpy touches only its threads, and can be a member") {
    struct Solver {
        glisk::Kernel<void(Array<float>, Array<const float>, Float)> saxpy{
            test::gpu(), [](Array<float> y, Array<const float> x, Float scale) {
                Int i = getGlobalId().x;
                GLISK_IF (x[i] > 0.f) {
                    y[i] += scale * x[i];
                }
            }};
    } solver;
    const glisk::Buffer<float> y(test::gpu(), {1, 1, 1, 1});
    const glisk::Buffer<float> x(test::gpu(), {1, -2, 3, 4});
    solver.saxpy.dispatch(3, y, x, 2.f);
    solver.saxpy.dispatch(1, y, x, 10);
    CHECK(y.read() == std::vector<float>{13, 1, 7, 1});
}

TEST_CASE("scalar types mix as in C++") {
    CHECK(evaluate([](Int a, Float b) { return a / 2 + b * 0.5; }, 7, 3.f) == 4.5f);
    CHECK(evaluate([](Int a, UInt b) { return (a + b) >> 1; }, -4, 2U) == 0x7fffffffU);
    CHECK(evaluate([](UInt a) { return a & ~3; }, 0xffffffffU) == 0xfffffffcU);
    CHECK(evaluate([](Float a) { return Int(a) + Int(a < 0); }, -2.7f) == -1);
    CHECK(evaluate([](Double a) { return a + 0.1; }, 0.2) == 0.2 + 0.1);
    CHECK(evaluate([](Int a) { return -(-a) - -1 + +a; }, 3) == 7);
    CHECK(evaluate([](Bool a, Bool b) { return IVec3(a & b, a | b, a ^ b); }, true, false) == glm::ivec3(0, 1, 1));
}

TEST_CASE("% and / truncate, whatever the signs") {
    const glm::ivec4 a(7, -7, 7, -7);
    const glm::ivec4 b(3, 3, -3, -3);
    CHECK(evaluate([](IVec4 x, IVec4 y) { return x % y; }, a, b) == a % b);
    CHECK(evaluate([](IVec4 x, IVec4 y) { return x / y; }, a, b) == a / b);
    CHECK(evaluate([](IVec4 x) { return IVec4(x %= 4); }, a) == a % 4);
}

TEST_CASE("vectors and matrices agree with glm") {
    const glm::vec4 v(1, 2, 3, 4);
    const glm::mat3x2 m(1, 2, 3, 4, 5, 6);
    const auto swizzles = [](Vec4 a, Int i) {
        a.zx() = a.xy();
        a.wzyx().xy() += 10;
        a.yx()[i] *= 2;
        return Vec4(a.bgr(), a[3]);
    };
    CHECK(evaluate(swizzles, v, 1) == glm::vec4(11, 2, 4, 14));
    CHECK(evaluate([](Mat3x2 a, Vec4 b) { return a * b.xyz() + 1; }, m, v) == m * glm::vec3(v) + 1.f);
    CHECK(evaluate([](Mat3x2 a, Vec4 b) { return b.xy() * a; }, m, v) == glm::vec2(v) * m);
    CHECK(evaluate([](Mat3x2 a) { return transpose(a) * a; }, m) == glm::transpose(m) * m);
    CHECK(evaluate([=](Vec4 a) { return outerProduct(a.xy(), glm::vec3(v)) + m; }, v) ==
          glm::outerProduct(glm::vec2(v), glm::vec3(v)) + m);
    CHECK(evaluate([](Float a) { return inverse(Mat2(a))[1].y * determinant(Mat2(a, 0, 0, 3)); }, 2.f) == 3.f);
    CHECK(evaluate([](Vec4 a) { return select(a > 2, IVec4(a), -1); }, v) == glm::ivec4(-1, -1, 3, 4));
    CHECK(evaluate([](Vec4 a) { return select(!(a <= 2), a, 0); }, v) == glm::vec4(0, 0, 3, 4));
    CHECK(evaluate([=](Vec4 a) { return IVec3(a == v, any(a > 3), all(a > 3)); }, v) == glm::ivec3(1, 1, 0));
}

TEST_CASE("built-in functions spread scalars and write their outputs") {
    CHECK(evaluate([](Vec2 a) { return clamp(a, 0, Vec2(1, 5)) + max(2, a) + step(3, a); }, glm::vec2(-1, 4)) ==
          glm::vec2(2, 9));
    CHECK(evaluate([](Int a) { return sqrt(a) + bitCount(a) + findMSB(a); }, 16) == 9.f);
    const auto outputs = [](Array<unsigned> a) {
        a[0] = uaddCarry(a[0], a[1], a[1]);
        umulExtended(a[2], 4, a[2], a[3]);
    };
    CHECK(changed<unsigned>({~0U, 3, 0x80000001U, 0}, outputs) == std::vector<unsigned>{2, 1, 2, 4});
}

TEST_CASE("constants keep every bit") {
    const std::vector<std::uint32_t> bits{0x7f800000, 0xff800000, 0x7fc00123, 0x00000001,
                                          0x80000000, 0x3dcccccd, 0x7f7fffff, 0x00800000};
    const auto store = [&](Array<unsigned> a) {
        for (std::size_t i = 0; i < bits.size(); ++i) a[i] = floatBitsToUint(Float(std::bit_cast<float>(bits[i])));
    };
    CHECK(changed(std::vector<unsigned>(bits.size()), store) == bits);
    constexpr int lowest = std::numeric_limits<int>::min();
    CHECK(evaluate([=](Int a) { return a + lowest; }, 1) == lowest + 1);
    REQUIRE_ERROR(evaluate([](Int a) { return a + (std::size_t{1} << 32); }, 1), out_of_range, "4294967296", "an int");
}

TEST_CASE("a copy is a new variable and a reference is not") {
    const auto copies = [](Array<int> a) {
        auto copy = a[0];
        copy += 100;
        Int moved = std::move(a[1]);
        moved += 100;
        a[2] += copy + moved;
    };
    CHECK(changed<int>({1, 2, 3}, copies) == Ints{1, 2, 206});
    const auto references = [](Array<int> a) {
        Int i = 0;
        auto&& first = a[i++];
        auto& second = a[i++];
        first = 10;
        second += first;
        std::swap(a[i], first);
    };
    CHECK(changed<int>({1, 2, 3}, references) == Ints{3, 12, 10});
    const auto rotation = [](Int a, Int b) {
        GLISK_FOR (Int i = 0, i < 10, i++) {
            a += b;
            std::swap(a, b);
        }
        return a;
    };
    CHECK(evaluate(rotation, 0, 1) == 55);
}

TEST_CASE("a load stays before a store to the same buffer under another name") {
    const glisk::Buffer<int> buffer(test::gpu(), {1, 2, 0});
    const glisk::Kernel kernel(test::gpu(), [](Array<int> a, Array<int> b) {
        Int before = a[0];
        b[0] = 50;
        Int added = a[1];
        atomicAdd(a[1], 5);
        b[2] = before + added;
    });
    kernel.dispatch(1, buffer, buffer);
    CHECK(buffer.read() == Ints{50, 7, 3});
    const glisk::Kernel reread(test::gpu(), [](Array<const int> a, Array<int> b) {
        Int before = a[0];
        b[0] = 9;
        b[1] = before + a[0];
    });
    reread.dispatch(1, buffer, buffer);
    CHECK(buffer.read() == Ints{9, 59, 3});
    const glisk::Kernel chain(test::gpu(), [](Array<const int> a, Int k, Array<int> b, Array<const int> c) {
        b[0] = a[0] + k;
        b[1] = a[1] + 100 * a.length() + 1000 * c.length() + c[0];
    });
    chain.dispatch(1, buffer.slice(0, 2), 1, buffer.slice(1), buffer.slice(2));
    CHECK(buffer.read() == Ints{9, 10, 1213});
}

TEST_CASE("&& and || skip the loads and side effects on their right") {
    const auto effects = [](Array<int> a) {
        const Bool no = a[0] > 5;
        Int calls = 0;
        a[1] = Int(no && atomicAdd(a[2], 1) >= 0) + Int(!no || ++calls > 0) + 10 * Int(no || (calls += 100) > 0);
        a[3] = calls;
    };
    CHECK(changed<int>({0, 0, 0, 0}, effects) == Ints{0, 11, 0, 100});

    const std::string text = glisk::trace_kernel([](Array<int> a, Int i) {
        const auto squared = [](Int x) { return x * x; };
        GLISK_IF (i < a.length() && squared(a[i]) > 4) {
            a[0] = 1;
        }
    });
    CHECK(text.find("if (v0) {") < text.find("array0[value1]"));
}

TEST_CASE("loops with tests and steps of several statements") {
    const auto loops = [](Int n) {
        const auto squared = [](Int x) { return x * x; };
        Int sum = 0;
        GLISK_FOR (Int i = 0, squared(i + 1) < n, i += squared(i % 2 + 1)) {
            GLISK_IF (i == 1) {
                GLISK_CONTINUE;
            }
            sum += i;
        }
        GLISK_WHILE (true) {
            GLISK_SWITCH (++sum % 4) {
                GLISK_CASE (0) {
                    GLISK_CONTINUE;
                }
                GLISK_CASE (1, 2) {
                    GLISK_BREAK;
                }
                GLISK_DEFAULT { sum += 100; }
            }
            GLISK_IF (sum > 100) {
                GLISK_BREAK;
            }
        }
        return sum;
    };
    CHECK(evaluate(loops, 101) == 115);
}

TEST_CASE("structs, local arrays and constant arrays") {
    const auto structs = [](Struct<Span> span, Int i) {
        Struct<Span> other(2.f, FixedArray<int, 2>(5, 6));
        other.steps[i] += span.steps[0];
        span = select(i > 0, other, span);
        span.low += Struct<Span>().low + Struct<Span>(Span{4, {}}).low;
        return span;
    };
    CHECK(evaluate(structs, Span{1, {20, 30}}, 1) == Span{6, {5, 26}});
    const auto arrays = [](Int i) {
        FixedArray<float> counts(100);
        const auto& weights = constantArray(std::vector{0.5f, 1.5f, 2.5f});
        counts[i + 90] += weights[i];
        return counts[92] + counts[99] + weights.length();
    };
    CHECK(evaluate(arrays, 2) == 5.5f);
    REQUIRE_ERROR(evaluate([] { return Float(FixedArray<float, 4>()[4]); }), out_of_range, "index 4", "float[4]");
}

TEST_CASE("a Function prints once, returns early and writes its references") {
    const Function gcd("gcd", [](Int a, Int b, Int& steps) {
        GLISK_WHILE (true) {
            GLISK_IF (b == 0) {
                GLISK_RETURN(a);
            }
            a %= b;
            std::swap(a, b);
            ++steps;
        }
        return a;
    });
    const Function bump("bump", [](Array<int> a, Int i) { a[i] += 1000; });
    const auto kernel = [&](Array<int> a) {
        a[0] = gcd(a[0], 18, a[2]);
        a[1] = gcd(a[1], 5, a[2]);
        bump(a, 0);
        bump(a, 1);
    };
    CHECK(changed<int>({48, 10, 0}, kernel) == Ints{1006, 1005, 4});
    const std::string text = glisk::trace_kernel(kernel);
    CHECK(text.contains("int gcd(int v0, int v1, inout int v2) {"));
    CHECK(!text.contains("gcd2"));
    CHECK(!text.contains("bump2"));
}

TEST_CASE("GLSL is imported by format, as text and from modules") {
    const auto less = intrinsic<Float(Float, Float)>("{1} - {0}");
    CHECK(evaluate([&](Float a) { return 2 * less(a + 1, 10); }, 3.f) == 12.f);
    const auto add = intrinsic<int(int&, int)>("atomicAdd({0}, {1})");
    CHECK(changed<int>({1, 2}, [&](Array<int> a) { a[1] = add(a[0], 5); }) == Ints{6, 1});

    const auto widen = glisk::glsl<Span>(R"(
        #define STEP 2
        float twice(float x) { return STEP * x; } // A helper.
        Span f(Span s, out int count) { s.low = twice(s.low); count = STEP; return s; })");
    const auto other = glisk::glsl<float>("float f(float x) { return x + 1.0; }");
    const auto both = [&](Struct<Span> span) {
        Int count;
        span = widen(span, count);
        return other(span.low) + count;
    };
    CHECK(evaluate(both, Span{4, {}}) == 11.f);

    const auto draws = [](UInt seed) {
        Random generator = makeRandom(seed, 2);
        Random copy = generator; // NOLINT(performance-unnecessary-copy-initialization): drawing changes it
        return UVec3{randomUint(generator), randomUint(generator), randomUint(copy)};
    };
    const glm::uvec3 drawn = evaluate(draws, 1U);
    CHECK((drawn.x != drawn.y && drawn.x == drawn.z));

    REQUIRE_ERROR(glisk::glsl<int>("float f() { return 1.0; }"), wrong_type, "'f' returns float", "int");
    REQUIRE_ERROR(glisk::glsl<int>("1 + 2"), invalid_value, "definition of a function");
    REQUIRE_ERROR(evaluate([&] { return other(1.f, 2.f); }), wrong_type, "takes 1 arguments");
    REQUIRE_ERROR(intrinsic<int(int)>("abs({1})"), invalid_value, "{1}", "1 arguments");
    REQUIRE_ERROR(intrinsic<int(int)>("{0}; discard"), invalid_value, "one expression");
}

TEST_CASE("pieces of text stand together in one shader") {
    const glisk::TypeInfo& type = glisk::type_info<Span>();
    const auto raise = glisk::glsl<Span>("Span f(Span s) { s.low += 1.0; return s; }");
    const auto scale = glisk::glsl<Span>("Span f(Span s) { s.steps[1] *= 3; return s; }");
    const std::string text = "buffer Words { uint words[]; };\n" + glisk::word_loader(type, "load", "words") +
                             glisk::trace_function<Span>("first", raise) + glisk::word_storer(type, "store", "words") +
                             glisk::trace_function<Span>("second", [&](auto s) { return scale(raise(s)); }) +
                             "void main() { store(3u, second(first(load(0u)))); }";
    const glisk::Buffer<Span> spans(test::gpu(), {Span{1, {2, 3}}, Span{}});
    glisk::Program(test::gpu(), text).dispatch(1, spans.as<std::uint32_t>());
    CHECK(spans.read()[1] == Span{3, {2, 9}});
}

} // namespace language_test
