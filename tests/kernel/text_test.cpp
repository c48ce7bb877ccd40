// The printed text is compared in full, so these tests also show that every C++ compiler prints the same.

#include "support/support.hpp"

#include <glisk/kernel.hpp>

#include <cstdlib>
#include <locale>

namespace text_test {

using namespace glisk::shader;

struct Particle {
    glm::vec3 position;
    float mass;
    glm::vec3 velocity;
};
GLISK_STRUCT(Particle, position, mass, velocity);

// From "void main" or the first function on.
std::string functions_of(const std::string& text) {
    return text.substr(text.find("\n\n", text.find("in;\n\n") + 5) + 1);
}

TEST_CASE("FShade's add prints as it would be written") {
    const auto add = [](Array<const float> a, Array<const float> b, Array<float> c) {
        Int i = getGlobalId().x;
        c[i] = a[i] + b[i];
    };
    CHECK(glisk::trace_kernel(add, {.local_size = 64, .names = {"a", "b", "c"}}) == R"(#version 430
layout(local_size_x = 64) in;

layout(std430) readonly buffer ABuffer { float a[]; };
layout(std430) readonly buffer BBuffer { float b[]; };
layout(std430) buffer CBuffer { float c[]; };

void main() {
    int id = int(gl_GlobalInvocationID.x);
    c[id] = a[id] + b[id];
}
)");
}

TEST_CASE("control flow prints as statements") {
    const auto kernel = [](Array<int> a, Int n) {
        Int sum = named("sum", 0);
        GLISK_FOR (Int i = 0, i < n, ++i) {
            GLISK_IF (i < a.length() && a[i] < 0) {
                GLISK_CONTINUE;
            } else GLISK_IF (a[i] == 7) {
                GLISK_BREAK;
            } else {
                sum += (a[i] + 1) * 2 - (n - i);
            }
        }
        GLISK_WHILE (sum > 100) {
            sum >>= 1;
        }
        GLISK_SWITCH (sum) {
            GLISK_CASE (1, 2) {
                GLISK_RETURN();
            }
            GLISK_DEFAULT { sum = -sum; }
        }
        a[0] = sum;
    };
    CHECK(functions_of(glisk::trace_kernel(kernel, {.names = {"a", "n"}})) == R"(
void main() {
    int sum = 0;
    for (int i = 0; i < n; i++) {
        if (i < a.length() && a[i] < 0) {
            continue;
        } else if (a[i] == 7) {
            break;
        } else {
            sum += (a[i] + 1) * 2 - (n - i);
        }
    }
    while (sum > 100) {
        sum >>= 1;
    }
    switch (sum) {
    case 1:
    case 2: {
        return;
    }
    default: {
        sum = -sum;
        break;
    }
    }
    a[0] = sum;
}
)");
}

Float squared(const Float& x) { return x * x; }

Float at_least(Float x, const Float& low) {
    GLISK_IF (x < low) {
        x = low;
    }
    return x;
}

TEST_CASE("the order in which C++ evaluates arguments does not show") {
    const auto kernel = [](Array<float> a, Float k) {
        a[0] = squared(a[1] + k) * squared(a[2] - k) + max(at_least(a[3], k), at_least(a[4], 2.f));
    };
    CHECK(functions_of(glisk::trace_kernel(kernel, {.names = {"a", "k"}})) == R"(
void main() {
    float v0 = a[1] + k;
    float v1 = a[2] - k;
    float v2 = a[3];
    if (v2 < k) {
        v2 = k;
    }
    float v3 = a[4];
    if (v3 < 2.0) {
        v3 = 2.0;
    }
    a[0] = v0 * v0 * (v1 * v1) + max(v2, v3);
}
)");
}

TEST_CASE("a tight struct is read as words") {
    const auto kernel = [](Array<Particle> p, Float dt) {
        auto& particle = p[getGlobalId().x];
        particle.position += dt * particle.velocity;
        particle.mass *= 2;
    };
    CHECK(functions_of(glisk::trace_kernel(kernel, {.names = {"p", "dt"}})) == R"(
vec3 p_load_vec3(int word) {
    return vec3(uintBitsToFloat(p[word]), uintBitsToFloat(p[word + 1]), uintBitsToFloat(p[word + 2]));
}

void p_store_vec3(int word, vec3 value) {
    p[word] = floatBitsToUint(value.x);
    p[word + 1] = floatBitsToUint(value.y);
    p[word + 2] = floatBitsToUint(value.z);
}

void main() {
    int id = int(gl_GlobalInvocationID.x);
    p_store_vec3(7 * id, p_load_vec3(7 * id) + dt * p_load_vec3(7 * id + 4));
    p[7 * id + 3] = floatBitsToUint(uintBitsToFloat(p[7 * id + 3]) * 2.0);
}
)");
}

TEST_CASE("a callable is traced into a function of any name") {
    static_assert(std::is_same_v<Traced<glm::vec3>, Vec3> && std::is_same_v<Host<Mat4x3>, glm::mat4x3>);
    static_assert(std::is_same_v<Host<Traced<Particle>>, Particle> && std::is_same_v<Traced<std::uint8_t>, UInt>);
    const auto above = [](auto v, Float limit) { return v > limit; };
    static_assert(std::is_same_v<glisk::TracedResult<decltype(above), float, float>, bool>);
    CHECK(glisk::trace_function<float, float>("keep", above) ==
          "bool keep(float v0, float v1) {\n    return v0 > v1;\n}\n");

    const auto add = glisk::glsl<float>("const float k = 2.0;\nfloat add(float a, float b) { return a + k * b; }");
    CHECK(glisk::trace_function<float, int>("op", add) == R"(const float op_k = 2.0;
float op_add(float a, float b) { return a + op_k * b; }

float op(float v0, int v1) {
    return op_add(v0, float(v1));
}
)");
}

TEST_CASE("a computed index into a vector stays out of a loop's header") {
    const std::string text = glisk::trace_function<glm::ivec2, int>("f", [](IVec2 v, Int i) {
        GLISK_WHILE (v[i] < 9) v += 1;
        return v;
    });
    CHECK(text.contains("while (true) {\n        if (!(v0[v1] < 9)) break;"));
}

TEST_CASE("a name is changed only where GLSL needs that") {
    const auto kernel = [](Array<float> a, Float edge, Float low, Float gain) { a[0] = step(edge, low) * gain; };
    CHECK(functions_of(glisk::trace_kernel(kernel, {.names = {"output", "step", "gl_low", "length"}})) ==
          "\nvoid main() {\n    output_[0] = step(step2, my_gl_low) * length;\n}\n");
}

TEST_CASE("numbers print the same in a locale that groups digits") {
    struct Continental : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\1"; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Continental));
    const std::string text = glisk::trace_function<float>("f", [](Float x) { return x * 1234.5f + 1000 * Int(x); });
    std::locale::global(before);
    CHECK(text == "float f(float v0) {\n    return v0 * 1234.5 + float(1000 * int(v0));\n}\n");
}

TEST_CASE("a chain of 10,000 operations gives short lines") {
    const std::string text = glisk::trace_kernel([](Array<float> a) {
        std::vector<Float> chain{a[0]};
        chain.reserve(10'001);
        for (int i = 0; i < 10'000; ++i) chain.push_back(chain.back() * 3);
        a[0] = chain.back();
    });
    CHECK(std::count(text.begin(), text.end(), '*') == 10'000);
    CHECK(std::count(text.begin(), text.end(), '\n') > 900);
}

#ifdef GLISK_GLSLANG
// Keeps a result alive.
#define USE(call) out[0] += Vec4(Float(call))

void use_every_builtin(Array<glm::vec4> out, Vec3 f, DVec2 d, IVec3 i, UVec2 u, Mat3 m) {
    const BVec3 b = f > 0;
    USE(radians(f) + degrees(f) + sin(f) + cos(f) + tan(f) + asin(f) + acos(f) + atan(f) + atan(f, 1) + sinh(f));
    USE(cosh(f) + tanh(f) + asinh(f) + acosh(f) + atanh(f) + pow(f, 2) + exp(f) + log(f) + exp2(f) + log2(f));
    USE(sqrt(d) + inversesqrt(d) + abs(i.xy()) + sign(d) + floor(d) + trunc(d) + round(d) + roundEven(d) + ceil(d));
    USE(fract(f) + mod(f, 2) + min(i, 1) + max(f, i) + clamp(f, 0, 1) + mix(f, 1, 0.5) + mix(f, -f, b) + step(0, f));
    USE(smoothstep(0, 1, f) + fma(f, 2, 1) + ldexp(f, i) + floatBitsToInt(f) + floatBitsToUint(f) + intBitsToFloat(i));
    USE(uintBitsToFloat(u) + unpackUnorm2x16(packUnorm2x16(f.xy())) + unpackSnorm2x16(packSnorm2x16(f.xy())));
    USE(unpackUnorm4x8(packUnorm4x8(f.xyzz())) + unpackSnorm4x8(packSnorm4x8(f.x)) + packDouble2x32(u));
    USE(unpackHalf2x16(packHalf2x16(f.xy())) + unpackDouble2x32(d.x) + length(d) + distance(f, 1) + dot(f, i));
    USE(cross(f, f) + normalize(f) + faceforward(f, f, f) + reflect(f, f) + refract(f, f, 1.5));
    USE(matrixCompMult(m, m) + outerProduct(f, f) + transpose(m) * determinant(m) + inverse(m) - Mat3(Mat4(m)));
    USE(any(lessThan(f, f)) | all(lessThanEqual(i, i)) | any(greaterThan(u, u)) | any(greaterThanEqual(d, d)));
    USE(any(equal(b, not_(b))) | any(notEqual(f, f)) | any(isnan(f)) | any(isinf(d)));
    USE(bitfieldExtract(i, 1, 2) + bitfieldInsert(i, i, 1, 2) + bitfieldReverse(i) + bitCount(i) + findLSB(i) +
        findMSB(i));
    USE(modf(f, f) + frexp(f, i));
    USE(uaddCarry(u, u, u) + usubBorrow(u, 1, u));
    imulExtended(i, i, i, i);
    umulExtended(u, u, u, u);
    USE((i << u.x) + (1 << i) + i % 3 + u.x % 3 + getLocalId() + getWorkGroupId() + getWorkGroupCount() +
        getWorkGroupSize());
}

void use_every_lookup(Array<glm::vec4> out, Sampler2D flat, ISampler3D volume, Sampler2DShadow shadow,
                      SamplerCubeArrayShadow cubes, USamplerBuffer line, Sampler2DMS samples, Sampler1DArray rows,
                      IImage2DArray layers, Image2DMS stored, AtomicUInt counter, Vec4 p) {
    const IVec3 at(p);
    USE(texture(flat, p.xy()) + textureOffset(flat, p.xy(), {1, 2}) + textureLod(volume, p.xyz(), 1));
    USE(textureLodOffset(rows, p.xy(), 1, 2) + textureGrad(rows, p.xy(), p.x, 1) + textureProj(flat, p));
    USE(textureGradOffset(flat, p.xy(), p.xy(), p.zw(), {1, 1}) + textureProjOffset(flat, p, {1, 1}));
    USE(textureProjLod(flat, p, 0) + textureProjLodOffset(flat, p, 0, {1, 1}) +
        textureProjGrad(flat, p, p.xy(), p.xy()));
    USE(textureProjGradOffset(flat, p, p.xy(), p.xy(), {1, 1}) + texture(shadow, p.xyz()) + texture(cubes, p, 0.5));
    USE(texelFetch(volume, at, 1) + texelFetch(line, at.x) + texelFetch(samples, at.xy(), 3));
    USE(texelFetchOffset(flat, at.xy(), 0, {1, 1}) + textureGather(flat, p.xy(), 2) +
        textureGather(shadow, p.xy(), 0.5));
    USE(textureGatherOffset(flat, p.xy(), at.xy(), 1) + textureQueryLevels(flat));
    USE(textureSize(flat) + textureSize(samples) + textureSize(line) + textureSize(cubes, 1).xy() + imageSize(stored));
    USE(imageAtomicCompSwap(layers, at, 0, 1) + imageLoad(layers, at) + stored.at(at.xy(), 1));
    USE(atomicCounter(counter) + atomicCounterIncrement(counter) + atomicCounterDecrement(counter));
}

#undef USE

TEST_CASE("glslang accepts every built-in function, and the helpers that we print") {
    const auto with_helpers = [](Array<Particle> p, Struct<Particle> given, Image2D image) {
        const SharedArray<float[4]> tile = allocateShared<float[4]>(8);
        FixedArray<Particle> local(20);
        p[getLocalIndex()].velocity.zx() = given.position.xy() + local[p.length() % -3].mass;
        tile[1][2] = atomicMax(p[0].mass, constantArray(std::array{1.f, std::numeric_limits<float>::infinity()})[1]);
        barrier();
        image[getGlobalId().xy()].rg() += tile[1][2];
    };
    const test::TempDir folder;
    for (const std::string& text : {glisk::trace_kernel(use_every_builtin), glisk::trace_kernel(use_every_lookup),
                                    glisk::trace_kernel(with_helpers)}) {
        INFO(text);
        const std::string command =
            '"' + std::string(GLISK_GLSLANG) + "\" \"" + folder.write("kernel.comp", text).string() + '"';
        CHECK(std::system(command.c_str()) == 0); // NOLINT(bugprone-command-processor): both paths are ours
    }
}
#endif

} // namespace text_test
