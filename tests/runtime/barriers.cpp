#include "common.hpp"

#include <glad/gl.h>
#undef MemoryBarrier

using glisk::Barrier;

namespace {

// Works inside the shared context through a loader that notes each glMemoryBarrier, since llvmpipe shows no race.
class BarrierSpy {
public:
    BarrierSpy() : context((gpu().barrier(), glisk::Context::adopt(load))), batch_(std::in_place, context) {
        context.barrier();
    }
    ~BarrierSpy() { batch_.reset(); }

    /// The bits of the one barrier that `action` issues.
    static Barrier bits_of(const std::function<void()>& action) {
        issued.clear();
        action();
        REQUIRE(issued.size() <= 1);
        return issued.empty() ? Barrier::none : Barrier(issued.front());
    }

    glisk::Context context;

private:
    static void GLAD_API_PTR note(GLbitfield bits) {
        issued.push_back(bits);
        real(bits);
    }

    static void* load(const char* name) {
        void* function = gpu().gl_function(name);
        if (std::string_view(name) != "glMemoryBarrier") return function;
        real = reinterpret_cast<PFNGLMEMORYBARRIERPROC>(function);
        return reinterpret_cast<void*>(note);
    }

    static inline PFNGLMEMORYBARRIERPROC real;
    static inline std::vector<GLbitfield> issued;
    std::optional<glisk::Batch> batch_;
};

} // namespace

#define BARRIER_OF(action) BarrierSpy::bits_of([&] { (void)(action); })

TEST_CASE("buffers get exactly the barriers that they need", "[unchecked]") {
    BarrierSpy spy;
    const glisk::Context& context = spy.context;
    const Buffer<glm::uvec4> a(context, {glm::uvec4(1)});
    const Buffer<glm::uvec4> b(context, 1);
    const Buffer<glm::uvec4> c(context, 1);
    const Buffer<glm::uvec4> d(context, 1);
    // Nothing here is declared readonly: the scan finds it out.
    const Program move(context, "buffer A { uvec4 from; }; buffer B { uvec4 to; }; void main() { to = from; }");
    const Program from_uniform(context,
                               "uniform A { uvec4 from; }; buffer B { uvec4 to; }; void main() { to = from; }");
    const Program count(context,
                        "layout(binding = 0) uniform atomic_uint n; void main() { atomicCounterIncrement(n); }");
    const Program idle(context, "void main() {}");
    // The first use of each kind covers whatever the host wrote.
    from_uniform.dispatch(1, a, d);
    count.dispatch(1, d.as<std::uint32_t>());
    idle.dispatch_indirect(a.as<std::uint32_t>());
    (void)d.read();
    move.dispatch(1, a, d);

    REQUIRE(BARRIER_OF(move.dispatch(1, a, b)) == Barrier::none);
    SECTION("independent") { REQUIRE(BARRIER_OF(move.dispatch(1, a, c)) == Barrier::none); }
    SECTION("read after write") {
        REQUIRE(BARRIER_OF(move.dispatch(1, b, c)) == Barrier::storage);
        REQUIRE(BARRIER_OF(move.dispatch(1, b, d)) == Barrier::none);
    }
    SECTION("write after read") { REQUIRE(BARRIER_OF(move.dispatch(1, c, a)) == Barrier::storage); }
    SECTION("write after write") { REQUIRE(BARRIER_OF(move.dispatch(1, c, b)) == Barrier::storage); }
    SECTION("as uniforms") { REQUIRE(BARRIER_OF(from_uniform.dispatch(1, b, c)) == Barrier::uniforms); }
    SECTION("two bits at once") {
        REQUIRE(BARRIER_OF(from_uniform.dispatch(1, b, a)) == (Barrier::uniforms | Barrier::storage));
    }
    SECTION("as counters") {
        REQUIRE(BARRIER_OF(count.dispatch(1, b.as<std::uint32_t>())) == Barrier::atomic_counters);
    }
    SECTION("as commands") { REQUIRE(BARRIER_OF(idle.dispatch_indirect(b.as<std::uint32_t>())) == Barrier::commands); }
    SECTION("transfers") {
        REQUIRE(BARRIER_OF(a.fill(glm::uvec4(2))) == Barrier::none);
        REQUIRE(BARRIER_OF(b.read()) == Barrier::buffer_update);
        REQUIRE(BARRIER_OF(glisk::copy(b, c)) == Barrier::none);
    }
    SECTION("a transfer over a shader's write") {
        REQUIRE(BARRIER_OF(b.write({glm::uvec4(3)})) == Barrier::buffer_update);
    }
    SECTION("asked for") {
        REQUIRE(BARRIER_OF(context.barrier(Barrier::vertices | Barrier::commands)) ==
                Barrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_COMMAND_BARRIER_BIT));
        REQUIRE(text_of(context.stats().last_barrier) == "vertices | commands");
    }
}

TEST_CASE("images get exactly the barriers that they need", "[unchecked]") {
    const auto image = [] { return Image(gpu(), {.size = {2, 2}}); };
    const Image a = image();
    const Image b = image();
    const Image c = image();
    const std::string target = "layout(rgba8) uniform image2D to; ";
    const Program load(gpu(), "layout(rgba8) uniform image2D from; " + target +
                                  "void main() { imageStore(to, ivec2(0), imageLoad(from, ivec2(0))); }");
    const Program sample(gpu(), "uniform sampler2D from; " + target +
                                    "void main() { imageStore(to, ivec2(0), texelFetch(from, ivec2(0), 0)); }");
    const auto bits_of = [](const std::function<void()>& action) {
        const std::uint64_t before = gpu().stats().barriers;
        action();
        REQUIRE(gpu().stats().barriers - before <= 1);
        return gpu().stats().barriers == before ? Barrier::none : gpu().stats().last_barrier;
    };
    sample.dispatch(1, image(), image());
    (void)image().read<std::byte>();

    REQUIRE(bits_of([&] { load.dispatch(1, a, b); }) == Barrier::none);
    SECTION("independent") {
        REQUIRE(bits_of([&] { sample.dispatch(1, a, c); }) == Barrier::none);
    }
    SECTION("loaded after a write") {
        REQUIRE(bits_of([&] { load.dispatch(1, b, c); }) == Barrier::images);
    }
    SECTION("sampled after a write") {
        REQUIRE(bits_of([&] { sample.dispatch(1, b, c); }) == Barrier::texture_fetch);
    }
    SECTION("written after a read") {
        REQUIRE(bits_of([&] { load.dispatch(1, c, a); }) == Barrier::images);
    }
    SECTION("written after a write") {
        REQUIRE(bits_of([&] { load.dispatch(1, c, b); }) == Barrier::images);
    }
    SECTION("read back") {
        REQUIRE(bits_of([&] { (void)b.read<std::byte>(); }) == Barrier::texture_update);
    }
    SECTION("copied") {
        REQUIRE(bits_of([&] { glisk::copy(b, c); }) == Barrier::texture_update);
    }
}

TEST_CASE("a thousand dependent dispatches all count") {
    const Buffer<std::uint32_t> cells(gpu(), 4096);
    const auto step = Program(gpu(), "buffer A { uint a[]; }; void main() { a[getGlobalId().x] += 1u; }").bind(cells);
    glisk::Sequence(gpu()).dispatch(step, cells.size()).run(1000);
    REQUIRE(cells.read() == Words(4096, 1000));
}

TEST_CASE("dispatches that a host's conditional rendering discards are an error, not silent zeros") {
    const glisk::Context host;
    const auto gl = [&]<class Function>(Function, const char* name) {
        return reinterpret_cast<Function>(host.gl_function(name));
    };
    host.barrier();
    const auto adopted = glisk::Context::adopt([&](const char* name) { return host.gl_function(name); });
    const Buffer<std::uint32_t> runs(adopted, 1);
    const Program count(adopted, "buffer Runs { uint runs; }; void main() { runs += 1u; }");
    count.dispatch(1, runs);

    GLuint nothing_drawn = 0;
    gl(PFNGLGENQUERIESPROC{}, "glGenQueries")(1, &nothing_drawn);
    gl(PFNGLBEGINQUERYPROC{}, "glBeginQuery")(GL_SAMPLES_PASSED, nothing_drawn);
    gl(PFNGLENDQUERYPROC{}, "glEndQuery")(GL_SAMPLES_PASSED);
    gl(PFNGLBEGINCONDITIONALRENDERPROC{}, "glBeginConditionalRender")(nothing_drawn, GL_QUERY_WAIT);
    std::uint32_t expected = 1;
    try {
        count.dispatch(1, runs);
        const Words seen = runs.read();
        // Some drivers let dispatches through.
        REQUIRE(seen == Words{++expected});
    } catch (const glisk::Error& error) {
        REQUIRE(error.code() == glisk::Errc::discarded);
    }
    gl(PFNGLENDCONDITIONALRENDERPROC{}, "glEndConditionalRender")();
    count.dispatch(1, runs);
    REQUIRE(runs.read() == Words{expected + 1});
}
