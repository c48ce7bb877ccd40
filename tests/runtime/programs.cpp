#include "common.hpp"

TEST_CASE("a compile error gives the file, the line and its text") {
    const test::TempDir folder;
    const auto file = folder.write(
        "broken.comp", "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {\n    int x = missing + 1;\n}\n");
    REQUIRE_ERROR(Program::load(gpu(), file), compile_failed, "broken.comp:4:", "int x = missing + 1;");
    REQUIRE_ERROR(Program::load(gpu(), folder.path() / "absent.comp"), io, "absent.comp");
    REQUIRE_ERROR(Program(gpu(), "shaders/sum.comp"), compile_failed, "Program::load");
    REQUIRE_ERROR(Program(gpu(), "layout(local_size_x = 99999) in; void main() {}", {.label = "huge"}), compile_failed,
                  "huge");
}

TEST_CASE("reflection lists the parameters, and sizes buffers") {
    const Program program(gpu(), R"(
        layout(local_size_x = 8, local_size_y = 4) in;
        struct Particle { vec3 position; float mass; };
        buffer Swarm { uint count; Particle particles[]; };
        uniform float dt = 0.5, spare;
        void main() { particles[count].mass = dt; })");
    REQUIRE(text_of(program.reflection()) == "local size 8x4\n"
                                             "0: storage block Swarm, written, 16 bytes, 16 bytes an element\n"
                                             "        0  uint count\n"
                                             "       16  vec3 particles[0].position\n"
                                             "       28  float particles[0].mass\n"
                                             "1: uniform float dt, optional\n"
                                             "2: uniform float spare, unused\n");
    REQUIRE(program.make_buffer<float>("particles", 2).size() == 12);
    REQUIRE_ERROR(program.make_buffer("dt", 2), wrong_type, "not a block");
}

TEST_CASE("specializations are compiled once, and a forgotten group size is an error") {
    const Program program(gpu(), R"(
        layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const float GAIN = 1.0;
        buffer Result { float result[]; };
        void main() { result[getGlobalId().x] = GAIN * float(gl_WorkGroupSize.x); })");
    const Buffer<float> result(gpu(), 1);
    REQUIRE_ERROR(program.dispatch(1, result), missing_argument, "id 0", "specialize");
    REQUIRE_ERROR(program.specialize({{"GIAN", 2}}), unknown_argument, "GAIN");
    program.specialize({{0, 16}}).specialize({{"GAIN", 0.5f}}).dispatch(1, result);
    REQUIRE(result.read() == Floats{8});
    const std::uint64_t compiles = gpu().stats().compiles;
    program.specialize({{0, 16}}).dispatch(1, result);
    REQUIRE(result.read() == Floats{16});
    REQUIRE(gpu().stats().compiles == compiles);
}

TEST_CASE("reload follows includes, keeps the last good program, and carries bindings along") {
    const test::TempDir folder;
    folder.write("value.glsl", "uniform float gain; float value() { return gain; }");
    Program program = Program::load(
        gpu(),
        folder.write("main.comp", "#include \"value.glsl\"\nbuffer R { float r; }; void main() { r = value(); }"));
    const Buffer<float> result(gpu(), 1);
    glisk::Binding binding = program.bind({{"r", result}, {"gain", 1}});
    const auto run = [&] {
        binding.dispatch(1);
        return result.read().front();
    };
    REQUIRE_FALSE(program.reload().changed);

    folder.write("value.glsl", "float value() { return 2.0; }");
    REQUIRE(program.reload().changed);
    REQUIRE(run() == 2);

    folder.write("value.glsl", "#include \"later.glsl\"");
    REQUIRE(program.reload().error.value().code() == glisk::Errc::include_failed);
    REQUIRE_FALSE(program.reload().error);
    folder.write("later.glsl", "float value() { return oops; }");
    REQUIRE(std::string(program.reload().error.value().what()).contains("later.glsl:1:"));
    REQUIRE(run() == 2);

    folder.write("later.glsl", "uniform float gain, a, b; float value() { return gain + a + b; }");
    REQUIRE(program.reload().changed);
    REQUIRE_ERROR(run(), missing_argument, "'a'");
    binding.set("a", 10).set("b", 20);
    REQUIRE(run() == 31);
}

TEST_CASE("the shader cache serves a second context, and a damaged entry is rebuilt") {
    const test::TempDir folder;
    const auto run = [&] {
        const glisk::Context context({.shader_cache = folder.path().string()});
        const Buffer<float> result(context, 1);
        Program(context, "buffer R { float r; }; uniform float a = 3.0, b; void main() { r = a + b; }")
            .dispatch(1, {{"r", result}, {"b", 4}});
        REQUIRE(result.read() == Floats{7});
        return context.stats();
    };
    REQUIRE(run().compiles == 1);
    const std::filesystem::directory_iterator entry(folder.path());
    // Mesa offers no binaries when its own cache is off.
    if (entry == std::filesystem::directory_iterator()) return;
    REQUIRE(run().cache_hits == 1);
    std::filesystem::resize_file(entry->path(), entry->file_size() / 2);
    REQUIRE(run().compiles == 1);
    REQUIRE(run().compiles == 0);
}

TEST_CASE("a sequence replays its steps with the values that they were given") {
    const Buffer<float> a(gpu(), 2);
    const Buffer<float> b(gpu(), 2);
    glisk::Binding add =
        Program(gpu(), "buffer A { float a[]; }; uniform float k; void main() { a[getGlobalId().x] += k; }").bind(a, 1);
    glisk::Sequence sequence(gpu());
    sequence.dispatch(add, 2).copy(a, b);
    sequence.dispatch(add.set("k", 10), 1).fill(b.slice(1), 5);
    REQUIRE(a.read() == Floats{0, 0});
    sequence.run(2);
    REQUIRE(a.read() == Floats{22, 2});
    REQUIRE(b.read() == Floats{12, 5});
}
