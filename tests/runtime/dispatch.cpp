#include "common.hpp"

namespace {

// Counts each thread at its own place in a grid one larger on every axis, so that a spare thread shows.
const char* const mark_threads = R"(
    layout(local_size_x = 4, local_size_y = 2, local_size_z = 2) in;
    buffer Marks { uint marks[]; };
    uniform ivec3 room;
    void main() {
        ivec3 id = min(getGlobalId(), room - 1);
        bool agrees = gl_GlobalInvocationID == gl_WorkGroupID * gl_WorkGroupSize + gl_LocalInvocationID &&
                      getGlobalId() == getWorkGroupId() * getWorkGroupSize() + getLocalId() && getDispatchSize() == room - 1;
        atomicAdd(marks[(id.z * room.y + id.y) * room.x + id.x], agrees ? 1u : 1000u);
    })";

void require_marked(glisk::Extent threads, const std::function<void(const glisk::Binding&)>& run) {
    const glisk::Extent room(threads.x + 1, threads.y + 1, threads.z + 1);
    const Buffer<std::uint32_t> marks(gpu(), room.count());
    run(gpu().cached_program(mark_threads, [] { return Program(gpu(), mark_threads); })->bind(marks, room));
    Words expected(room.count());
    for (int z = 0; z < threads.z; ++z)
        for (int y = 0; y < threads.y; ++y) std::fill_n(expected.begin() + (z * room.y + y) * room.x, threads.x, 1);
    REQUIRE((marks.read() == expected));
}

const char* const reverse_in_group = R"(
    layout(local_size_x = 8) in;
    buffer Data { uint data[]; };
    shared uint tile[8];
    void main() {
        tile[getLocalIndex()] = uint(getLocalIndex());
        barrier();
        if (CONDITION) data[getGlobalId().x] = tile[7 - getLocalIndex()];
    })";

} // namespace

TEST_CASE("dispatch runs exactly the threads asked for, past the driver's group limit on every axis") {
    const glisk::Extent threads = GENERATE(glisk::Extent(0), glisk::Extent(3, 0), glisk::Extent(1),
                                           glisk::Extent(5, 3, 3), glisk::Extent(8, 4, 2), glisk::Extent(4 * 65536 + 1),
                                           glisk::Extent(1, 2 * 65536 + 1), glisk::Extent(5, 1, 2 * 65536 + 1));
    CAPTURE(threads);
    require_marked(threads, [&](const glisk::Binding& binding) { binding.dispatch(threads); });
    const Buffer<std::uint32_t> counts(
        gpu(), {9, std::uint32_t(threads.x), std::uint32_t(threads.y), std::uint32_t(threads.z)});
    const std::size_t axes = threads.z != 1 ? 3 : threads.y != 1 ? 2 : 1;
    require_marked(threads,
                   [&](const glisk::Binding& binding) { binding.dispatch_indirect_threads(counts.slice(1, axes)); });
}

TEST_CASE("dispatches by groups are never guarded, whatever ran before") {
    const Buffer<glm::uvec3> commands(gpu(), {glm::uvec3(9), glm::uvec3(2, 1, 3)});
    require_marked({2, 1, 1}, [](const glisk::Binding& binding) { binding.dispatch(2); });
    require_marked({8, 2, 6}, [](const glisk::Binding& binding) { binding.dispatch_groups({2, 1, 3}); });
    require_marked({8, 2, 6}, [&](const glisk::Binding& binding) { binding.dispatch_indirect(commands.slice(1)); });
    require_marked({4, 140000, 2}, [](const glisk::Binding& binding) { binding.dispatch_groups({1, 70000}); });
}

TEST_CASE("the group count is right in a dispatch that is split") {
    const Buffer<std::uint32_t> seen(gpu(), 4);
    const Program program(gpu(), R"(
        layout(local_size_x = 1) in;
        buffer Seen { uvec3 groups; uint runs; };
        void main() { groups = gl_NumWorkGroups; atomicAdd(runs, 1u); })");
    program.dispatch({2, 65537}, seen);
    REQUIRE(seen.read() == Words{2, 65537, 1, 131074});
    REQUIRE_ERROR(program.dispatch({100000, 100000, 100000}, seen), limit_exceeded, "100000x100000x100000");
    REQUIRE_ERROR(program.dispatch(-1, seen), invalid_value, "-1");
    REQUIRE_ERROR(program.dispatch(std::size_t{1} << 31, seen), limit_exceeded, "2147483648");
}

TEST_CASE("a kernel that cannot be guarded needs whole groups, or its own check") {
    const Buffer<std::uint32_t> data(gpu(), Words(16, 99));
    const Program unchecked(gpu(), reverse_in_group, {.defines = {{"CONDITION", "true"}}});
    REQUIRE_ERROR(unchecked.dispatch(10, data), partial_group, "10", "8", "barrier()", "groups_for", "inBounds()");
    REQUIRE_ERROR(unchecked.dispatch_indirect_threads(data.slice(0, 1), data), partial_group, "inBounds()");
    REQUIRE(data.read() == Words(16, 99));
    REQUIRE(unchecked.groups_for(10) == glisk::Extent(2));

    Program(gpu(), reverse_in_group, {.defines = {{"CONDITION", "inBounds()"}}}).dispatch(10, data);
    REQUIRE(data.slice(6, 6).read() == Words{1, 0, 7, 6, 99, 99});
    unchecked.dispatch(16, data);
    REQUIRE(data.slice(14).read() == Words{1, 0});

    const Program strided(gpu(), "buffer Data { uint data[]; }; void main() { data[0] = gl_NumWorkGroups.x; }");
    REQUIRE_ERROR(strided.dispatch(10, data), partial_group);
}

TEST_CASE("spare threads are allowed where only images of the dispatch's size are written") {
    const Program paint(gpu(), R"(
        layout(local_size_x = 4, local_size_y = 4) in;
        layout(r32ui) uniform uimage2D target;
        void main() { barrier(); imageStore(target, getGlobalId().xy, uvec4(7)); })");
    const Image image(gpu(), {.size = {5, 3}, .format = Format::r32ui});
    REQUIRE_ERROR(paint.dispatch({5, 2}, image), partial_group);
    paint.dispatch(image.size(), image);
    REQUIRE(image.read<std::uint32_t>() == Words(15, 7));

    const Program count(
        gpu(), "layout(r32ui) uniform uimage2D it; void main() { barrier(); imageAtomicAdd(it, ivec2(0), 1u); }");
    REQUIRE_ERROR(count.dispatch(image.size(), image), partial_group);
}

TEST_CASE("counts that a shader wrote drive the next dispatch") {
    struct Command {
        std::uint32_t count, instances, first, base;
    };
    const Buffer<Command> command(gpu(), {Command{36, 0, 0, 0}});
    const glisk::View<std::uint32_t> instances = command.as<std::uint32_t>().slice(1, 1);
    Program(gpu(), "layout(binding = 0) uniform atomic_uint n; void main() { atomicCounterIncrement(n); }")
        .dispatch(70, instances);

    const glisk::AtomicCounter runs(gpu(), 5);
    const Program count(gpu(), "buffer Runs { uint runs; }; void main() { atomicAdd(runs, 1u); }");
    count.dispatch_indirect_threads(instances, runs);
    REQUIRE(runs.read() == 75);
    runs.reset();
    REQUIRE(runs.view().read() == Words{0});
    REQUIRE_ERROR(count.dispatch_indirect(instances, runs), size_mismatch, "3 group", "1");
    REQUIRE_ERROR(count.dispatch_indirect_threads(command.as<std::uint32_t>(), runs), size_mismatch, "4");
}

TEST_CASE("a long loop gives the right result or an error, never a wrong result") {
    const Buffer<std::uint32_t> result(gpu(), 1);
    const Program sum(gpu(), R"(
        buffer Result { uint result; };
        uniform uint n;
        void main() { uint x = 1u; for (uint i = 0u; i < n; ++i) x = x * 3u + i; result = x; })",
                      {.label = "sum"});
    const auto expected = [](std::uint32_t n) {
        std::uint32_t x = 1;
        for (std::uint32_t i = 0; i < n; ++i) x = x * 3 + i;
        return Words{x};
    };
    try {
        sum.dispatch(1, result, 100000);
        REQUIRE(result.read() == expected(100000));
    } catch (const glisk::Error& error) {
        REQUIRE(gpu().info().quirks.caps_loops);
        REQUIRE(error.code() == glisk::Errc::loop_cap);
        REQUIRE(std::string(error.what()).find("sum: ") == 0);
    }
    sum.dispatch(1, result, 60000);
    REQUIRE(result.read() == expected(60000));
}
