// Each public operation, for the tests that run all of them inside a host.

#include "host/operations.hpp"

#include <glisk/algorithm.hpp>
#include <glisk/filter.hpp>
#include <glisk/image_file.hpp>

#include <numeric>

namespace {

using namespace glisk;
using host::increment;
using Ints = std::vector<int>;
using Pixel = glm::u8vec4;

template <class T> std::vector<T> ramp(std::size_t count) {
    std::vector<T> values(count);
    std::iota(values.begin(), values.end(), T{1});
    return values;
}

OPERATION(make_buffer) { CHECK(Buffer<int>(gpu, 3).read() == Ints{0, 0, 0}); }
OPERATION(read_buffer_async) { CHECK(Buffer<int>(gpu, {1, 2, 3}).read_async().get() == Ints{1, 2, 3}); }

OPERATION(fill_and_copy) {
    // The larger size reaches the kernels that stand in for slow driver calls.
    for (const std::size_t count : {3, 1 << 19}) {
        const Buffer<int> from = Buffer<int>::scratch(gpu, count);
        const Buffer<int> to(gpu, count);
        from.fill(7);
        copy(from, to);
        CHECK((to.read() == Ints(count, 7)));
    }
}

OPERATION(copy_with_overlap) {
    const Buffer<int> values(gpu, {1, 2, 3, 4});
    copy(values.slice(0, 3), values.slice(1));
    CHECK(values.read() == Ints{1, 1, 2, 3});
}

OPERATION(sort_by_key) {
    // The larger size takes several passes.
    for (const std::size_t count : {3, 5000}) {
        const Buffer<int> keys(gpu, ramp<int>(count));
        const Buffer<std::int64_t> values(gpu, ramp<std::int64_t>(count));
        sort_by_key(keys, values, {.descending = true});
        CHECK(keys.read().front() == int(count));
        CHECK(values.read().back() == 1);
    }
}

OPERATION(upload) {
    const Buffer<int> values(gpu, 3);
    const Image image(gpu, {.size = {3, 1}, .format = Format::r32i});
    Upload<int> staged(gpu, 3);
    std::ranges::fill(staged.span(), 5);
    staged.send_to(values);
    std::ranges::fill(staged.span(), 6);
    staged.send_to(image);
    CHECK(values.read() == Ints{5, 5, 5});
    CHECK(image.read<int>() == Ints{6, 6, 6});
}

OPERATION(dispatch_every_kind_of_argument) {
    const Program program(gpu, R"(
        layout(std430) writeonly buffer Sums { int sums[]; };
        layout(std140) uniform Block { ivec4 from_block; };
        layout(binding = 0) uniform atomic_uint calls;
        layout(r32i) readonly uniform iimage2D image;
        uniform isampler2D flat_map;
        uniform samplerCube cube;
        uniform isamplerBuffer texels;
        uniform int plain;
        void main() {
            atomicCounterIncrement(calls);
            sums[getGlobalId().x] = from_block.y + imageLoad(image, ivec2(1)).x + texture(flat_map, vec2(0.5)).x +
                int(round(texture(cube, vec3(1, 0, 0)).x)) + texelFetch(texels, 0).x + plain;
        })");
    const Buffer<int> sums(gpu, 2);
    const Buffer<glm::ivec4> block(gpu, {glm::ivec4(1)});
    const Buffer<int> texels(gpu, {4000});
    const AtomicCounter calls(gpu);
    const Image image(gpu, {.size = {4, 4}, .format = Format::r32i, .levels = 2});
    const Image cube(gpu, {.size = {2, 2}, .format = Format::r32f, .kind = ImageKind::cube});
    image.fill(10);
    cube.fill(300.f);
    program.dispatch(2, sums, block, calls, image, image.level(1), cube, Image::over(texels, Format::r32i), 50000);
    CHECK(sums.read() == Ints{54321, 54321});
    CHECK(calls.read() == 2);
}

OPERATION(dispatch_every_way) {
    const Buffer<int> values(gpu, 64);
    const Buffer<std::uint32_t> ones(gpu, {1, 1, 1});
    const Binding step = increment(gpu).bind(values);
    step.dispatch_groups(1);
    step.dispatch_indirect(ones);
    step.dispatch_indirect_threads(ones);
    Sequence(gpu).dispatch(step, 2).run(2);
    CHECK(values.slice(0, 3).read() == Ints{5, 4, 2});
}

OPERATION(specialize_and_reload) {
    const test::TempDir folder;
    const std::string head = "layout(constant_id = 0) const int N = 1; buffer B { int result; }; void main() { ";
    Program program = Program::load(gpu, folder.write("a.comp", head + "result = N; }"));
    const Buffer<int> result(gpu, 1);
    program.specialize({{"N", 4}}).dispatch(1, result);
    CHECK(result.read() == Ints{4});
    (void)folder.write("a.comp", head + "result = N + 10; }");
    CHECK(program.reload().changed);
    program.dispatch(1, result);
    CHECK(result.read() == Ints{11});
}

OPERATION(transfer_images) {
    const Image volume(gpu, {.size = {3, 3, 2}, .format = Format::r16});
    const Image layers(gpu, {.size = {3, 3}, .format = Format::rgb8, .layers = 2});
    const Image depth(gpu, {.size = {3, 3}, .format = Format::depth32f});
    CHECK(volume.read<std::uint16_t>() == std::vector<std::uint16_t>(18));
    volume.write(ramp<std::uint16_t>(18));
    layers.layer(1).write(ramp<std::uint8_t>(27));
    depth.fill(0.75f);
    CHECK(volume.read_async<std::uint16_t>().get() == ramp<std::uint16_t>(18));
    CHECK(layers.layer(1).read<std::uint8_t>() == ramp<std::uint8_t>(27));
    CHECK(depth.read<float>() == std::vector(9, 0.75f));
}

OPERATION(copy_image_and_make_mipmaps) {
    const Image from = Image::scratch(gpu, {.size = {2, 2}, .format = Format::r32f});
    const Image to(gpu, {.size = {2, 2}, .format = Format::r32f, .levels = 2});
    from.write(ramp<float>(4));
    copy(from, to);
    to.generate_mipmaps();
    CHECK(to.level(1).read<float>() == std::vector{2.5f});
}

OPERATION(image_files) {
    const test::TempDir folder;
    const Image image(gpu, {.size = {3, 3}});
    image.write(ramp<std::uint8_t>(36));
    save_image(image, folder.path() / "a.png");
    CHECK(load_image(gpu, folder.path() / "a.png").read<std::uint8_t>() == ramp<std::uint8_t>(36));
}

// The windows are the quickest to compile, or reach scratch images and uploaded weights.
OPERATION(neighbourhood_filters) {
    const Image from(gpu, {.size = {4, 4}});
    const Image to = Image::borrow(gpu, odd.texture);
    const auto check_and_clear = [&](Pixel expected) {
        CHECK(to.read<Pixel>() == std::vector(16, expected));
        to.fill(Pixel(1));
    };
    const Pixel flat(10, 20, 30, 255);
    const Pixel black(0, 0, 0, 255);
    from.fill(flat);
    box_blur(from, to, {.radius = {0, 40}});
    check_and_clear(flat);
    convolve(from, to, {.weights = std::vector(32, 1.f / 32), .width = 1});
    check_and_clear(flat);
    convolve_separable(from, to, {});
    check_and_clear(flat);
    unsharp_mask(from, to, {.sigma = 0.f});
    check_and_clear(flat);
    bilateral(from, to, {.sigma = 0.f});
    check_and_clear(flat);
    median(from, to);
    check_and_clear(flat);
    erode(from, to, {.radius = 0});
    check_and_clear(flat);
    dilate(from, to, {.radius = 0});
    check_and_clear(flat);
    sobel(from, to);
    check_and_clear(black);
    canny(from, to, {.sigma = 0.f});
    check_and_clear(black);
}

OPERATION(gaussian_blur) {
    const Image from(gpu, {.size = {4, 4}});
    const Image to = Image::borrow(gpu, odd.texture);
    from.fill(Pixel(10, 20, 30, 255));
    gaussian_blur(from, to.level(0), {.sigma = 1.f});
    CHECK(to.read<Pixel>() == std::vector(16, Pixel(10, 20, 30, 255)));
}

OPERATION(geometry_filters) {
    const Image from(gpu, {.size = {8, 8}});
    const Image to = Image::borrow(gpu, odd.texture);
    const Image chain(gpu, {.size = {4, 4}, .levels = 2});
    from.fill(Pixel(10, 20, 30, 255));
    resize(from, to.level(0), {Interpolation::area});
    CHECK(to.read<Pixel>() == std::vector(16, Pixel(10, 20, 30, 255)));
    crop(from, chain);
    flip(chain, chain);
    rotate(chain, chain, {.degrees = 30, .border = Border::clamp});
    warp_affine(chain, chain, {.method = Interpolation::bicubic});
    mip_pyramid(chain, chain);
    CHECK(chain.level(1).read<Pixel>() == std::vector(4, Pixel(10, 20, 30, 255)));
}

OPERATION(colour_filters) {
    const Image image(gpu, {.size = {2, 1}});
    image.write(std::vector{Pixel(10, 20, 30, 255), Pixel(90, 80, 70, 255)});
    convert(image, image);
    linear_to_srgb(image, image);
    srgb_to_linear(image, image);
    tone_map(image, image);
    color_matrix(image, image, {});
    grey(image, image);
    equalize(image, image);
    threshold(image, image, {.level = otsu, .invert = true});
    CHECK(image.read<Pixel>() == std::vector{Pixel(255), Pixel(0, 0, 0, 255)});
}

OPERATION(measure_images) {
    const Image image(gpu, {.size = {2, 1}, .format = Format::r32f});
    const Buffer<std::uint32_t> bins(gpu, 2);
    image.fill(0.5f);
    summed_area_table(image, image);
    histogram(image, bins);
    CHECK(bins.read() == std::vector<std::uint32_t>{0, 2});
    CHECK(statistics(image).mean.r == 0.75f);
    CHECK(psnr(image, image) > 1000);
}

OPERATION(borrow_buffer) {
    const auto values = Buffer<int>::borrow(gpu, odd.buffer);
    values.write({1, 2, 3, 4});
    increment(gpu).dispatch(4, values);
    CHECK(values.read() == Ints{2, 3, 4, 5});
}

OPERATION(borrow_image) {
    const Image image = Image::borrow(gpu, odd.texture);
    image.level(0).fill(Pixel(9));
    image.level(1).fill(Pixel(1, 2, 3, 4));
    // The host's base level and swizzle must still hold after this.
    gpu.barrier();
    Program(gpu, R"(
        uniform sampler2D source;
        layout(rgba8) writeonly uniform image2D target;
        void main() { imageStore(target, getGlobalId().xy, textureLod(source, vec2(0.25), 0.0)); })")
        .dispatch(image.size(), image, image.level(0));
    CHECK(image.read<Pixel>() == std::vector(16, Pixel(3, 2, 1, 4)));
}

OPERATION(fence_and_profiler) {
    const Profiler profiler(gpu);
    {
        const auto outer = profiler.scope("outer");
        const auto inner = profiler.scope("inner");
    }
    const Fence fence(gpu);
    fence.wait();
    CHECK(fence.ready());
    CHECK(std::size(profiler.timings()) == 2);
}

OPERATION(release_scratch) {
    (void)Buffer<int>::scratch(gpu, 100);
    gpu.release_scratch();
    CHECK(gpu.stats().scratch_bytes == 0);
}

OPERATION(algorithms) {
    const Buffer<int> values(gpu, 4);
    const Buffer<std::uint32_t> count(gpu, 1);
    iota(values, 1);
    inclusive_scan(values, values);
    CHECK(glisk::reduce(values) == 20);
    glisk::copy_if(values, values, count, [](const shader::Int& value) { return value > 3; });
    CHECK(values.read() == Ints{6, 10, 6, 10});
    histogram(values, count, {.lower = 10});
    CHECK(count.read()[0] == 2);
}

OPERATION(refused_calls) {
    REQUIRE_ERROR(Program(gpu, "void main() { nonsense; }"), compile_failed);
    REQUIRE_ERROR(increment(gpu).dispatch(1), missing_argument);
    REQUIRE_ERROR(Image::borrow(gpu, odd.texture).write(ramp<std::uint8_t>(3)), size_mismatch);
    REQUIRE_ERROR(Buffer<int>::borrow(gpu, 987654), invalid_value);

    // This one fails after its first argument is bound.
    const Program two(gpu, "buffer A { int a; }; buffer B { int b; }; void main() { a = b++; }");
    const Buffer<int> kept(gpu, {1});
    const Binding binding = two.bind(kept, Buffer<int>(gpu, 1));
    REQUIRE_ERROR(binding.dispatch(1), destroyed);
    CHECK(kept.read() == Ints{1});
}

} // namespace
