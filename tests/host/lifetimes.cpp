#include "host/host.hpp"

#include <malloc.h>

#include <algorithm>
#include <future>

namespace host {
namespace {

using namespace glisk;

template <class Work> auto on_another_thread(Work work) {
    return std::async(std::launch::async, std::move(work)).get();
}

template <class T> std::shared_ptr<T> boxed(T object) { return std::make_shared<T>(std::move(object)); }

TEST_CASE("things can be destroyed in any order") {
    const Host host;
    const bool is_adopted = GENERATE(false, true);
    std::array order{0, 1, 2, 3};
    do {
        const auto make = [&]() -> std::array<std::shared_ptr<void>, 4> {
            const auto gpu = boxed(is_adopted ? Context::adopt(eglGetProcAddress) : Context());
            const auto values = boxed(Buffer<int>(*gpu, {1}));
            const auto program = boxed(increment(*gpu));
            return {gpu, values, program,
                    boxed(std::tuple(program->bind(*values), values->read_async(), Image::over(*values, Format::r32i),
                                     Fence(*gpu), Upload<int>(*gpu, 1), Profiler(*gpu)))};
        };
        auto things = make();
        for (const int next : order) {
            things.at(std::size_t(next)).reset();
            const auto* values = static_cast<const Buffer<int>*>(things[1].get());
            if (values != nullptr && things[0]) CHECK(values->read() == std::vector{1});
            if (values != nullptr && !things[0]) REQUIRE_ERROR(values->read(), destroyed);
        }
        CHECK(host.is_current());
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("contexts share a thread, and give the host's back") {
    const Host host;
    const Context adopted = Context::adopt(eglGetProcAddress);
    const Context first;
    const Context second;
    const Buffer<int> a(first, {1}), b(second, {2}), c(adopted, {3});
    CHECK(host.is_current());
    {
        const Batch outer(adopted);
        const Batch inner(first);
        increment(first).dispatch(1, a);
        increment(second).dispatch(1, b);
        CHECK(a.read() == std::vector{2});
    }
    CHECK(host.is_current());
    CHECK(b.read() == std::vector{3});
    CHECK(c.read() == std::vector{3});
    REQUIRE_ERROR(copy(a, b), wrong_context);
    REQUIRE_ERROR(increment(first).dispatch(1, c), wrong_context);
}

TEST_CASE("an adopted context is used only while it is current") {
    const Host host;
    const Context gpu = Context::adopt(eglGetProcAddress);
    const Buffer<int> values(gpu, {1});
    auto dropped = boxed(Buffer<int>(gpu, 1));
    const GLuint name = dropped->gl_name();
    {
        const Host other;
        REQUIRE_ERROR(values.read(), not_current);
        dropped.reset();
    }
    // A host may hand its context to another thread.
    const auto read_there = [&] {
        host.make_current();
        std::vector<int> result = values.read();
        host.release_current();
        return result;
    };
    CHECK(on_another_thread(read_there) == std::vector{1});
    host.make_current();
    CHECK(glIsBuffer(name) == GL_FALSE); // Before another call can be given that name.
    CHECK(values.read() == std::vector{1});
}

TEST_CASE("the host may destroy its context first, and its next one is left alone") {
    std::optional<Host> host(std::in_place);
    auto gpu = boxed(Context::adopt(eglGetProcAddress));
    const Buffer<int> values(*gpu, 1);
    const bool abandons = GENERATE(false, true);
    if (abandons) gpu->abandon();
    host.reset();
    host.emplace();
    const GLuint buffer = make_buffer({7});
    test::require_error([&] { values.fill(1); }, abandons ? Errc::destroyed : Errc::not_current);
    gpu.reset();
    CHECK(read_buffer(buffer) == std::vector{7});
}

TEST_CASE("another thread may destroy an object, but not use it") {
    const Context gpu;
    gpu.finish();
    const auto objects = gpu.stats().gl_objects;
    auto program = boxed(increment(gpu));
    auto values = boxed(Buffer<int>(gpu, 0));
    REQUIRE_ERROR(on_another_thread([&] { program->dispatch(1, *values); }), wrong_thread);
    on_another_thread([&] {
        values.reset();
        program.reset();
    });
    CHECK(gpu.stats().gl_objects > objects);
    gpu.finish();
    CHECK(gpu.stats().gl_objects == objects);
}

TEST_CASE("eight threads have a context each", "[threads]") {
    constexpr int rounds = 50;
    const auto work = [](int start) {
        const Context gpu;
        const Program program = increment(gpu);
        const Buffer<int> values(gpu, {start});
        std::vector<std::future<void>> disposals;
        for (int round = 0; round < rounds; ++round) {
            Buffer<int> spare = Buffer<int>::scratch(gpu, 1);
            Image image(gpu, {.size = {2, 2}});
            copy(values, spare);
            program.dispatch(1, spare);
            values.write(spare.read_async().get());
            disposals.push_back(
                std::async(std::launch::async, [](Buffer<int>, Image) {}, std::move(spare), std::move(image)));
        }
        return values.read()[0];
    };
    std::array<std::future<int>, 8> results;
    for (int i = 0; auto& result : results) result = std::async(std::launch::async, work, 1000 * i++);
    for (int i = 0; auto& result : results) CHECK(result.get() == 1000 * i++ + rounds);
}

TEST_CASE("a call waits for another context's only on a driver that mixes contexts", "[threads]") {
    using namespace std::chrono_literals;
    std::promise<bool> mixes_contexts;
    std::promise<void> may_start;
    // NOLINTNEXTLINE(bugprone-unused-local-non-trivial-variable): it is read below
    std::future<bool> quirk = mixes_contexts.get_future();
    // If this thread throws, its promise breaks and ends the wait below.
    auto other = std::async(std::launch::async, [&] {
        std::promise<bool> answer = std::move(mixes_contexts);
        const Context gpu;
        answer.set_value(gpu.info().quirks.mixes_contexts);
        may_start.get_future().wait_for(60s);
        return Buffer<int>(gpu, {7}).read();
    });
    const bool must_wait = quirk.get();

    // The callback keeps this thread inside a call.
    std::optional<bool> waited;
    const Context gpu({.on_print = [&](const Printed&) {
        may_start.set_value();
        waited = other.wait_for(must_wait ? 300ms : 60s) == std::future_status::timeout;
    }});
    Program(gpu, R"(void main() { printf("inside"); })").dispatch(1);
    gpu.finish();
    CHECK(waited == must_wait);
    CHECK(other.get() == std::vector{7});
}

TEST_CASE("100,000 frames of churn leave memory and the count of GL objects flat", "[churn]") {
    const Host host;
    const Context gpu = Context::adopt(eglGetProcAddress);
    const Program program = increment(gpu);
    const Buffer<int> total(gpu, 1);
    const Profiler profiler(gpu);
    const auto run = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            const Batch batch(gpu);
            const auto count = std::size_t(1 + frame % 97);
            const Buffer<int> fresh(gpu, 0);
            const auto pooled = Buffer<int>::scratch(gpu, count * count);
            (void)fresh.gl_name();
            // Calls that reach the GPU are slow on a software driver, so they take turns.
            if (frame % 100 != 0) continue;
            const auto scope = profiler.scope("frame");
            const Image image(gpu, {.size = {count, 3}});
            pooled.slice(0, count).write(std::vector(count, frame));
            program.dispatch(1, total);
            (void)pooled.read_async();
            // As a swap chain does, this keeps the GPU from falling ever further behind.
            Fence(gpu).wait();
        }
        const auto heap = mallinfo2();
        return std::pair(gpu.stats().gl_objects, heap.uordblks + heap.hblkhd);
    };
    const auto [objects, bytes] = run(10'000);
    const auto [later_objects, later_bytes] = run(90'000);
    CHECK(total.read() == std::vector{1000});
    CHECK(later_objects <= objects + 4);
    // Less than the smallest allocation for each frame. Under zink 22.3 alone, the heap grows with each submission.
    if (!gpu.info().name.starts_with("zink")) CHECK(later_bytes < bytes + 90'000 * 16);
}

} // namespace
} // namespace host
