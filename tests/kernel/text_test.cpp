// The printed text is compared in full, so these tests also show that every C++ compiler prints the same.

#include "support/support.hpp"

#include <glisk/kernel.hpp>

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

} // namespace text_test
