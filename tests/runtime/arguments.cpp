#include "common.hpp"

namespace scene {

struct Light {
    glm::vec3 colour;
    bool is_on;
    float falloff[2];
};
GLISK_STRUCT(Light, colour, is_on, falloff);

struct Settings {
    glm::vec3 tint;
    float gain;
    std::int32_t steps;
};
GLISK_STRUCT(Settings, tint, gain, steps);

struct Item {
    glm::vec4 value;
};
GLISK_STRUCT(Item, value);

} // namespace scene

namespace {

Program scaled_add() {
    return {gpu(),
            R"(
        layout(std430) readonly buffer A { float a[]; };
        layout(std430) buffer C { float c[]; };
        uniform float scale;
        uniform float bias = 10.0;
        uniform float unused;
        void main() { uint i = getGlobalId().x; c[i] = scale * a[i] + bias; })",
            {.label = "add.comp"}};
}

} // namespace

TEST_CASE("arguments go by name, by position, or from a run-time list, and no value leaks") {
    const Program add = scaled_add();
    const Buffer<float> a(gpu(), {1, 2});
    const Buffer<float> c(gpu(), 2);
    add.dispatch(2, {{"C", c}, {"a", a}, {"scale", 2.f}, {"bias", 1}, {"unused", 3.f}});
    REQUIRE(c.read() == Floats{3, 5});
    add.dispatch(2, a, c, 3.0);
    REQUIRE(c.read() == Floats{13, 16});
    add.dispatch(2, std::vector<glisk::Argument>{a, c, 0.f, 0.f});
    REQUIRE(c.read() == Floats{0, 0});
    REQUIRE_ERROR(add.dispatch(2, {{"a", a}, {"c", c}}), missing_argument, "add.comp", "'scale'");
}

TEST_CASE("a mistake in the arguments is named before anything runs") {
    const Program add = scaled_add();
    const Buffer<float> a(gpu(), 1024);
    const Buffer<float> c(gpu(), 1024);
    const glisk::View<const float> read_only = c;
    const Image image(gpu(), {.size = {1, 1}});
    const glisk::Context other;
    const Buffer<float> foreign(other, 4);
    const std::uint64_t dispatches = gpu().stats().dispatches;

    REQUIRE_ERROR(add.dispatch(1, {{"a", a}, {"c", c}, {"scael", 2.f}}), unknown_argument, "'scael'",
                  "did you mean 'scale'");
    REQUIRE_ERROR(add.dispatch(0, {{"scale", 2.f}}), missing_argument, "'a' and 'c'");
    REQUIRE_ERROR(add.dispatch(1, {{"a", a}, {"A", a}, {"c", c}, {"scale", 2.f}}), duplicate_argument, "'A'");
    REQUIRE_ERROR(add.dispatch(1, {{"a", a}, {"c", c}, {"scale", 1}, {"scale", 2}}), duplicate_argument, "'scale'");
    REQUIRE_ERROR(add.dispatch(1, a, c, 1, 2, 3, 4), unknown_argument, "5", "6");
    REQUIRE_ERROR(add.dispatch(1, a.as<int>(), c, 1), wrong_type, "'a' is float", "int");
    REQUIRE_ERROR(add.dispatch(1, a.as<double>(), c, 1), wrong_type, "double");
    REQUIRE_ERROR(add.dispatch(1, 1.f, c, 1), wrong_type, "'a' takes a Buffer", "a value");
    REQUIRE_ERROR(add.dispatch(1, image, c, 1), wrong_type, "an image");
    REQUIRE_ERROR(add.dispatch(1, a, c, c), wrong_type, "'scale' takes a value");
    REQUIRE_ERROR(add.dispatch(1, a, c, glm::vec2(1)), wrong_type, "'scale' is float", "vec2");
    REQUIRE_ERROR(add.dispatch(1, a, c, Floats{1, 2}), size_mismatch, "'scale'");
    REQUIRE_ERROR(add.dispatch(1, a, read_only, 1), read_only, "'c'");
    REQUIRE_ERROR(add.dispatch(1, a.slice(1), c, 1), misaligned, "byte 4");
    REQUIRE_ERROR(add.dispatch(1, foreign, c, 1), wrong_context, "'a'");
    REQUIRE(gpu().stats().dispatches == dispatches);
    add.dispatch(1, read_only.slice(256), a.slice(512), 1);
    REQUIRE(a.slice(511, 3).read() == Floats{0, 10, 0});
}

TEST_CASE("a range past the limit of a storage block is refused") {
    const std::size_t limit = gpu().info().limits.storage_block_bytes;
    // zink takes seconds to make a buffer of its 2 GiB.
    if (limit > 1U << 28 && gpu().info().is_software) return;
    const auto large = Buffer<float>::scratch(gpu(), limit / sizeof(float) + 4);
    REQUIRE_ERROR(scaled_add().dispatch(1, large, large, 1), limit_exceeded, std::to_string(limit));
}

TEST_CASE("numbers convert to a uniform's type only where nothing is lost") {
    const std::string declarations =
        "uniform uint n; uniform int i; uniform float f; uniform bool b; uniform vec2 size;";
    const std::vector<std::string> all{"n", "i", "f", "b", "size.y"};
    const auto run = [&](auto n, auto i, auto f, auto b, auto size) {
        return evaluate(declarations, all, {{"n", n}, {"i", i}, {"f", f}, {"b", b}, {"size", size}});
    };
    REQUIRE(run(std::size_t{5}, std::int8_t{-2}, 0.5, true, glisk::Extent(3, 4)) == Floats{5, -2, 0.5, 1, 4});
    REQUIRE(run(5, 2U, 3, 0, glm::ivec2(1, -6)) == Floats{5, 2, 3, 0, -6});
    const glm::vec2 size(1);
    REQUIRE_ERROR(run(-1, 0, 0, 0, size), out_of_range, "'n' is uint", "-1");
    REQUIRE_ERROR(run(0, 3000000000U, 0, 0, size), out_of_range, "3000000000");
    REQUIRE_ERROR(run(0, 2.7f, 0, 0, size), wrong_type, "'i' is int", "float");
    REQUIRE_ERROR(run(0, 0, 16777217, 0, size), out_of_range, "16777217");
    REQUIRE_ERROR(run(0, 0, 1e300, 0, size), out_of_range, "'f'");
    REQUIRE_ERROR(run(0, 0, 0, 2, size), out_of_range, "'b'");
    REQUIRE_ERROR(run(0, 0, 0, 0, glisk::Extent(1, 2, 3)), wrong_type, "axes");
}

TEST_CASE("uniforms of every type arrive, loose and in a block") {
    std::string members;
    std::vector<std::string> expressions;
    std::vector<glisk::NamedArgument> arguments;
    Floats expected;
    const auto add = [&]<class T>(T value) {
        const std::string name = "u" + std::to_string(arguments.size());
        const glisk::Shape shape = glisk::type_info<T>().shape;
        members += "UNIFORM " + glisk::glsl_name<T>() + ' ' + name + ";\n";
        for (int i = 0; i < shape.components(); ++i) {
            const std::string row = '[' + std::to_string(i % shape.rows) + ']';
            expressions.push_back(name + (shape.columns > 1 ? '[' + std::to_string(i / shape.rows) + ']' : "") + row);
            auto& component = reinterpret_cast<T::value_type*>(&value)[i];
            component = typename T::value_type(shape.scalar == glisk::Scalar::boolean ? i % 2 : int(expected.size()));
            expected.push_back(float(component));
        }
        arguments.emplace_back(name, value);
    };
    const auto add_vectors = [&]<class S>(S) { add(glm::vec<2, S>()), add(glm::vec<3, S>()), add(glm::vec<4, S>()); };
    const auto add_matrices = [&]<class S, int... C>(S, std::integer_sequence<int, C...>) {
        ((add(glm::mat<C, 2, S>()), add(glm::mat<C, 3, S>()), add(glm::mat<C, 4, S>())), ...);
    };
    add_vectors(0.f), add_vectors(0.0), add_vectors(0), add_vectors(0U), add_vectors(false);
    add_matrices(0.f, std::integer_sequence<int, 2, 3, 4>()), add_matrices(0.0, std::integer_sequence<int, 2, 3, 4>());

    REQUIRE(evaluate("#define UNIFORM uniform\n" + members, expressions, arguments) == expected);
    REQUIRE(evaluate("#define UNIFORM\nuniform Block {\n" + members + "};", expressions, arguments) == expected);
    REQUIRE(evaluate("#define UNIFORM\nlayout(row_major) uniform Block {\n" + members + "};", expressions, arguments) ==
            expected);
}

TEST_CASE("uniform arrays and structs arrive whole or by member") {
    const std::string declarations = R"(
        struct Light { vec3 colour; bool is_on; float falloff[2]; };
        uniform Light lights[2];
        uniform float weights[4];
        uniform ivec2 offsets[2] = ivec2[](ivec2(1, 2), ivec2(3, 4));)";
    const std::vector<std::string> reads{"lights[0].colour.z", "lights[1].is_on", "lights[1].falloff[1]", "weights[1]",
                                         "offsets[1].x"};
    const Floats weights{5, 6, 7, 8};
    const std::vector<scene::Light> lights{{{1, 2, 3}, false, {0, 0}}, {{}, true, {8, 9}}};
    REQUIRE(evaluate(declarations, reads, {{"lights", lights}, {"weights", weights}}) == Floats{3, 1, 9, 6, 3});
    REQUIRE(evaluate(declarations, reads,
                     {{"lights[0]", lights[0]},
                      {"lights[1].is_on", false},
                      {"lights[1].colour", glm::vec3()},
                      {"lights[1].falloff", Floats{1, 2}},
                      {"weights", weights},
                      {"offsets", std::array{5, 6, 7, 8}}}) == Floats{3, 0, 2, 6, 7});
    REQUIRE_ERROR(evaluate(declarations, reads, {{"lights", lights}, {"weights", Floats(5)}}), size_mismatch,
                  "'weights' has 4", "5");
    REQUIRE_ERROR(evaluate(declarations, reads, {{"lights", lights}, {"weights", Floats(1)}}), size_mismatch,
                  "'weights' has 4", "1");
    REQUIRE_ERROR(evaluate(declarations, reads, {{"lights[0]", lights[0]}, {"weights", weights}}), missing_argument,
                  "lights[1].is_on");
    REQUIRE_ERROR(evaluate(declarations, reads, {{"lights[0].color", glm::vec3()}}), unknown_argument,
                  "did you mean 'lights[0].colour'");
    REQUIRE_ERROR(evaluate(declarations, reads, {{"lights[2]", lights[0]}}), unknown_argument, "'lights[2]'");
    REQUIRE_ERROR(evaluate(declarations, reads, {{"lights[0]", 1.f}}), wrong_type, "struct");
}

TEST_CASE("uniform and push-constant blocks take a struct, members, or a buffer") {
    const std::string layout = GENERATE("std140", "push_constant");
    const std::string block = "layout(" + layout + ") uniform Settings { vec3 tint; float gain; int steps; } settings;";
    const std::vector<std::string> reads{"settings.tint.z", "settings.gain", "settings.steps"};
    const scene::Settings settings{{1, 2, 3}, 4, 5};
    const Buffer<scene::Settings> buffer(gpu(), {settings});
    struct Undescribed {
        float values[4];
        std::int32_t steps;
        std::int32_t spare[9];
    };
    REQUIRE(evaluate(block, reads, {{"settings", settings}}) == Floats{3, 4, 5});
    REQUIRE(evaluate(block, reads, {{"Settings", buffer}}) == Floats{3, 4, 5});
    REQUIRE(evaluate(block, reads, {{"settings", Undescribed{{1, 2, 3, 4}, 5, {}}}}) == Floats{3, 4, 5});
    REQUIRE(evaluate(block, reads, {{"tint", glm::vec3(3)}, {"settings.gain", 4}, {"steps", 5U}}) == Floats{3, 4, 5});
    REQUIRE_ERROR(evaluate(block, reads, {{"tint", glm::vec3(3)}, {"steps", 5}}), missing_argument, "'gain'");
    REQUIRE_ERROR(evaluate(block, reads, {}), missing_argument, "'settings'");
    REQUIRE_ERROR(evaluate(block, reads, {{"settings", buffer}, {"gain", 1}}), duplicate_argument);
    REQUIRE_ERROR(evaluate(block, reads, {{"settings", scene::Item{}}}), layout_mismatch, "16", "20");
}

TEST_CASE("push constants are std430, and each dispatch sees its own") {
    const Buffer<float> sums(gpu(), 50);
    const Program program(gpu(), R"(
        layout(push_constant) uniform Push { int at; float terms[2]; };
        layout(set = 0, binding = 0) buffer Sums { float sums[]; };
        void main() { sums[at] = terms[0] + terms[1]; })");
    struct Push {
        int at;
        float terms[2];
    };
    for (int i = 0; i < 49; ++i) program.dispatch(1, Push{i, {float(i), 1}}, sums);
    program.dispatch(1, {{"at", 49}, {"terms", Floats{49, 1}}, {"sums", sums}});
    REQUIRE(sums.read() == ramp<float>(50, 1));
}

TEST_CASE("a block is named by itself, its instance or a member, unless that is ambiguous") {
    const std::string blocks = "buffer Left { float data[]; } left; buffer Right { float gain; float data[]; } right; "
                               "buffer Spare { float spare[]; };";
    const std::vector<std::string> reads{"left.data[0]", "right.data[0]"};
    const Buffer<float> one(gpu(), {1});
    const Buffer<float> two(gpu(), {0, 2});
    REQUIRE(evaluate(blocks, reads, {{"Left", one}, {"right", two}}) == Floats{1, 2});
    REQUIRE(evaluate(blocks, reads, {{"left.data", one}, {"gain", two}, {"spare", one}}) == Floats{1, 2});
    REQUIRE_ERROR(evaluate(blocks, reads, {{"data", one}}), ambiguous_argument, "'left.data' or 'right.data'");
}

TEST_CASE("binding numbers decide the positions among resources of one kind") {
    const Program program = evaluator(
        "layout(binding = 30) buffer B { float b; }; uniform float k; layout(binding = 2) buffer A { float a; };",
        {"a", "b", "k"});
    const Buffer<float> result(gpu(), 3);
    program.dispatch(1, Buffer<float>(gpu(), {1}), 3, Buffer<float>(gpu(), {2}), result);
    REQUIRE(result.read() == Floats{1, 2, 3});
}

TEST_CASE("arrays of blocks take a list or one name each") {
    const std::string blocks = "buffer Source { float value; } sources[3]; uniform Gain { float gain; } gains[2];";
    const std::vector<std::string> reads{"sources[0].value", "sources[1].value", "sources[2].value",
                                         "gains[0].gain + gains[1].gain"};
    std::vector<Buffer<float>> list;
    for (const float value : {1.f, 2.f, 3.f}) list.emplace_back(gpu(), Floats{value});
    const std::span gains(list.data(), 2);
    REQUIRE(evaluate(blocks, reads, {{"sources", list}, {"gains", gains}}) == Floats{1, 2, 3, 3});
    REQUIRE(evaluate(blocks, reads,
                     {{"sources[2]", list[0]}, {"Source[1]", list[1]}, {"sources[0]", list[2]}, {"gains", gains}}) ==
            Floats{3, 2, 1, 3});
    REQUIRE_ERROR(evaluate(blocks, reads, {{"sources", list[0]}}), size_mismatch, "3", "'sources[0]'");
    REQUIRE_ERROR(evaluate(blocks, reads, {{"sources[0]", list[0]}, {"gains", gains}}), missing_argument,
                  "'sources[1]'");
}

TEST_CASE("a header and an array are made, written and read by type") {
    const Program append(gpu(), R"(
        struct Item { vec4 value; };
        buffer List { uint count; Item items[]; };
        void main() { items[atomicAdd(count, 1u)].value = vec4(items.length()); })");
    const glisk::HeaderBuffer<std::uint32_t, scene::Item> list(gpu(), 1U, std::vector<scene::Item>(4, {glm::vec4(9)}));
    append.dispatch(2, list);
    REQUIRE(list.read_header() == 3);
    REQUIRE(list.elements().as<glm::vec4>().read() ==
            std::vector{glm::vec4(9), glm::vec4(4), glm::vec4(4), glm::vec4(9)});

    REQUIRE_ERROR(append.dispatch(1, list.elements()), layout_mismatch, "16 bytes before", "HeaderBuffer");
    REQUIRE_ERROR(append.dispatch(1, glisk::HeaderBuffer<float, scene::Item>(gpu(), 1)), wrong_type, "'count' is uint");
    REQUIRE_ERROR(append.dispatch(1, glisk::HeaderBuffer<std::uint32_t, float>(gpu(), 4)), layout_mismatch, "byte 4",
                  ".array_offset = 16");
    REQUIRE_ERROR(append.dispatch(1, Buffer<std::byte>(gpu(), 12)), size_mismatch, "16", "12");
    REQUIRE(append.make_buffer("items", 5).size_bytes() == 96);
}

TEST_CASE("a shader sees the length of a slice, and 0 for an empty one") {
    const Buffer<float> data(gpu(), 300);
    for (const std::size_t count : {std::size_t{0}, std::size_t{1}, std::size_t{44}})
        REQUIRE(evaluate("buffer Data { float data[]; };", {"data.length()"}, {{"data", data.slice(256, count)}}) ==
                Floats{float(count)});
}

TEST_CASE("counters that share a binding in the shader are separate arguments") {
    const Program count(gpu(), R"(
        layout(binding = 1, offset = 0) uniform atomic_uint all;
        layout(binding = 1, offset = 4) uniform atomic_uint by_parity[2];
        void main() { atomicCounterIncrement(all); atomicCounterIncrement(by_parity[0]); if (getGlobalId().x < 3) atomicCounterIncrement(by_parity[1]); })");
    const glisk::AtomicCounter all(gpu());
    const Buffer<std::uint32_t> pair(gpu(), 2);
    count.dispatch(100, {{"all", all}, {"by_parity", pair}});
    REQUIRE(all.read() == 100);
    REQUIRE(pair.read() == Words{100, 3});
    REQUIRE_ERROR(count.dispatch(1, all, all), size_mismatch, "8", "4");
}

TEST_CASE("each binding owns its values, and a refused change leaves it whole") {
    Buffer<float> a(gpu(), {1});
    const Buffer<float> c(gpu(), 1);
    const Program add = scaled_add();
    glisk::Binding first = add.bind(a, c, 2.f);
    glisk::Binding second = first;
    second.set("scale", 3.f).set("bias", 0);
    const auto result = [&](const glisk::Binding& binding) {
        binding.dispatch(1);
        return c.read().front();
    };
    REQUIRE(result(second) == 3);
    REQUIRE(result(first) == 12);
    REQUIRE_ERROR(first.set("scale", c), wrong_type);
    REQUIRE_ERROR(first.set("scael", 1), unknown_argument);
    REQUIRE_ERROR(add.bind(a), missing_argument);
    REQUIRE(result(first) == 12);

    const Buffer<float> b(gpu(), {5});
    first.set("a", b);
    a = Buffer<float>(gpu(), 1);
    REQUIRE(result(first) == 20);
    REQUIRE_ERROR(second.dispatch(1), destroyed);
    REQUIRE(result(second.set("A", b)) == 15);
}

TEST_CASE("an array of Extents reaches an array of vectors") {
    const auto run = [](const std::vector<glisk::Extent>& sizes) {
        return evaluate("uniform ivec2 sizes[2];", {"sizes[1].x", "sizes[1].y"}, {{"sizes", sizes}});
    };
    REQUIRE(run({{5, 6}, {7, 8}}) == Floats{7, 8});
    REQUIRE_ERROR(run({{5, 6}, {7, 8, 9}}), wrong_type, "'sizes' is ivec2[2]", "9");
}

TEST_CASE("a struct that is not described fills a block by the name of its only member") {
    struct Plain {
        glm::vec4 colour;
        float gain, pad[3];
    };
    const std::string type = "struct S { vec4 colour; float gain; };";
    const std::array<Plain, 2> values{Plain{{}, 3, {}}, Plain{{}, 4, {}}};
    REQUIRE(evaluate(type + "uniform B { S s; };", {"s.gain"}, {{"s", values[0]}}) == Floats{3});
    REQUIRE(evaluate(type + "uniform B { S s[2]; };", {"s[1].gain"}, {{"s", values}}) == Floats{4});
    REQUIRE_ERROR(evaluate(type + "uniform B { S s[3]; };", {"s[2].gain"}, {{"s", values}}), size_mismatch, "84", "64");
}

TEST_CASE("a block's members are set one by one, whatever their shape, and unused ones may be left out") {
    const std::string kind = GENERATE("uniform", "layout(push_constant) uniform");
    const std::string block =
        "struct S { float a; vec2 b; };" + kind + " B { float grid[2][3]; S s[2]; float gain; float pad[2]; };";
    const float grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    std::vector<glisk::NamedArgument> arguments{{"grid", grid}, {"s[0].a", 7}, {"s[0].b", glm::vec2(8)}, {"s[1].a", 9}};
    const std::vector<std::string> reads{"grid[1][2]", "s[0].a", "s[1].a", "s[1].b.y"};
    REQUIRE_ERROR(evaluate(block, reads, arguments), missing_argument, "'s[1].b'");
    arguments.emplace_back("s[1].b", glm::vec2(10, 11));
    REQUIRE(evaluate(block, reads, arguments) == Floats{6, 7, 9, 11});
    REQUIRE_ERROR(evaluate(block, {"gain"}, arguments), missing_argument, "'gain'");
    REQUIRE(evaluate(kind + " B { float grid[2][3]; };", {"grid[1][1]"}, {{"B", grid}}) == Floats{5});
}

TEST_CASE("a storage block takes one buffer, from its first byte to its last", "[unchecked]") {
    const Buffer<float> values(gpu(), {1, 2, 3, 4});
    const std::string block = "buffer B { float first; float rest[]; };";
    REQUIRE_ERROR(evaluate(block, {"first"}, {{"first", values}, {"rest", values}}), duplicate_argument,
                  "HeaderBuffer");
    REQUIRE_ERROR(evaluate(block, {"first"}, {{"rest[1]", values}}), unsupported, "'rest[1]'", "'B'");
    // GLSL leaves this undefined, but it works in plain GL on llvmpipe, so people rely on it.
    if (gpu().info().quirks.runs_at_once)
        REQUIRE(evaluate("buffer B { float data[1]; }; uniform int i;", {"data[i]"}, {{"B", values}, {"i", 3}}) ==
                Floats{4});
}

TEST_CASE("a buffer has its length though the shader never touches it") {
    const Program program(gpu(), R"(
        struct Pair { ivec2 halves[2]; };
        buffer Lengths { int lengths[]; };
        readonly buffer Unread { Pair unread[]; };
        writeonly buffer Unwritten { float values[]; } unwritten[2];
        buffer Dropped { int dropped[]; };
        void main() {
            int unused = dropped[0];
            lengths[0] = unread.length();
            lengths[1] = unwritten[0].values.length();
            lengths[2] = unwritten[1].values.length();
            lengths[3] = dropped.length();
        })");
    const Buffer<int> lengths(gpu(), 4), dropped(gpu(), 9);
    const Buffer<float> first(gpu(), 5), second(gpu(), 7);
    program.dispatch(1, lengths, Buffer<glm::ivec4>(gpu(), 3), std::vector<glisk::View<float>>{first, second}, dropped);
    CHECK(lengths.read() == std::vector{3, 5, 7, 9});
}
