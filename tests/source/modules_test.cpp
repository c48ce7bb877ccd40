#include "support/support.hpp"

#include <glisk/glisk.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

using namespace glisk;
using test::gpu;

namespace {

constexpr std::size_t samples = 1 << 16;

/// The value of a GLSL expression in each of `samples` invocations, which have an index `i` and a generator `r`.
std::vector<float> draw(const std::string& expression) {
    const Buffer<float> values(gpu(), samples);
    Program(gpu(), R"(
        #include <glisk/random.glsl>
        buffer Out { float values[]; };
        void main() {
            uint i = uint(getGlobalIndex());
            Random r = makeRandom(7u, i);
            values[i] = float(EXPRESSION);
        })",
            {.defines = {{"EXPRESSION", expression}}})
        .dispatch(samples, values);
    return values.read();
}

double moment(const std::vector<float>& values, int power) {
    double sum = 0;
    for (const float value : values) sum += std::pow(value, power);
    return sum / double(values.size());
}

} // namespace

TEST_CASE("hashes and the generator are uniform") {
    const std::string expression =
        GENERATE("unitFloat(pcgHash(i))", "unitFloat(pcgHash(uvec2(i, 0))).y", "unitFloat(pcgHash(uvec3(0, 0, i))).x",
                 "unitFloat(pcgHash(uvec4(1, i, 1, 1))).z", "randomFloat(r)", "fract(randomFloat(r) - randomFloat(r))",
                 "randomBelow(r, 64u) / 64.0");
    INFO(expression);
    std::vector<double> bins(64);
    for (const float value : draw(expression)) bins.at(std::size_t(value * 64)) += 1;
    const double expected = double(samples) / 64;
    double chi_square = 0;
    for (const double count : bins) chi_square += (count - expected) * (count - expected) / expected;
    CHECK(chi_square > 28); // With 63 degrees of freedom, each tail has a chance below 1 in 10,000.
    CHECK(chi_square < 116);
}

TEST_CASE("a unit float never reaches 1") { CHECK(draw("unitFloat(~i)").front() == std::nextafter(1.f, 0.f)); }

TEST_CASE("normal numbers have the right moments") {
    const std::vector<float> values = draw(GENERATE("randomNormal(r)", "randomNormal2(r).y"));
    CHECK(std::abs(moment(values, 1)) < 0.02);
    CHECK(std::abs(moment(values, 2) - 1) < 0.03);
    CHECK(std::abs(moment(values, 4) - 3) < 0.2);
}

TEST_CASE("float atomics lose no update in buffers, shared memory or images") {
    const Program program(gpu(), R"(
        #include <glisk/atomics.glsl>
        layout(local_size_x = 64) in;
        readonly buffer In { float values[]; };
        buffer Direct { AtomicFloat direct[]; };
        buffer Grouped { AtomicFloat sum, lowest, highest; };
        layout(r32ui) uniform uimage2D texels;
        shared AtomicFloat group[3];

        void main() {
            if (getLocalIndex() < 3) storeFloat(group[getLocalIndex()], 0);
            barrier();
            float value = values[getGlobalIndex()];
            if (!isnan(value)) atomicAddFloat(direct[0], value); else value = -value;
            if (!isnan(value)) atomicAddFloat(group[0], value);
            if (!isnan(value)) imageAtomicAddFloat(texels, ivec2(0, 0), value);
            atomicMinFloat(direct[1], value);
            atomicMaxFloat(direct[2], value);
            atomicMinFloat(group[1], value);
            atomicMaxFloat(group[2], value);
            imageAtomicMinFloat(texels, ivec2(1, 0), value);
            imageAtomicMaxFloat(texels, ivec2(2, 0), value);
            barrier();
            if (getLocalIndex() != 0) return;
            atomicAddFloat(sum, loadFloat(group[0]));
            atomicMinFloat(lowest, loadFloat(group[1]));
            atomicMaxFloat(highest, loadFloat(group[2]));
        })");
    // Quarters this small add up exactly in any order.
    std::vector<float> values(4096);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = float(int(i * 37 % 1001) - 400) / 4;
    const float sum = std::accumulate(values.begin() + 1, values.end(), 0.f);
    values.front() = NAN;
    const std::vector expected{sum, -100.f, 150.f};

    const Buffer<float> direct(gpu(), 3);
    const Buffer<float> grouped(gpu(), 3);
    const Image texels(gpu(), {.size = {3, 1}, .format = Format::r32ui});
    program.dispatch(values.size(), Buffer<float>(gpu(), values), direct, grouped, texels);
    CHECK(direct.read() == expected);
    CHECK(grouped.read() == expected);
    const std::vector<std::uint32_t> bits = texels.read<std::uint32_t>();
    for (std::size_t i = 0; i < 3; ++i) CHECK(std::bit_cast<float>(bits[i]) == expected[i]);
}
