// A program of its own, since it replaces operator new.

#include "common.hpp"

#include <cstdlib>

namespace {

thread_local std::size_t allocations = 0;

// The first calls compile, plan and fill the pools.
template <class Action> std::size_t allocations_in_steady_use(Action action) {
    for (int i = 0; i < 3; ++i) action();
    const std::size_t before = allocations;
    action();
    return allocations - before;
}

} // namespace

void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    ++allocations;
    return std::malloc(bytes + (bytes == 0 ? 1 : 0));
}
void* operator new(std::size_t bytes) {
    if (void* memory = operator new(bytes, std::nothrow)) return memory;
    throw std::bad_alloc();
}
// Inlined, they make g++ see a free() of what new returned.
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

TEST_CASE("a repeated dispatch allocates nothing") {
    const Program program(gpu(), R"(
        layout(binding = 0) uniform atomic_uint hits;
        uniform sampler2D source;
        uniform Settings { vec2 at; float gain; };
        uniform float weights[4];
        buffer Result { float result[]; };
        void main() {
            atomicCounterIncrement(hits);
            for (int i = 0; i < 4; ++i) result[0] += gain * weights[i] * texture(source, at).x;
        })");
    struct Settings {
        glm::vec2 at;
        float gain;
    };
    const glisk::AtomicCounter hits(gpu());
    const Image image(gpu(), {.size = {4, 4}, .levels = 2});
    const Buffer<float> result(gpu(), 1);
    const Buffer<std::uint32_t> counts(gpu(), {1, 1, 1});
    const Floats weights(4);
    glisk::Binding binding = program.bind(hits, image, Settings{}, weights, result);
    float gain = 0;

    REQUIRE(allocations_in_steady_use([] { (void)Program(gpu(), "void main() {}"); }) > 0);
    REQUIRE(allocations_in_steady_use([&] {
                program.dispatch(1, {{"hits", hits},
                                     {"source", sampled(image.level(1))},
                                     {"Settings", Settings{{}, ++gain}},
                                     {"weights", weights},
                                     {"result", result}});
            }) == 0);
    REQUIRE(allocations_in_steady_use([&] { program.dispatch(1, hits, image, Settings{}, weights, result); }) == 0);
    REQUIRE(allocations_in_steady_use([&] { binding.set("gain", ++gain).set("result", result).dispatch(1); }) == 0);
    REQUIRE(allocations_in_steady_use([&] { binding.dispatch_indirect(counts); }) == 0);
    REQUIRE(allocations_in_steady_use([&] { binding.dispatch_indirect_threads(counts); }) == 0);
}
