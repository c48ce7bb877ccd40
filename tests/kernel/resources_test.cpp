// Buffers, shared memory, images, and the ways to run a kernel.

#include "kernel/evaluate.hpp"

#include <numeric>

namespace resources_test {

using namespace glisk::shader;
using glisk::Buffer;
using glisk::Format;
using glisk::Image;
using glisk::Kernel;
using test::gpu;
using Ints = std::vector<int>;

enum class Kind : std::uint16_t { rock, paper };

struct Bounds {
    glm::vec3 low, high;
    friend bool operator==(const Bounds&, const Bounds&) = default;
};
GLISK_STRUCT(Bounds, low, high);

// Nothing here lies where std430 would put it, and `active` is a keyword of GLSL.
struct Awkward {
    bool active;
    std::int8_t charge;
    Kind kind;
    Bounds bounds;
    glm::u8vec4 colour;
    glm::mat3 frame;
    std::int16_t history[3];
    double mass;
    std::uint64_t id;
    friend bool operator==(const Awkward&, const Awkward&) = default;
};
GLISK_STRUCT(Awkward, active, charge, kind, bounds, colour, frame, history, mass, id);

struct Aligned {
    glm::vec3 position;
    int count;
    glm::vec4 velocity;
    glm::vec4 colour;
};
GLISK_STRUCT(Aligned, position, count, velocity, colour);

Ints ramp(std::size_t count) {
    Ints values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

TEST_CASE("any described struct keeps its C++ layout") {
    const Awkward first{true,          -3,  Kind::rock, {{1, 2, 3}, {4, 5, 6}}, {7, 8, 9, 250}, glm::mat3(2),
                        {-1, 2, -300}, 0.1, 0x500000006};
    const Buffer<Awkward> buffer(gpu(), {first, Awkward{}, Awkward{}, Awkward{}});
    const auto change = [=](Array<Awkward> a, Struct<Awkward> given, Int i) {
        a[1] = a[0];
        a[2] = given;
        a[3] = first;
        auto& changed = a[i];
        changed.active = !changed.active;
        changed.charge *= 2;
        changed.kind = Kind::paper;
        changed.bounds.high.zx() += changed.bounds.low.xy();
        changed.colour[i] += changed.colour.a - 240;
        changed.frame[i].z = 9;
        changed.history[i + 1] += changed.history[i - 1];
        changed.mass += 1;
        changed.id.y++;
    };
    const Kernel kernel(gpu(), glisk::snapshot(change));
    kernel.dispatch(1, buffer, first, 1);
    Awkward changed{false,         -6,  Kind::paper, {{1, 2, 3}, {6, 5, 7}}, {7, 18, 9, 250}, glm::mat3(2),
                    {-1, 2, -301}, 1.1, 0x600000006};
    changed.frame[1].z = 9;
    CHECK((buffer.read() == std::vector{first, changed, first, first}));
}

TEST_CASE("invocations may write different bytes of one word") {
    const Buffer<glm::u8vec4> bytes(gpu(), 16);
    Kernel(gpu(), [](Array<glm::u8vec4> a) {
        const Int i = getGlobalId().x;
        a[i / 4][i % 4] = i;
    }).dispatch(64, bytes);
    const std::vector<std::uint8_t> result = bytes.as<std::uint8_t>().read();
    CHECK(Ints(result.begin(), result.end()) == ramp(64));
}

TEST_CASE("a slice may start anywhere, and has its own length") {
    const std::size_t first = GENERATE(0, 1, 5, 64, 67);
    const std::size_t count = GENERATE(0, 1, 9);
    const auto check = [&]<class T>(const Kernel<void(Array<T>, Array<int>)>& kernel, std::size_t word,
                                    std::size_t at) {
        constexpr std::size_t words = sizeof(T) / 4;
        Ints expected = ramp(1000);
        const Buffer<int> all(gpu(), expected);
        const Buffer<int> length(gpu(), {-1});
        kernel.dispatch(std::max<std::size_t>(count, 1), all.slice(word, count * words).template as<T>(), length);
        for (std::size_t i = 0; i < count; ++i) expected[word + i * words + at] += 5000;
        CHECK((all.read() == expected));
        CHECK(length.read()[0] == int(count));
    };
    const auto adding = []<class T>(const T*, auto field) {
        return Kernel(gpu(), [=](Array<T> a, Array<int> length) {
            GLISK_IF (getGlobalId().x < a.length()) field(a[getGlobalId().x]) += 5000;
            length[0] = a.length();
        });
    };
    check(adding(static_cast<int*>(nullptr), [](Int& x) -> Int& { return x; }), first, 0);
    check(adding(static_cast<glm::ivec3*>(nullptr), [](IVec3& v) -> Int& { return v.z; }), first, 2);
    const auto aligned = adding(static_cast<Aligned*>(nullptr), [](Struct<Aligned>& s) -> Int& { return s.count; });
    check(aligned, first * 12, 3);
    check(aligned, first, 3);
}

TEST_CASE("slices share one more program, and a dispatch compiles nothing twice") {
    const Buffer<int> values(gpu(), 8);
    const Kernel kernel(gpu(), [](Array<int> a) { a[0] += 17; });
    CHECK(kernel.glsl().find("first") == std::string::npos);
    const auto before = gpu().stats().compiles;
    for (std::size_t first = 0; first < 8; ++first) kernel.dispatch(1, values.slice(first));
    CHECK(gpu().stats().compiles - before <= 1);
    CHECK(values.read() == Ints(8, 17));
}

TEST_CASE("a Function cannot take a reference into a Kernel unseen") {
    const int step = GENERATE(3);
    const Function by_reference("by_reference", [&step] { return Int(step); });
    const auto store = [=](Array<int> a) { a[0] = by_reference(); };
    REQUIRE_ERROR(Kernel(gpu(), store), invalid_value, "'by_reference'", "snapshot");
    const Buffer<int> value(gpu(), 1);
    Kernel(gpu(), glisk::snapshot(store)).dispatch(1, value);
    CHECK(value.read() == Ints{3});
}

TEST_CASE("a store to an image shows through another parameter that is the same image") {
    const glisk::Image image(gpu(), {.size = {64, 1}, .format = glisk::Format::r32i});
    const Kernel kernel(gpu(), [](IImage2D a, IImage2D b) {
        const IVec2 pixel = getGlobalId().xy();
        const Int before = imageLoad(b, pixel).x;
        imageStore(a, pixel, IVec4(before + 7));
        imageStore(a, pixel, IVec4(imageLoad(b, pixel).x * 2));
    });
    kernel.dispatch(image.size(), image, image);
    CHECK(image.read<int>() == Ints(64, 14));
}

TEST_CASE("an image takes its coordinates one by one") {
    const glisk::Image flat(gpu(), {.size = {2, 2}, .format = glisk::Format::r32i});
    const glisk::Image solid(gpu(), {.size = {1, 2, 2}, .format = glisk::Format::r32i, .kind = glisk::ImageKind::d3});
    const Kernel kernel(gpu(), [](IImage2D a, IImage3D b) {
        a[1, 0] = IVec4(5);
        b[0, getGlobalId().x, 1] = a[1, 0] + 2;
    });
    kernel.dispatch(1, flat, solid);
    CHECK(flat.read<int>() == Ints{0, 5, 0, 0});
    CHECK(solid.read<int>() == Ints{0, 0, 7, 0});
}

TEST_CASE("access is inferred, so readers need no barrier between them", "[unchecked]") {
    const Buffer<int> input(gpu(), {1}), first(gpu(), 1), second(gpu(), 1);
    const Kernel kernel(gpu(), [](Array<int> from, Array<int> to) { to[0] = from[0] + 1; });
    kernel.dispatch(1, input, first);
    const auto before = gpu().stats().barriers;
    kernel.dispatch(1, input, second);
    CHECK(gpu().stats().barriers == before);
    kernel.dispatch(1, second, first);
    CHECK(gpu().stats().barriers == before + 1);
    CHECK(first.read() == Ints{3});
}

TEST_CASE("workgroups cooperate through shared memory") {
    const Buffer<int> values(gpu(), ramp(64));
    const auto reverse = [](Array<int> a) {
        const auto tile = allocateShared<int>(32);
        const auto total = allocateShared<int>(1);
        tile[getLocalIndex()] = a[getGlobalId().x];
        total[0] = 0;
        barrier();
        atomicMax(total[0], getWorkGroupCount().x * 100 + getWorkGroupId().x);
        barrier();
        a[getGlobalIndex()] = tile[getWorkGroupSize().x - 1 - getLocalId().x] + 1000 * total[0];
    };
    const Kernel kernel(gpu(), reverse, {.local_size = 32});
    kernel.dispatch(64, values);
    const Ints result = values.read();
    CHECK((result[0] == 200031 && result[31] == 200000 && result[32] == 201063));
    REQUIRE_ERROR(kernel.dispatch(40, values), partial_group);
}

TEST_CASE("atomics work in both layouts, on floats, counters and images") {
    const Buffer<int> plain(gpu(), 2);
    const Buffer<glm::ivec3> tight(gpu(), 1);
    const Buffer<float> reals(gpu(), 2);
    const glisk::AtomicCounter counter(gpu());
    const Image image(gpu(), {.size = {2, 1}, .format = Format::r32i});
    const auto update = [](Array<int> a, Array<glm::ivec3> b, Array<float> c, AtomicUInt hits, IImage2D texels) {
        const Int i = getGlobalId().x;
        atomicAdd(a[0], i);
        atomicCompSwap(a[1], 0, 7);
        atomicMin(b[0].x, 50 - i);
        atomicAdd(b[0].y, -1);
        atomicOr(b[0].z, i);
        atomicAdd(c[0], 0.5);
        atomicMin(c[1], -i);
        atomicCounterIncrement(hits);
        imageAtomicAdd(texels, {i % 2, 0}, i);
    };
    Kernel(gpu(), update).dispatch(100, plain, tight, reals, counter, image);
    CHECK(plain.read() == Ints{4950, 7});
    CHECK(tight.read()[0] == glm::ivec3(-49, -100, 127));
    CHECK(reals.read() == std::vector{50.f, -99.f});
    CHECK(counter.read() == 100);
    CHECK(image.read<int>() == Ints{2450, 2500});
}

TEST_CASE("one kernel serves images of any format") {
    const Image source(gpu(), {.size = {2, 1}, .format = Format::r32f});
    source.write(std::vector{0.f, 0.5f});
    const Kernel kernel(gpu(), [](Sampler2D from, Image2D to) {
        const IVec2 pixel = getGlobalId().xy();
        to[pixel] = texture(from, {0.5f, 0.5f}).xxxx();
        to[pixel].g += 0.5f * imageSize(to).y;
    });
    for (const Format format : {Format::rg16f, Format::rg32f}) {
        const Image target(gpu(), {.size = {1, 1}, .format = format});
        kernel.dispatch(target.size(), source, target);
        CHECK(target.read<float>() == std::vector{0.25f, 0.75f});
        kernel.dispatch(target.size(), sampled(source, {.filter = glisk::Filter::nearest}), target);
        CHECK(target.read<float>() == std::vector{0.5f, 1.f});
    }
    const Image integers(gpu(), {.size = {1, 1}, .format = Format::r8ui});
    REQUIRE_ERROR(kernel.dispatch(1, source, integers), format_mismatch, "argument 2", "r8ui", "UImage");
    REQUIRE_ERROR(Kernel(gpu(), [](UImage2D m) { imageAtomicAdd(m, {0, 0}, 1); }).dispatch(1, integers),
                  format_mismatch, "r32ui");
}

TEST_CASE("for_each_pixel writes every format") {
    for (const glisk::FormatInfo& info : glisk::formats()) {
        INFO(info.name);
        if (info.name.ends_with("stencil8")) continue;
        const Image image(gpu(), {.size = {3, 2}, .format = info.format});
        if (info.is_integer()) {
            const auto signs = [](IVec2 p) { return IVec4(p.x + p.y); };
            const auto no_signs = [](IVec2 p) { return UVec4(p.x + p.y); };
            info.type == glisk::ChannelType::sint ? for_each_pixel(image, signs) : for_each_pixel(image, no_signs);
            const std::vector<std::byte> bytes = image.read<std::byte>();
            CHECK(bytes[5 * info.pixel_bytes] == std::byte{3});
            continue;
        }
        for_each_pixel(image, [](IVec2 p, Float scale) { return Vec3(scale * (p.x + p.y)); }, 0.125f);
        const std::vector<float> values = image.read<float>();
        const std::size_t last = values.size() - std::size_t(info.channels);
        CHECK(std::abs(values[0]) < 0.006f);
        CHECK(std::abs(values[last] - (info.is_srgb ? 0.646f : 0.375f)) < 0.006f);
        if (info.channels == 4) CHECK(values.back() == 1.f);
    }
}

TEST_CASE("for_each_pixel reads the old pixels of its own target") {
    const glisk::Format format = GENERATE(glisk::Format::rgba8, glisk::Format::srgb8_alpha8);
    const glisk::Image image(test::gpu(), {.size = {600, 1}, .format = format});
    std::vector<glm::u8vec4> pixels(600, glm::u8vec4(0));
    std::fill_n(pixels.begin(), 200, glm::u8vec4(255));
    image.write(pixels);
    glisk::for_each_pixel(
        image, [](IVec2 pixel, Sampler2D source) { return texelFetch(source, IVec2(599 - pixel.x, 0), 0); }, image);
    CHECK((image.read<glm::u8vec4>() == std::vector(pixels.rbegin(), pixels.rend())));
}

TEST_CASE("for_each_pixel takes layers, resources and early returns, and checks its types") {
    const Image layers(gpu(), {.size = {2, 1}, .format = Format::r32i, .layers = 2});
    const Buffer<int> table(gpu(), {0, 10, 20});
    const auto shade = [](IVec3 p, Array<const int> values) {
        GLISK_IF (p.x == 0) GLISK_RETURN(-1);
        return Int(values[p.z]);
    };
    for_each_pixel(layers, shade, table.slice(1));
    CHECK(layers.read<int>() == Ints{-1, 10, -1, 20});
    REQUIRE_ERROR(for_each_pixel(layers, [](IVec2 p) { return p; }), wrong_type, "ivec3");
    REQUIRE_ERROR(for_each_pixel(layers, [](IVec3 p) { return Vec3(p); }), format_mismatch, "r32i", "vec3");
}

TEST_CASE("a captured value that changes each frame is current, and soon stops compiling") {
    const Image image(gpu(), {.size = {1, 1}, .format = Format::r32f});
    const Buffer<int> values(gpu(), 3);
    const auto before = gpu().stats().compiles;
    for (int frame = 1; frame <= 40; ++frame) {
        for_each_pixel(image, [&](IVec2 p) { return constantArray(std::array{0.5f * float(frame), 1.f})[p.x] + 100; });
        Kernel(gpu(), [=](Array<int> a) { a[1] = frame * 3; }).dispatch(1, values.slice(1));
        REQUIRE(image.read<float>()[0] == 100 + 0.5f * float(frame));
        REQUIRE(values.read()[2] == frame * 3);
    }
    CHECK(gpu().stats().compiles - before <= 3 * 9);
}

struct Affine {
    Array<int> values;
    Uniform<int> factor;
    Uniform<Bounds> bounds{};
    int unrolled = 1;

    void operator()() const {
        for (int i = 0; i < unrolled; ++i)
            values[getGlobalId().x] = values[getGlobalId().x] * factor + Int(bounds.high.y);
    }
};

TEST_CASE("a struct holds its buffers and values") {
    const Buffer<int> values(gpu(), {1, 2, 3});
    Affine affine{values, 2};
    glisk::run(gpu(), 3, affine);
    const auto before = gpu().stats().compiles;
    affine.factor = 10;
    affine.bounds = Bounds{{}, {0, 1, 0}};
    glisk::run(gpu(), 3, affine);
    CHECK(gpu().stats().compiles == before);
    affine.values = values.slice(2);
    affine.unrolled = 2;
    glisk::run(gpu(), 1, affine);
    CHECK(values.read() == Ints{21, 41, 6111});
    REQUIRE_ERROR(Kernel(gpu(), glisk::snapshot(affine)), invalid_value, "glisk::run()");
}

TEST_CASE("a kernel binds, dispatches indirectly and moves as a Program does") {
    const Buffer<int> values(gpu(), 10);
    const Buffer<unsigned> count(gpu(), {2, 1, 1});
    Kernel kernel(gpu(), [](Array<int> a, Int step) { a[getGlobalId().x] += step; },
                  {.local_size = 2, .names = {"a", "step"}});
    kernel.bind(values.slice(9), 1).set("step", 5).dispatch(1);
    kernel.dispatch_groups(3, values, 1);
    kernel.dispatch_indirect(count, values, 10);
    kernel.dispatch_indirect_threads(count, values, 100);
    CHECK(values.read() == Ints{111, 111, 11, 11, 1, 1, 0, 0, 0, 5});
    const auto moved = std::move(kernel);
    CHECK(moved.groups_for(5) == glisk::Extent(3));
    REQUIRE_ERROR(kernel.glsl(), destroyed); // NOLINT(bugprone-use-after-move)
}

} // namespace resources_test
