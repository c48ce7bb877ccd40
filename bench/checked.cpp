// What checked mode costs. Each job's `glisk` is the kernel without checks.

#include "harness.hpp"

#include <glisk/glisk.hpp>

namespace {

/// With inputs of 1, every element that it writes becomes `expected`.
struct CheckedJob {
    const char* name;
    const char* text;
    glisk::Extent threads;
    std::size_t outputs;
    float expected;
    bool has_shared_memory = false;
};

constexpr std::size_t checked_elements = 1 << 20;
const char* const checked_buffers =
    "readonly buffer X { float x[]; }; buffer Y { float y[]; }; uniform int side = 1024;";

const CheckedJob checked_jobs[] = {
    {"saxpy", "void main() { int i = getGlobalId().x; y[i] = 2.0 * x[i] + 0.0 * y[i]; }", checked_elements,
     checked_elements, 2},
    {"stencil",
     R"(
        layout(local_size_x = 16, local_size_y = 4) in;
        void main() {
            ivec2 p = getGlobalId().xy;
            float sum = 0.0;
            for (int k = 0; k < 9; ++k) {
                ivec2 q = clamp(p + ivec2(k % 3, k / 3) - 1, 0, side - 1);
                sum += x[q.y * side + q.x];
            }
            y[p.y * side + p.x] = sum;
        })",
     {1024, 1024},
     checked_elements,
     9},
    {"tree-sum", R"(
        layout(local_size_x = 256) in;
        shared float sums[256];
        void main() {
            int i = getLocalIndex();
            sums[i] = x[getGlobalId().x];
            for (int reach = 128; reach > 0; reach /= 2) {
                barrier();
                if (i < reach) sums[i] += sums[i + reach];
            }
            if (i == 0) y[gl_WorkGroupID.x] = sums[0];
        })",
     checked_elements, checked_elements / 256, 256, true},
    {"tiled-matrix-product",
     R"(
        layout(local_size_x = 16, local_size_y = 16) in;
        shared float a[16][16], b[16][16];
        void main() {
            ivec2 p = getGlobalId().xy, own = getLocalId().xy;
            int n = side / 4;
            float sum = 0.0;
            for (int tile = 0; tile < n; tile += 16) {
                a[own.y][own.x] = x[p.y * n + tile + own.x];
                b[own.y][own.x] = x[(tile + own.y) * n + p.x];
                barrier();
                for (int k = 0; k < 16; ++k) sum += a[own.y][k] * b[k][own.x];
                barrier();
            }
            y[p.y * n + p.x] = sum;
        })",
     {256, 256},
     256 * 256,
     256,
     true},
};

bench::Case checked_case(const CheckedJob& job, const glisk::ContextOptions& options) {
    struct State {
        glisk::Context gpu;
        glisk::Buffer<float> x;
        glisk::Buffer<float> y;
        glisk::Program program;

        State(const CheckedJob& job, const glisk::ContextOptions& options)
            : gpu(options), x(gpu, std::vector<float>(checked_elements, 1.f)), y(gpu, job.outputs),
              program(gpu, std::string(checked_buffers) + job.text) {}
    };
    const auto state = std::make_shared<State>(job, options);
    return {[state, &job] { state->program.dispatch(job.threads, state->x, state->y); },
            [state, &job] {
                return state->y.read() == std::vector<float>(job.outputs, job.expected) ? "" : "the result is wrong";
            },
            [state] { state->gpu.finish(); }};
}

const bench::Topic checked_topic([] {
    for (const CheckedJob& job : checked_jobs) {
        const std::string name = std::string("checked/") + job.name;
        bench::add(name + "/glisk", [&job] { return checked_case(job, {}); });
        bench::add(name + "/bounds", [&job] { return checked_case(job, {.checked = true, .check_races = false}); });
        if (job.has_shared_memory) bench::add(name + "/races", [&job] { return checked_case(job, {.checked = true}); });
    }
});

} // namespace
