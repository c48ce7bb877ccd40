#include "common.hpp"

#include <thread>

TEST_CASE("a read-back is never stale, though the buffer is not bound again") {
    const Buffer<std::uint32_t> cells(gpu(), 4096);
    const auto step = Program(gpu(), "buffer A { uint a[]; }; void main() { a[getGlobalId().x] += 1u; }").bind(cells);
    for (std::uint32_t i = 1; i <= 141; ++i) {
        step.dispatch(cells.size());
        REQUIRE(cells.slice(0, 1).read() == Words{i});
    }
}

TEST_CASE("each asynchronous read holds the data of its own moment") {
    const Buffer<std::uint32_t> cells(gpu(), 1000);
    const Image image(gpu(), {.size = {5, 3}, .format = Format::r32ui});
    std::vector<glisk::Readback<std::uint32_t>> reads;
    for (std::uint32_t i = 0; i < 20; ++i) {
        cells.write(Words(cells.size(), i));
        image.write(Words(15, i));
        reads.push_back(cells.read_async());
        reads.push_back(image.read_async<std::uint32_t>());
    }
    gpu().finish();
    for (std::size_t i = 0; i < reads.size(); ++i) {
        REQUIRE(reads[i].ready());
        REQUIRE(reads[i].get() == Words(i % 2 == 0 ? 1000 : 15, std::uint32_t(i / 2)));
    }
}

TEST_CASE("many small writes in a row all arrive") {
    const Buffer<std::uint32_t> cells(gpu(), 600 * 1001);
    const Words values = ramp<std::uint32_t>(cells.size());
    for (std::size_t first = 0; first < values.size(); first += 1001)
        cells.slice(first, 1001).write(std::span(values).subspan(first, 1001));
    REQUIRE((cells.read() == values));
}

TEST_CASE("an upload is filled in place, and its memory is not reused before the GPU has it") {
    const Buffer<std::uint32_t> cells(gpu(), 8 * 100);
    glisk::Upload<std::uint32_t> upload(gpu(), 100);
    REQUIRE_ERROR(upload.send_to(cells.slice(0, 100)), invalid_value, "span()");
    for (std::uint32_t first = 0; first < cells.size(); first += 100) {
        std::iota(upload.span().begin(), upload.span().end(), first);
        REQUIRE_ERROR(upload.send_to(cells), size_mismatch, "800", "100");
        upload.send_to(cells.slice(first, 100));
    }
    REQUIRE(cells.read() == ramp<std::uint32_t>(800));

    const Image image(gpu(), {.size = {25, 4}, .format = Format::r32ui});
    std::iota(upload.span().begin(), upload.span().end(), 7U);
    REQUIRE_ERROR(upload.send_to(Image(gpu(), {.size = {3, 3}, .format = Format::r32ui})), size_mismatch, "9", "100");
    upload.send_to(image);
    REQUIRE(image.read<std::uint32_t>() == ramp<std::uint32_t>(100, 7));
}

TEST_CASE("frames of uploads and read-backs never wait, and stop allocating") {
    const Buffer<std::uint32_t> cells(gpu(), 100000);
    const Words values(cells.size(), 3);
    glisk::Upload<std::uint32_t> upload(gpu(), cells.size());
    glisk::Stats before;
    for (int frame = 0; frame < 30; ++frame) {
        if (frame == 10) before = gpu().stats();
        upload.span()[0] = std::uint32_t(frame);
        cells.write(values);
        upload.send_to(cells.slice(0, 1));
        const auto pending = cells.read_async();
        while (!pending.ready()) std::this_thread::yield();
        REQUIRE(pending.span()[0] == std::uint32_t(frame));
        REQUIRE(pending.span()[1] == 3);
    }
    REQUIRE(gpu().stats().waits == before.waits);
    REQUIRE(gpu().stats().allocations == before.allocations);
}

TEST_CASE("a fence passes once the work before it is done") {
    const Buffer<float> cells(gpu(), 100000);
    const auto pending = cells.read_async();
    const glisk::Fence fence(gpu());
    fence.wait();
    REQUIRE(fence.ready());
    REQUIRE(pending.ready());
}

TEST_CASE("the profiler nests scopes and counts their runs") {
    const Buffer<float> cells(gpu(), 100000);
    const Program work(gpu(), "buffer A { float a[]; }; void main() { a[getGlobalId().x] += 1.0; }");
    const glisk::Profiler profiler(gpu());
    for (int i = 0; i < 3; ++i) {
        const auto frame = profiler.scope("frame");
        for (const char* name : {"first", "second", "first"}) {
            const auto inner = profiler.scope(name);
            work.dispatch(cells.size(), cells);
        }
    }
    gpu().finish();
    const std::vector<glisk::Timing> timings = profiler.timings();
    REQUIRE(timings.size() == 3);
    REQUIRE((timings[0].name == "frame" && timings[0].depth == 0 && timings[0].count == 3));
    REQUIRE((timings[1].name == "first" && timings[1].depth == 1 && timings[1].count == 6));
    REQUIRE(timings[0].total_ms > 0);
    REQUIRE(timings[0].total_ms >= timings[1].total_ms);
    REQUIRE(text_of(profiler).contains("\n  second"));
    profiler.reset();
    REQUIRE(profiler.timings().empty());
}
