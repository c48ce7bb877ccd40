// The cost of one small dispatch that changes its program, its buffer and a uniform, or in a stream only its buffer.

#include "raw_gl.hpp"

#include <glisk/glisk.hpp>

#include <deque>

namespace {

using bench::gl;
using bench::gpu;

constexpr std::size_t dispatch_threads = 4096;
constexpr std::size_t buffer_count = 64;

const char* const add_source = R"(#version 430
layout(local_size_x = 256) in;
layout(std430, binding = 0) buffer Cells { uint cells[]; };
layout(location = 0) uniform uint amount;
void main() { cells[gl_GlobalInvocationID.x] += amount; })";

enum class Stream { dependent, independent, one_program };

// Which program, buffer and amount each turn takes, and what the buffers must then hold.
struct Turns {
    Stream stream;
    std::uint32_t turn = 0;
    std::array<std::uint32_t, buffer_count> sums{};

    // A dependent stream keeps one buffer.
    std::size_t next() {
        const std::size_t buffer = stream == Stream::dependent ? 0 : turn % buffer_count;
        ++turn;
        sums[buffer] += amount();
        return buffer;
    }

    [[nodiscard]] bool varies() const { return stream != Stream::one_program; }
    [[nodiscard]] std::uint32_t amount() const { return varies() ? turn : 1; }
    [[nodiscard]] std::size_t program() const { return varies() ? turn % 2 : 0; }

    [[nodiscard]] std::string check(const std::function<std::vector<std::uint32_t>(std::size_t)>& read) const {
        for (std::size_t i = 0; i < buffer_count; ++i)
            if (read(i) != std::vector(dispatch_threads, sums[i])) return "a buffer has the wrong sum";
        return "";
    }
};

// `every` is how many dispatches share a barrier: as few as the stream needs, or one each as most programs do.
bench::Case raw_dispatches(Stream stream, std::size_t every) {
    struct State {
        Turns turns;
        std::array<GLuint, 2> programs{bench::raw_program(add_source), bench::raw_program(add_source)};
        std::deque<bench::RawBuffer> buffers{};
    };
    const auto state = std::make_shared<State>(State{{stream}});
    for (std::size_t i = 0; i < buffer_count; ++i) state->buffers.emplace_back(std::vector<GLuint>(dispatch_threads));
    return {[=, &gl = gl()] {
                const std::size_t buffer = state->turns.next();
                const bool sets_all = state->turns.varies() || state->turns.turn == 1;
                if (sets_all) gl.UseProgram(state->programs[state->turns.program()]);
                gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, state->buffers[buffer].name);
                if (sets_all) gl.Uniform1ui(0, state->turns.amount());
                gl.DispatchCompute(dispatch_threads / 256, 1, 1);
                if (state->turns.turn % every == 0) gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
            },
            [=] { return state->turns.check([&](std::size_t i) { return state->buffers[i].read(); }); }};
}

enum class Way { bound, named, adopted_batch, adopted };

bench::Case glisk_dispatches(Stream stream, Way way) {
    struct State {
        Turns turns;
        std::optional<glisk::Context> adopted{};
        std::vector<glisk::Program> programs{};
        std::vector<glisk::Buffer<std::uint32_t>> buffers{};
        std::vector<glisk::Binding> bindings{};
        std::unique_ptr<glisk::Batch> batch{};
    };
    const auto state = std::make_shared<State>(State{{stream}});
    gpu().barrier();
    if (way >= Way::adopted_batch)
        state->adopted = glisk::Context::adopt([](const char* name) { return gpu().gl_function(name); });
    const glisk::Context& context = state->adopted ? *state->adopted : gpu();
    for (int i = 0; i < 2; ++i) state->programs.emplace_back(context, add_source);
    for (std::size_t i = 0; i < buffer_count; ++i) state->buffers.emplace_back(context, dispatch_threads);
    for (std::size_t i = 0; i < 2 * buffer_count; ++i)
        state->bindings.push_back(state->programs[i % 2].bind(state->buffers[i / 2], 1));

    return {[=, &context] {
                const std::size_t buffer = state->turns.next();
                const Turns& turns = state->turns;
                if (way == Way::adopted_batch && !state->batch) state->batch = std::make_unique<glisk::Batch>(context);
                if (way == Way::bound) {
                    glisk::Binding& binding = state->bindings[2 * buffer + turns.program()];
                    if (turns.varies()) binding.set("amount", turns.amount());
                    return binding.dispatch(dispatch_threads);
                }
                state->programs[turns.program()].dispatch(
                    dispatch_threads, {{"cells", state->buffers[buffer]}, {"amount", turns.amount()}});
            },
            [=] { return state->turns.check([&](std::size_t i) { return state->buffers[i].read(); }); },
            [=, &context] {
                state->batch.reset();
                context.finish();
            }};
}

const bench::Topic dispatch_topic([] {
    for (const auto& [way, job] : {std::pair{Way::bound, "dispatch-bound"},
                                   {Way::named, "dispatch-named"},
                                   {Way::adopted_batch, "dispatch-adopted-batch"},
                                   {Way::adopted, "dispatch-adopted"}}) {
        const std::string name = job;
        bench::add(name + "/dependent/glisk", [way = way] { return glisk_dispatches(Stream::dependent, way); });
        bench::add(name + "/dependent/raw-gl", [] { return raw_dispatches(Stream::dependent, 1); });
        if (way == Way::adopted) continue;
        for (const auto& [stream, input] :
             {std::pair{Stream::independent, "/independent"}, {Stream::one_program, "/one-program"}}) {
            bench::add(name + input + "/glisk", [way = way, stream = stream] { return glisk_dispatches(stream, way); });
            bench::add(name + input + "/raw-gl", [stream = stream] { return raw_dispatches(stream, buffer_count); });
            bench::add(name + input + "/raw-gl-barrier-each", [stream = stream] { return raw_dispatches(stream, 1); });
        }
    }
});

} // namespace
