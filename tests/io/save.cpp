#include "io/fixtures.hpp"
#include "support/limits.hpp"
#include "support/support.hpp"

#include <limits>

using namespace glisk;
using namespace test;
namespace fs = std::filesystem;

namespace {

using Ints = std::vector<int>;

Pixels one_pixel(Format format, const std::vector<std::uint8_t>& samples) {
    return make_pixels({1, 1}, format, samples);
}

std::size_t files_in(const fs::path& folder) { return std::size_t(std::distance(fs::directory_iterator(folder), {})); }

/// A profile that has a header and nothing else. Noise keeps its PNG chunk above libpng's least length.
std::vector<std::byte> empty_profile(std::string_view space) {
    std::vector<std::byte> profile = noise({256, 1}, Format::r8).bytes;
    std::string header = big_endian({256, 0, 0x0200'0000}) + "mntr" + std::string(space) + "XYZ ";
    header += std::string(12, '\0') + "acsp" + std::string(28, '\0') + big_endian({0xF6D6, 0x1'0000, 0xD32D});
    header.resize(132);
    std::memcpy(profile.data(), header.data(), header.size());
    return profile;
}

} // namespace

TEST_CASE("lossless types give back what was saved") {
    const Extent size = GENERATE(Extent(1, 1), Extent(33, 7));
    for (const Format format : {Format::r8, Format::rg8, Format::rgba8, Format::r16, Format::rg16, Format::rgba16}) {
        CAPTURE(size, format);
        const Pixels pixels = noise(size, format);
        const std::string png = encode(pixels, FileType::png);
        const Pixels loaded = decode(png, {.keep_grey = true});
        CHECK(loaded.format == format);
        CHECK((loaded.bytes == pixels.bytes));
        if (format_info(format).channel_bits != 8) continue;
        for (const FileType type : {FileType::bmp, FileType::tga})
            CHECK(samples_of(decode(encode(pixels, type))) == samples_of(decode(png)));
    }
}

TEST_CASE("channels that say nothing are left out") {
    const auto colour_type = [](const std::vector<std::uint8_t>& rgba) {
        return int(encode(make_pixels({2, 1}, Format::rgba8, rgba), FileType::png)[25]);
    };
    CHECK(colour_type({1, 1, 1, 255, 2, 2, 2, 255}) == 0);
    CHECK(colour_type({1, 1, 1, 255, 2, 2, 3, 255}) == 2);
    CHECK(colour_type({1, 1, 1, 255, 2, 2, 2, 254}) == 4);
    CHECK(colour_type({1, 1, 1, 255, 2, 3, 2, 254}) == 6);
}

TEST_CASE("floats are clamped and rounded") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const float infinity = std::numeric_limits<float>::infinity();
    const Pixels floats = make_pixels<float>({6, 1}, Format::r32f, {-1.f, nan, 0.25f, 1.f, 7.f, infinity});
    CHECK(samples_of<std::uint16_t>(decode(encode(floats, FileType::png), {.keep_grey = true})) ==
          Ints{0, 0, 16384, 65535, 65535, 65535});
    CHECK(samples_of(decode(encode(floats, FileType::tga), {.keep_grey = true})) == Ints{0, 0, 64, 255, 255, 255});
    const std::vector<float> radiance = samples_of<float>(decode(encode(floats, FileType::hdr)));
    CHECK(std::vector{radiance[0], radiance[4], radiance[8], radiance[16]} == std::vector{0.f, 0.f, 0.25f, 7.f});
    CHECK(radiance[20] > 1e38f);

    const Pixels halves = make_pixels<std::uint16_t>({1, 1}, Format::rgba16f, {0x3400, 0x3800, 0x4400, 0x3C00});
    CHECK(samples_of<float>(decode(encode(halves, FileType::hdr))) == std::vector{0.25f, 0.5f, 4.f, 1.f});
}

TEST_CASE("an HDR file that is loaded and saved does not drift") {
    const std::string file = encode(noise({20, 3}, Format::rgba16), FileType::hdr);
    CHECK((encode(decode(file), FileType::hdr) == file));
}

TEST_CASE("the transfer curve changes only on request, or from sRGB to HDR") {
    const auto first_in_hdr = [](const Pixels& pixels) {
        return samples_of<float>(decode(encode(pixels, FileType::hdr)))[0];
    };
    CHECK(std::abs(first_in_hdr(one_pixel(Format::rgb8, {188, 188, 188})) - 0.737f) < 0.005f);
    CHECK(std::abs(first_in_hdr(one_pixel(Format::srgb8, {188, 188, 188})) - 0.503f) < 0.005f);
    CHECK(samples_of(decode(encode(one_pixel(Format::srgb8_alpha8, {1, 2, 3, 4}), FileType::png))) == Ints{1, 2, 3, 4});
    const Pixels linear = one_pixel(Format::rgba8, {0, 128, 255, 128});
    CHECK(samples_of(decode(encode(linear, FileType::png, {.transfer = Transfer::linear_to_srgb}))) ==
          Ints{0, 188, 255, 128});
}

TEST_CASE("JPEG shows the background through transparent pixels") {
    CHECK(samples_of(decode(encode(one_pixel(Format::rgba8, {255, 0, 0, 0}), FileType::jpeg))) == Ints(4, 255));
    const std::string half =
        encode(one_pixel(Format::rg8, {200, 128}), FileType::jpeg, {.quality = 100, .background{}});
    CHECK(samples_of(decode(half)) == Ints{100, 100, 100, 255});
}

TEST_CASE("quality and compression take effect") {
    const Pixels busy = noise({200, 200}, Format::rgb8);
    CHECK(encode(busy, FileType::jpeg, {.quality = 30}).size() * 2 < encode(busy, FileType::jpeg).size());
    CHECK(decode(encode(busy, FileType::jpeg)).size == busy.size);
    const Pixels flat = make_pixels({200, 200}, Format::r8, std::vector<std::uint8_t>(40000));
    CHECK(encode(flat, FileType::png).size() * 20 < encode(flat, FileType::png, {.compression = 0}).size());
}

TEST_CASE("a colour profile stays with the pixels that it describes") {
    for (const FileType type : {FileType::png, FileType::jpeg}) {
        Pixels pixels = one_pixel(Format::rgba8, {9, 9, 9, 255});
        for (const char* space : {"RGB ", "GRAY"}) {
            pixels.icc_profile = empty_profile(space);
            CHECK((decode(encode(pixels, type)).icc_profile == pixels.icc_profile));
        }
        pixels.bytes[0] = std::byte{200};
        CHECK(decode(encode(pixels, type)).icc_profile.empty());
    }
}

TEST_CASE("what cannot be saved is refused") {
    for (const Format format : {Format::rgba8_snorm, Format::r16i, Format::r32ui, Format::depth24_stencil8})
        REQUIRE_ERROR(encode(noise({2, 2}, format), FileType::png), unsupported, format_info(format).name, "convert");
    const Pixels pixels = noise({2, 2}, Format::rgba8);
    REQUIRE_ERROR(encode({{3, 2}, Format::rgba8, pixels.bytes}, FileType::png), size_mismatch, "24", "16");
    REQUIRE_ERROR(encode({}, FileType::png), invalid_value, "size");
    REQUIRE_ERROR(encode(pixels, FileType::jpeg, {.quality = 0}), invalid_value, "quality");
    REQUIRE_ERROR(encode(pixels, FileType::png, {.compression = 10}), invalid_value, "compression");
    REQUIRE_ERROR(encode(noise({70000, 1}, Format::r8), FileType::tga), limit_exceeded, "65535");
    REQUIRE_ERROR(encode(noise({70000, 1}, Format::r8), FileType::jpeg), invalid_value, "65500");
    REQUIRE_ERROR(file_type_of("a.gif"), unsupported, "a.gif", ".png");
    CHECK(file_type_of("A.JPEG") == FileType::jpeg);
}

TEST_CASE("a failed save leaves the old file whole, and nothing beside it") {
    const TempDir folder;
    const fs::path file = folder.write("photo.png", "old");
    const Pixels pixels = noise({64, 64}, Format::rgba8);
    REQUIRE_ERROR(on_full_disk([&] { save_pixels(pixels, file); }), io, "photo.png", "too large");
    REQUIRE_ERROR(save_pixels(noise({2, 2}, Format::r32i), file), unsupported, "photo.png");
    REQUIRE_ERROR(save_pixels(pixels, folder.path() / "absent/a.png"), io, "a.png", "No such file");
    if (geteuid() != 0) {
        fs::permissions(file, fs::perms::owner_read);
        REQUIRE_ERROR(save_pixels(pixels, file), io, "Permission denied");
    }
    CHECK(contents_of(file) == "old");
    CHECK(files_in(folder.path()) == 1);

    fs::create_directory(folder.path() / "folder.png");
    REQUIRE_ERROR(save_pixels(pixels, folder.path() / "folder.png"), io, "directory");
}

TEST_CASE("saving keeps symbolic links and permissions") {
    const TempDir folder;
    const Pixels pixels = noise({3, 3}, Format::rgba8);
    const fs::path real = folder.write("store/real", "old");
    const fs::perms unusual = fs::perms::owner_all | fs::perms::group_write;
    fs::permissions(real, unusual);
    for (const std::string& name : std::array<std::string, 2>{"real", "unborn"}) {
        const fs::path link = folder.path() / (name + ".png");
        fs::create_symlink("store/" + name, link);
        save_pixels(pixels, link);
        CHECK(fs::is_symlink(link));
        CHECK((load_pixels(folder.path() / "store" / name).bytes == pixels.bytes));
    }
    CHECK(fs::status(real).permissions() == unusual);
    CHECK(files_in(folder.path() / "store") == 2);

    fs::create_symlink("loop.png", folder.path() / "loop.png");
    REQUIRE_ERROR(save_pixels(pixels, folder.path() / "loop.png"), io, "symbolic links");
}
