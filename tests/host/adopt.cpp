#include "host/operations.hpp"

#include <algorithm>

namespace host {
namespace {

using namespace glisk;

// The calls of interest that glisk has made through spying().
std::vector<std::string> spied;

Loader spying(Loader base = eglGetProcAddress) {
    const auto barrier = [](GLbitfield bits) {
        spied.emplace_back(bits == GL_ALL_BARRIER_BITS ? "full barrier" : "barrier");
        glMemoryBarrier(bits);
    };
    const auto dispatch = [](GLuint x, GLuint y, GLuint z) {
        // glisk's check for discarded work runs a single group.
        if (x > 1) spied.emplace_back("dispatch");
        glDispatchCompute(x, y, z);
    };
    const auto wait = [](GLsync fence, GLbitfield flags, GLuint64 timeout) {
        if (timeout != 0) spied.emplace_back("wait");
        return glClientWaitSync(fence, flags, timeout);
    };
    const auto get_error = [] {
        spied.emplace_back("glGetError");
        return GLenum(GL_NO_ERROR);
    };
    const auto set_callback = [](GLDEBUGPROC, const void*) { spied.emplace_back("glDebugMessageCallback"); };
    spied.clear();
    return replacing({{"glMemoryBarrier", as(+barrier)},
                      {"glDispatchCompute", as(+dispatch)},
                      {"glClientWaitSync", as(+wait)},
                      {"glGetError", as(+get_error)},
                      {"glDebugMessageCallback", as(+set_callback)},
                      {"glFinish", as(+[] { spied.emplace_back("glFinish"); })}},
                     std::move(base));
}

void run_three_ways(const Operation& operation, const Context& gpu, const OddState& odd) {
    CAPTURE(operation.name);
    operation.run(gpu, odd);
    REQUIRE(odd.changes() == nothing);
    {
        const Batch batch(gpu);
        operation.run(gpu, odd);
    }
    REQUIRE(odd.changes() == nothing);
    const auto throw_out_of_batch = [&] {
        const Batch batch(gpu);
        operation.run(gpu, odd);
        (void)Image::borrow(gpu, odd.texture).level(2);
    };
    REQUIRE_ERROR(throw_out_of_batch(), out_of_range);
    REQUIRE(odd.changes() == nothing);
}

TEST_CASE("every operation works in a host with odd state, and leaves that state alone") {
    const bool is_plain = GENERATE(false, true);
    const Profile profile = GENERATE(Profile::core, Profile::compatibility);
    const Drawing drawing = (profile == Profile::core) != is_plain ? Drawing::program : Drawing::pipeline;
    CAPTURE(is_plain, profile, drawing);
    Host host(profile);
    const OddState odd({profile, drawing, !is_plain});
    REQUIRE(host.take_errors() == nothing);
    glEnable(GL_NONE);
    REQUIRE(!host.take_errors().empty());

    {
        const Context gpu = Context::adopt(spying(is_plain ? plain_43_loader() : eglGetProcAddress),
                                           {.on_message = [](const Message&) {}});
        if (is_plain) REQUIRE((gpu.info().gl_version == 430 && !gpu.info().features.buffer_storage));
        REQUIRE(!operations.empty());
        for (const Operation& operation : operations) {
            run_three_ways(operation, gpu, odd);
            CAPTURE(operation.name);
            CHECK(host.take_errors() == nothing);
        }
    }
    CHECK(odd.changes() == nothing);
    for (const char* call : {"glFinish", "glGetError", "glDebugMessageCallback"}) {
        CAPTURE(call);
        CHECK(std::ranges::count(spied, call) == 0);
    }
    CHECK(glGetError() == GL_INVALID_ENUM);
    CHECK(odd.end_queries() == 0);
    glEnable(GL_NONE);
    CHECK(!host.take_errors().empty());
}

TEST_CASE("the race check works in a host with odd state, and leaves that state alone", "[unchecked]") {
    const Host host;
    const OddState odd({});
    const Context gpu = Context::adopt(eglGetProcAddress, {.checked = true});
    const auto reverse = [](const Context& context, const OddState&) {
        const Program racy(context, R"(
            layout(local_size_x = 64) in;
            layout(constant_id = 0) const bool WAITS = false;
            buffer Values { int values[]; };
            shared int kept[64];
            void main() {
                int i = getLocalIndex();
                kept[i] = i;
                if (WAITS) barrier();
                values[i] = kept[63 - i];
            })");
        const Buffer<int> values(context, 64);
        REQUIRE_ERROR(racy.dispatch(64, values), data_race, "shared 'kept[");
        racy.specialize({{"WAITS", true}}).dispatch(64, values);
        CHECK(values.read().front() == 63);
    };
    run_three_ways({"reverse", reverse}, gpu, odd);
}

TEST_CASE("the odd state notices a change") {
    const Host host;
    const OddState odd({});
    glBindSampler(2, 0);
    CHECK(!odd.changes().empty());
}

TEST_CASE("the host's writes are awaited, and ours are published with one barrier at the end", "[unchecked]") {
    const Host host;
    const Context gpu = Context::adopt(spying());
    const auto values = Buffer<int>::borrow(gpu, make_buffer(std::vector(128, 0)));
    const Program program = increment(gpu);
    using Calls = std::vector<std::string>;
    program.dispatch(128, values);
    spied.clear();
    program.dispatch(128, values);
    CHECK(std::exchange(spied, {}) == Calls{"barrier", "dispatch", "full barrier"});
    {
        const Batch batch(gpu);
        program.dispatch(128, values);
        const Batch nested(gpu);
        program.dispatch(128, values);
    }
    CHECK(spied == Calls{"barrier", "dispatch", "barrier", "dispatch", "full barrier"});
    CHECK(read_buffer(values.gl_name()) == std::vector(128, 4));
}

TEST_CASE("the calls of a frame do not wait, however far behind the GPU is") {
    const Host host;
    const auto never_done = [](GLsync, GLbitfield, GLuint64 timeout) {
        if (timeout != 0) spied.emplace_back("wait");
        return GLenum(timeout != 0 ? GL_CONDITION_SATISFIED : GL_TIMEOUT_EXPIRED);
    };
    const Context gpu =
        Context::adopt(replacing({{"glClientWaitSync", as(+never_done)}}, spying()), {.tuning = Tuning::gpu});
    const Buffer<int> values(gpu, 1000);
    const Image image(gpu, {.size = {10, 100}, .format = Format::r32i});
    const Profiler profiler(gpu);
    Upload<int> staged(gpu, 1000);
    for (int frame = 0; frame < 20; ++frame) {
        const auto scope = profiler.scope("frame");
        values.write(std::vector(1000, frame));
        image.write(std::vector(1000, frame));
        std::ranges::fill(staged.span(), frame);
        staged.send_to(values);
        CHECK(!values.read_async().ready());
        CHECK(!image.read_async<int>().ready());
        (void)profiler.timings();
    }
    CHECK(std::ranges::count(spied, "wait") + std::ranges::count(spied, "glFinish") == 0);
    CHECK(gpu.stats().waits == 0);
}

TEST_CASE("a fence right after a read-back covers it") {
    const Host host;
    const Context gpu = Context::adopt(eglGetProcAddress);
    const Buffer<int> value(gpu, 1);
    int stale = 0;
    for (int round = 1; round <= 500; ++round) {
        value.fill(round);
        const Readback<int> pending = value.read_async();
        Fence(gpu).wait();
        stale += int(pending.get()[0] != round);
    }
    CHECK(stale == 0);
}

TEST_CASE("a read is right on a driver that passes its fences early") {
    const Host host;
    const auto at_once = [](GLsync, GLbitfield, GLuint64) { return GLenum(GL_ALREADY_SIGNALED); };
    const Context gpu = Context::adopt(replacing({{"glClientWaitSync", as(+at_once)}}, eglGetProcAddress));
    if (!gpu.info().quirks.passes_fences_early) return;
    const Buffer<int> values(gpu, 100'000);
    const Program program = increment(gpu);
    for (int round = 1; round <= 20; ++round) {
        program.dispatch(values.size(), values);
        REQUIRE(values.read().back() == round);
    }
}

// The fault shows too rarely to test the results alone.
TEST_CASE("a transfer of pixels waits only on a driver where it could overtake a dispatch", "[unchecked]") {
    const Host host;
    const auto wait = [](GLenum target, GLintptr offset, GLsizeiptr size, void* data) {
        spied.emplace_back("read-back");
        glGetBufferSubData(target, offset, size, data);
    };
    const auto read = [](GLenum target, GLint level, GLenum layout, GLenum type, void* pixels) {
        spied.emplace_back("transfer");
        glGetTexImage(target, level, layout, type, pixels);
    };
    const auto write = [](GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout,
                          GLenum type, const void* pixels) {
        spied.emplace_back("transfer");
        glTexSubImage2D(target, level, x, y, width, height, layout, type, pixels);
    };
    const Context gpu = Context::adopt(
        replacing({{"glGetBufferSubData", as(+wait)}, {"glGetTexImage", as(+read)}, {"glTexSubImage2D", as(+write)}},
                  eglGetProcAddress));
    const Program paint(gpu, R"(
        layout(r32i) uniform writeonly iimage2D target;
        void main() { imageStore(target, ivec2(0), ivec4(1)); })");
    const Image image(gpu, {.size = {1, 1}, .format = Format::r32i});
    const bool writes = GENERATE(false, true);

    paint.dispatch(1, image);
    spied.clear();
    if (writes) image.write(std::vector{2});
    CHECK(image.read<int>() == std::vector{writes ? 2 : 1});
    const auto transfer = std::ranges::find(spied, "transfer");
    REQUIRE(transfer != spied.end());
    CHECK((transfer != spied.begin()) == gpu.info().quirks.transfers_overtake);
}

TEST_CASE("adopt needs a current context of 4.3") {
    const Host host;
    const auto old_version = [](GLenum name) {
        return name == GL_VERSION ? reinterpret_cast<const GLubyte*>("4.1 Old") : glGetString(name);
    };
    REQUIRE_ERROR(Context::adopt(replacing({{"glGetString", as(+old_version)}})), no_context, "4.1 Old", "4.3");
    REQUIRE_ERROR(Context::adopt([](const char*) { return Function(); }), no_context);
    host.release_current();
    REQUIRE_ERROR(Context::adopt(eglGetProcAddress), no_context, "current");
}

TEST_CASE("a reset is reported once to the callback, and then by every call") {
    const Host host;
    static GLenum status;
    status = GL_NO_ERROR;
    const Function get_status = as(+[] { return status; });
    std::vector<std::string> reasons;
    const Context gpu = Context::adopt(
        replacing({{"glGetGraphicsResetStatus", get_status}, {"glGetGraphicsResetStatusARB", get_status}}),
        {.on_lost = [&](std::string_view reason) { reasons.emplace_back(reason); }});
    // OpenGL 4.3 has no way to ask.
    if (gpu.info().extensions.empty()) return;
    const Buffer<int> values(gpu, {1});
    const Image image(gpu, {.size = {1, 1}});

    status = GL_GUILTY_CONTEXT_RESET;
    SECTION("finish") { REQUIRE_ERROR(gpu.finish(), context_lost, "this context's work"); }
    SECTION("fence") { REQUIRE_ERROR(Fence(gpu).wait(), context_lost); }
    SECTION("buffer") { REQUIRE_ERROR(values.read(), context_lost); }
    SECTION("image") { REQUIRE_ERROR(image.read<float>(), context_lost); }
    REQUIRE_ERROR(values.fill(2), context_lost);
    REQUIRE_ERROR(Batch(gpu), context_lost);
    CHECK(reasons.size() == 1);
}

} // namespace
} // namespace host
