#include "io/pixels.hpp"
#include "support/support.hpp"

#include <glisk/glisk.hpp>

using namespace glisk;
using namespace test;

TEST_CASE("images go from the GPU to a file and back without loss") {
    const TempDir folder;
    const std::filesystem::path file = folder.path() / u8"größe.png";
    for (const Format format : {Format::r8, Format::rg8, Format::rgba8, Format::r16, Format::rg16, Format::rgba16}) {
        CAPTURE(format);
        const Pixels pixels = noise({33, 7}, format);
        save_image(upload(gpu(), pixels), file);
        const Image loaded = load_image(gpu(), file, {.keep_grey = true});
        CHECK(loaded.size() == pixels.size);
        CHECK(loaded.format() == format);
        CHECK((loaded.read<std::byte>() == pixels.bytes));
    }
}

TEST_CASE("a grey file in memory suits a shader that declares rgba8, top row first") {
    const std::vector<unsigned char> file{'P', '5', ' ', '1', ' ', '2', ' ', '2', '5', '5', '\n', 10, 20};
    const Image photo = load_image(gpu(), file);
    const Image out(gpu(), {.size = photo.size()});
    const Program tint(gpu(), R"(
        layout(local_size_x = 8, local_size_y = 8) in;
        layout(rgba8) readonly uniform image2D source;
        layout(rgba8) writeonly uniform image2D target;
        void main() {
            ivec2 pixel = getGlobalId().xy;
            imageStore(target, pixel, vec4(pixel.y, imageLoad(source, pixel).gba));
        })");
    tint.dispatch(out.size(), {{"source", photo}, {"target", out}});
    CHECK(samples_of(download(out)) == std::vector{0, 10, 10, 255, 255, 20, 20, 255});
}

TEST_CASE("half, float and packed formats are saved") {
    const TempDir folder;
    for (const Format format :
         {Format::r16f, Format::rg16f, Format::rgba16f, Format::r32f, Format::rgba32f, Format::rgb16f, Format::rgb10_a2,
          Format::r11f_g11f_b10f, Format::depth16, Format::depth24, Format::depth32f}) {
        CAPTURE(format);
        const Image image(gpu(), {.size = {3, 1}, .format = format});
        std::vector<float> values(3 * std::size_t(format_info(format).channels), 1.f);
        values[0] = 0.25f;
        image.write(values);
        save_image(image, folder.path() / "a.png");
        const Image loaded = load_image(gpu(), folder.path() / "a.png");
        REQUIRE(loaded.format() == Format::rgba16);
        const std::vector<float> saved = loaded.read<float>();
        CHECK(std::abs(saved[0] - 0.25f) < 1e-3f);
        CHECK(std::vector(saved.begin() + 3, saved.end()) == std::vector(9, 1.f));
    }
}

TEST_CASE("sRGB bytes and HDR values are saved as they are") {
    const TempDir folder;
    const Pixels srgb = noise({5, 3}, Format::srgb8_alpha8);
    save_image(upload(gpu(), srgb), folder.path() / "a.png");
    CHECK(samples_of(load_pixels(folder.path() / "a.png")) == samples_of(srgb));

    const std::vector bright{96.f, 8.f, 0.5f, 1.f};
    save_image(upload(gpu(), make_pixels({1, 1}, Format::rgba32f, bright)), folder.path() / "a.hdr");
    CHECK(load_image(gpu(), folder.path() / "a.hdr").read<float>() == bright);
}

TEST_CASE("one level or layer can be saved, but not a stack") {
    const TempDir folder;
    const std::filesystem::path file = folder.path() / "a.png";
    const Image stack(gpu(), {.size = {8, 4}, .levels = 2, .layers = 3});
    REQUIRE_ERROR(save_image(stack, file), unsupported, "a.png", "layer()");
    REQUIRE_ERROR(save_image(Image(gpu(), {.size = {2, 2, 2}}), file), unsupported, "2x2x2");
    stack.layer(2).level(1).fill(glm::u8vec4(7));
    save_image(stack.layer(2).level(1), file);
    CHECK(samples_of(load_pixels(file)) == std::vector(4 * 2 * 4, 7));
}

TEST_CASE("a file past the driver's largest texture is refused from its header") {
    const TempDir folder;
    const int limit = gpu().info().limits.texture_size;
    const auto file = folder.write("wide.pgm", "P5 " + std::to_string(limit + 1) + " 1 255\n");
    REQUIRE_ERROR(load_image(gpu(), file, {.max_size = 1 << 30}), limit_exceeded, "wide.pgm", std::to_string(limit));
}
