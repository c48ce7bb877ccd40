// Kernels in C++ beside the same kernels written in GLSL, and the time that tracing takes.

#include "../demos/kernels/mandelbrot.hpp"
#include "../demos/kernels/nbody.hpp"
#include "harness.hpp"

#include <random>

namespace bench {
namespace {

using namespace glisk::shader;

constexpr std::string_view mandelbrot_glsl = R"(
    layout(local_size_x = 8, local_size_y = 8) in;
    uniform vec2 corner;
    uniform float pixel_size;
    uniform int limit;
    layout(rgba8) writeonly uniform image2D target;
    vec4 shade(vec2 c) {
        vec2 z = vec2(0.0);
        for (int i = 0; i < limit; i++) {
            z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
            if (dot(z, z) > 256.0) {
                float time = float(i + 4) - log2(log2(dot(z, z)));
                return vec4(0.5 + 0.5 * cos(0.15 * time + vec3(3.0, 3.6, 4.0)), 1.0);
            }
        }
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    void main() {
        ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
        imageStore(target, pixel, shade(corner + pixel_size * vec2(pixel)));
    })";

constexpr std::string_view nbody_glsl = R"(
    layout(local_size_x = 128) in;
    struct Body { float x, y, z, mass, vx, vy, vz; };
    readonly buffer Before { Body before[]; };
    writeonly buffer After { Body after[]; };
    uniform float dt;
    shared vec4 tile[128];
    void main() {
        Body body = before[gl_GlobalInvocationID.x];
        vec3 position = vec3(body.x, body.y, body.z);
        vec3 pull = vec3(0.0);
        for (int first = 0; first < before.length(); first += 128) {
            uint j = first + gl_LocalInvocationIndex;
            tile[gl_LocalInvocationIndex] = vec4(before[j].x, before[j].y, before[j].z, before[j].mass);
            barrier();
            for (int i = 0; i < 128; i++) {
                vec4 source = tile[i];
                vec3 to = source.xyz - position;
                float nearness = inversesqrt(dot(to, to) + 0.01);
                pull += to * (source.w * nearness * nearness * nearness);
            }
            barrier();
        }
        vec3 velocity = vec3(body.vx, body.vy, body.vz) + dt * pull;
        position += dt * velocity;
        after[gl_GlobalInvocationID.x] = Body(position.x, position.y, position.z, body.mass, velocity.x, velocity.y, velocity.z);
    })";

constexpr std::string_view product_glsl = R"(
    layout(local_size_x = 16, local_size_y = 16) in;
    readonly buffer A { float a[]; };
    readonly buffer B { float b[]; };
    writeonly buffer C { float c[]; };
    uniform int n;
    shared float left[16][16], right[16][16];
    void main() {
        ivec2 id = ivec2(gl_GlobalInvocationID.xy), local = ivec2(gl_LocalInvocationID.xy);
        float sum = 0.0;
        for (int first = 0; first < n; first += 16) {
            left[local.y][local.x] = a[id.y * n + first + local.x];
            right[local.y][local.x] = b[(first + local.y) * n + id.x];
            barrier();
            for (int k = 0; k < 16; k++) sum += left[local.y][k] * right[k][local.x];
            barrier();
        }
        c[id.y * n + id.x] = sum;
    })";

void tiled_product(Array<const float> a, Array<const float> b, Array<float> c, Int n) {
    const auto left = allocateShared<float[16]>(16);
    const auto right = allocateShared<float[16]>(16);
    const IVec2 id = getGlobalId().xy();
    const IVec2 local = getLocalId().xy();
    Float sum;
    GLISK_FOR (Int first = 0, first < n, first += 16) {
        left[local.y][local.x] = a[id.y * n + first + local.x];
        right[local.y][local.x] = b[(first + local.y) * n + id.x];
        barrier();
        GLISK_FOR (Int k = 0, k < 16, ++k) sum += left[local.y][k] * right[k][local.x];
        barrier();
    }
    c[id.y * n + id.x] = sum;
}

/// One job done both ways. Each is checked against the other.
struct Twins {
    std::function<void()> traced;
    std::function<void()> by_hand;
    std::function<std::vector<float>()> result;
    float tolerance;
    std::size_t outliers = 0;
};

void add_twins(const std::string& name, const std::function<Twins()>& make) {
    for (const bool is_traced : {true, false})
        add(name + (is_traced ? "/glisk" : "/hand-written GLSL"), [=] {
            const Twins twins = make();
            return Case{is_traced ? twins.traced : twins.by_hand, [=] {
                            const std::vector<float> own = twins.result();
                            (is_traced ? twins.by_hand : twins.traced)();
                            const std::vector<float> other = twins.result();
                            std::size_t wrong = 0;
                            for (std::size_t i = 0; i < own.size(); ++i)
                                wrong += std::abs(own[i] - other[i]) <= twins.tolerance ? 0 : 1;
                            return wrong > twins.outliers ? std::to_string(wrong) + " values differ" : "";
                        }};
        });
}

std::shared_ptr<glisk::Buffer<float>> random_floats(std::size_t count) {
    std::vector<float> values(count);
    std::mt19937 engine(1);
    for (float& value : values) value = std::uniform_real_distribution<float>()(engine);
    return std::make_shared<glisk::Buffer<float>>(gpu(), values);
}

Twins mandelbrot_twins(int height) {
    const auto image = std::make_shared<glisk::Image>(gpu(), glisk::ImageOptions{.size = {height * 3 / 2, height}});
    const auto program = std::make_shared<glisk::Program>(gpu(), mandelbrot_glsl);
    const glm::vec2 corner(-2.4f, -1.2f);
    const float step = 2.4f / float(height);
    // Points on the boundary are chaotic.
    return {[=] { for_each_pixel(*image, demo::mandelbrot, corner, step, 256); },
            [=] { program->dispatch(image->size(), corner, step, 256, *image); }, [=] { return image->read<float>(); },
            0.01f, image->size().count() / 50};
}

Twins nbody_twins(std::size_t count) {
    const auto before = random_floats(7 * count);
    const auto after = random_floats(7 * count);
    const auto program = std::make_shared<glisk::Program>(gpu(), nbody_glsl);
    const auto kernel = std::make_shared<glisk::Kernel<decltype(demo::attract)>>(
        gpu(), demo::attract, glisk::KernelOptions{.local_size = demo::tile_size});
    return {[=] { kernel->dispatch(count, before->as<demo::Body>(), after->as<demo::Body>(), 1e-5f); },
            [=] { program->dispatch(count, *before, *after, 1e-5f); }, [=] { return after->read(); }, 1e-3f};
}

Twins product_twins(int n) {
    const auto a = random_floats(std::size_t(n) * std::size_t(n));
    const auto b = random_floats(a->size());
    const auto c = random_floats(a->size());
    const auto program = std::make_shared<glisk::Program>(gpu(), product_glsl);
    const auto kernel = std::make_shared<glisk::Kernel<decltype(tiled_product)>>(
        gpu(), tiled_product, glisk::KernelOptions{.local_size = {16, 16}});
    return {[=] { kernel->dispatch({n, n}, *a, *b, *c, n); }, [=] { program->dispatch({n, n}, *a, *b, *c, n); },
            [=] { return c->read(); }, 1e-2f};
}

void add_tracing(const std::string& input, const std::function<std::string()>& trace) {
    add("trace/" + input + "/glisk", [=] {
        const auto text = std::make_shared<std::string>();
        return on_cpu([=] { *text = trace(); }, [=] { return *text == trace() ? "" : "the text changed"; });
    });
}

const Topic kernels([] {
    // A CPU would take minutes over what fills a GPU.
    const bool is_small = gpu().info().is_software;
    const int height = is_small ? 384 : 4000; // Whole groups, which share evenly among a CPU's threads.
    const std::size_t bodies = is_small ? 2048 : 32768;
    const int rows = is_small ? 256 : 2048;
    add_twins("mandelbrot/" + std::to_string(height) + " rows", [=] { return mandelbrot_twins(height); });
    for (const std::size_t count : {bodies, 4 * bodies})
        add_twins("n-body/" + std::to_string(count) + " bodies", [=] { return nbody_twins(count); });
    add_twins("matrix product/" + std::to_string(rows) + " rows", [=] { return product_twins(rows); });

    add_tracing("a predicate", [] {
        return glisk::trace_function<float, float>("f", [](Float v, Float limit) { return v > limit; });
    });
    add_tracing("a hypotenuse", [] {
        return glisk::trace_function<float, float, float>(
            "f", [](Float u, Float v, Float k) { return k * sqrt(u * u + v * v); });
    });
    add_tracing("n-body", [] { return glisk::trace_kernel(demo::attract); });
    for (const int count : {1000, 10'000, 100'000})
        add_tracing(std::to_string(count) + " statements", [=] {
            return glisk::trace_kernel([=](Array<float> a, Float x) {
                for (int i = 0; i < count / 2; ++i) {
                    x += a[i] * 2;
                    GLISK_IF (x > 1) a[i] = x;
                }
            });
        });
});

} // namespace
} // namespace bench
