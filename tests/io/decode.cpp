#include "io/fixtures.hpp"
#include "support/limits.hpp"
#include "support/support.hpp"

#include <future>

using namespace glisk;
using namespace test;
using namespace std::string_literals;

namespace {

using Ints = std::vector<int>;

constexpr std::size_t png_header_end = 33;

Ints grey_of(std::string_view file) { return samples_of(decode(file, {.keep_grey = true})); }

Ints reds_of(std::string_view file) {
    const Ints rgba = samples_of(decode(file));
    Ints reds;
    for (std::size_t i = 0; i < rgba.size(); i += 4) reds.push_back(rgba[i]);
    return reds;
}

double mean_difference(const Pixels& a, const Pixels& b) {
    REQUIRE(a.size == b.size);
    double sum = 0;
    for (std::size_t i = 0; i < a.bytes.size(); ++i) sum += std::abs(int(a.bytes[i]) - int(b.bytes[i]));
    return sum / double(a.bytes.size());
}

std::string tga_header(int type, int width, int height, int bits, int descriptor) {
    return bytes({0, 0, type}) + std::string(9, '\0') + little_endian({width | height << 16}) +
           bytes({bits, descriptor});
}

} // namespace

TEST_CASE("PngSuite agrees with an independent decoder, and survives saving") {
    const auto images = shared_images();
    if (!images) return;
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(*images / "pngsuite")) {
        if (entry.path().extension() != ".png") continue;
        CAPTURE(entry.path());
        const Pixels expected = decode_png_independently(contents_of(entry.path()));
        const Pixels loaded = load_pixels(entry.path());
        REQUIRE(loaded.size == expected.size);
        REQUIRE(loaded.format == expected.format);
        REQUIRE((loaded.bytes == expected.bytes));
        for (const Pixels& pixels : {loaded, load_pixels(entry.path(), {.keep_grey = true})})
            REQUIRE((decode_png_independently(encode(pixels, FileType::png)).bytes == expected.bytes));
        ++count;
    }
    REQUIRE(count == 161);
}

TEST_CASE("the orientation photos come out alike") {
    const auto images = shared_images();
    if (!images) return;
    const Pixels upright = load_pixels(*images / "orientation/Portrait_1.jpg");
    REQUIRE(upright.size.y > upright.size.x);
    for (const char* name : {"Portrait_3.jpg", "Portrait_6.jpg", "Portrait_8.jpg"})
        CHECK(mean_difference(load_pixels(*images / "orientation" / name), upright) < 3);
}

TEST_CASE("all eight EXIF orientations are undone") {
    // The stored picture is 1 2 3 above 4 5 6.
    const std::vector<Ints> upright{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
                                    {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    const int orientation = GENERATE(range(0, 10));
    const std::string exif = exif_block(orientation, GENERATE(false, true));
    const bool is_known = orientation >= 1 && orientation <= 8;
    const Ints& expected = upright[is_known ? std::size_t(orientation) - 1 : 0];
    CAPTURE(orientation);

    const std::string png = encode(make_pixels<std::uint8_t>({3, 2}, Format::r8, {1, 2, 3, 4, 5, 6}), FileType::png);
    for (const std::size_t place : {png_header_end, png.size() - 12}) {
        const std::string file = std::string(png).insert(place, png_chunk("eXIf", exif));
        CHECK(decode(file).size == (is_known && orientation >= 5 ? Extent(2, 3) : Extent(3, 2)));
        CHECK(grey_of(file) == expected);
        CHECK(reds_of(file) == expected);
    }

    const Pixels spread = make_pixels<std::uint8_t>({3, 2}, Format::r8, {40, 80, 120, 160, 200, 240});
    Ints steps = reds_of(with_exif(encode(spread, FileType::jpeg, {.quality = 100}), exif));
    for (int& value : steps) value = (value + 20) / 40;
    CHECK(steps == expected);
}

TEST_CASE("a quarter turn there and back restores a picture larger than a tile") {
    const Pixels original = noise({70, 45}, GENERATE(Format::rg8, Format::rg16, Format::rgba16));
    Pixels pixels = original;
    for (const int orientation : {6, 8}) {
        const std::string chunk = png_chunk("eXIf", exif_block(orientation, true));
        pixels = decode(encode(pixels, FileType::png).insert(png_header_end, chunk), {.keep_grey = true});
        CHECK((pixels.bytes == original.bytes) == (orientation == 8));
    }
}

TEST_CASE("JPEG files as cameras and editors write them") {
    const Pixels picture = noise({40, 24}, Format::rgba8);
    const std::string baseline = make_jpeg(picture, JpegKind::baseline);
    const Ints expected = samples_of(decode(baseline));
    CHECK(samples_of(decode(make_jpeg(picture, JpegKind::progressive))) == expected);
    CHECK(samples_of(decode(baseline + "a video clip follows")) == expected);
    CHECK(samples_of(decode(baseline.substr(0, baseline.size() - 2))) == expected);
    CHECK(samples_of(decode(with_exif(baseline, "MM\0*\xFF\xFF\xFF\xFF"s))) == expected);

    // No cyan, half magenta, all yellow, and a fifth of black.
    const Pixels inks = make_pixels<std::uint8_t>({1, 1}, Format::rgba8, {255, 128, 0, 204});
    const Pixels orange = make_pixels<std::uint8_t>({1, 1}, Format::rgba8, {204, 102, 0, 255});
    for (const JpegKind kind : {JpegKind::cmyk, JpegKind::ycck})
        CHECK(mean_difference(decode(make_jpeg(inks, kind)), orange) <= 1);
}

TEST_CASE("every kind of PNM") {
    CHECK(grey_of("P1\n# a comment\n3 2\n101 0 1\n0") == Ints{0, 255, 0, 255, 0, 255});
    CHECK(grey_of("P4 3 2\n\xA0\x40") == Ints{0, 255, 0, 255, 0, 255});
    CHECK(grey_of("P2\r\n3 1\r\n15\r\n0 5 15\r\n") == Ints{0, 85, 255});
    CHECK(grey_of("P5 3 1 100\n\x0A\x20\x64") == Ints{26, 82, 255});
    CHECK(grey_of("P5\r\n2 1\r\n255\r\n\x01\x02") == Ints{1, 2});
    CHECK(grey_of("P5 2 1 255\r\n\x02") == Ints{10, 2});
    CHECK(samples_of(decode("P3 1 1 255 1 2 3")) == Ints{1, 2, 3, 255});
    CHECK(samples_of(decode("P6 1 1 255\n\1\2\3")) == Ints{1, 2, 3, 255});
    CHECK(samples_of<std::uint16_t>(decode("P6 1 1 65535\n\1\2\3\4\5\6")) == Ints{0x0102, 0x0304, 0x0506, 0xFFFF});
    CHECK(samples_of<std::uint16_t>(decode("P5 1 1 1023\n\x03\xFF")) == Ints(4, 0xFFFF));
    REQUIRE_ERROR(decode("P2 1 1 15 16"), bad_file, "above the maximum of 15");
    REQUIRE_ERROR(decode("P5 1 1 0\nx"), bad_file, "maximum value is 0");
    REQUIRE_ERROR(decode("P5 -1 1 255\nx"), bad_file, "number");
}

TEST_CASE("BMP layouts that stb alone gets wrong") {
    const std::string palette = little_endian({0x0A0000, 0x140000, 0x1E0000});
    CHECK(reds_of(make_bmp({4, 2, 8, 1, "", palette, bytes({4, 1, 0, 0, 0, 3, 2, 1, 0, 0, 1, 2, 0, 1})})) ==
          Ints{30, 20, 10, 30, 20, 20, 20, 20});
    CHECK(reds_of(make_bmp({7, 1, 4, 2, "", palette, bytes({3, 0x12, 0, 2, 1, 0, 0, 3, 0x21, 0x20, 0, 1})})) ==
          Ints{20, 30, 20, 10, 30, 20, 30});
    CHECK(reds_of(make_bmp({2, 1, 8, 0, "", palette, bytes({2, 200, 0, 0})})) == Ints{30, 0});
    CHECK(reds_of(make_bmp({1, -2, 24, 0, "", "gap", little_endian({0x010000, 0x020000})})) == Ints{1, 2});

    const std::string masks = little_endian({0xFF, 0xFF00, 0xFF0000, int(0xFF000000)});
    CHECK(samples_of(decode(make_bmp({1, 1, 32, 3, masks, "", bytes({1, 2, 3, 4})}))) == Ints{1, 2, 3, 4});
    const std::string rgb565 = little_endian({0xF800, 0x07E0, 0x001F});
    CHECK(samples_of(decode(make_bmp({1, 1, 16, 3, "", rgb565, little_endian({0x07E0})}))) == Ints{0, 255, 0, 255});

    const std::string os2 = "BM" + little_endian({0, 0, 32, 12, 2 | 1 << 16, 1 | 1 << 16});
    CHECK(reds_of(os2 + bytes({0, 0, 7, 0, 0, 9, 0x80, 0, 0, 0})) == Ints{9, 7});
    REQUIRE_ERROR(decode(make_bmp({1, 1, 0, 4})), bad_file, "compression 4");
    REQUIRE_ERROR(decode(make_bmp({4, 2, 8, 1, "", palette, bytes({4, 1, 0, 0})})), bad_file, "truncated");
}

TEST_CASE("TGA's direction and alpha fields count") {
    CHECK(grey_of(tga_header(3, 2, 2, 8, 0x00) + "\1\2\3\4") == Ints{3, 4, 1, 2});
    CHECK(grey_of(tga_header(3, 2, 2, 8, 0x30) + "\1\2\3\4") == Ints{2, 1, 4, 3});
    CHECK(samples_of(decode(tga_header(2, 1, 1, 32, 0) + bytes({3, 2, 1, 0}))) == Ints{1, 2, 3, 255});
    CHECK(samples_of(decode(tga_header(2, 1, 1, 32, 8) + bytes({3, 2, 1, 0}))) == Ints{1, 2, 3, 0});
}

TEST_CASE("a file cut at any byte is refused, or has lost nothing") {
    const Pixels picture = noise({9, 5}, Format::rgba8);
    const std::vector<std::string> files{
        encode(picture, FileType::png),
        encode(picture, FileType::jpeg),
        make_jpeg(picture, JpegKind::progressive),
        encode(picture, FileType::bmp),
        encode(noise({9, 5}, Format::rgb8), FileType::bmp),
        encode(picture, FileType::tga),
        tga_header(2, 9, 9, 24, 0) + std::string(243, 'x'),
        encode(picture, FileType::hdr),
        encode(noise({7, 9}, Format::rgb8), FileType::hdr), // Too narrow for run lengths.
        "P6 3 2 255\n" + std::string(18, 'x'),
        "P2 3 1 9\n1 2 3",
    };
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::string_view file = files[i];
        const Pixels whole = decode(file);
        for (std::size_t length = 0; length < file.size(); ++length) {
            CAPTURE(i, length, file.size());
            try {
                const Pixels pixels = decode(file.substr(0, length));
                REQUIRE((pixels.bytes == whole.bytes));
            } catch (const Error& error) {
                CAPTURE(error.what());
                REQUIRE(error.code() == Errc::bad_file);
                if (length >= 18) REQUIRE(std::string_view(error.what()).contains("truncated"));
            }
        }
    }
}

static std::filesystem::path huge_file(const TempDir& folder, std::string_view start) {
    std::filesystem::path file = folder.write("huge", start);
    std::filesystem::resize_file(file, 1 << 30); // With a hole, which takes no room.
    return file;
}

TEST_CASE("an image that the memory cannot hold is refused") {
    if (!Cap::limits_memory()) return;
    const TempDir folder;
    const std::string png_start = "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", big_endian({9000, 9000}) + "\x08\6\0\0\0"s);
    std::string jpeg = make_jpeg(noise({8, 8}, Format::rgba8), JpegKind::progressive);
    jpeg.replace(jpeg.find("\xFF\xC2") + 5, 4, big_endian({9000 << 16 | 9000}));
    const Cap cap(64, 10);
    for (const std::string& file : {png_start + png_chunk("IDAT", ""), jpeg, tga_header(2, 9000, 9000, 24, 0) + "abc",
                                    "P5 9000 9000 255\n" + std::string(9000, 'a')})
        REQUIRE_ERROR(decode(file), out_of_memory, "not enough memory");
    REQUIRE_ERROR(load_pixels(huge_file(folder, "P5 32768 32767 255\n")), out_of_memory, "huge");
}

TEST_CASE("a header that claims a huge size is refused without its pixels") {
    const std::string png_start = "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", big_endian({60000, 50000}) + "\x08\6\0\0\0"s);
    std::string jpeg = encode(noise({8, 8}, Format::rgb8), FileType::jpeg);
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, big_endian({int(50000U << 16 | 60000U)}));
    const std::string tga = tga_header(2, 60000, 1, 24, 0).replace(14, 2, bytes({50000, 50000 >> 8}));
    const TempDir folder;
    const Cap cap(64, 10);
    for (const std::string& file :
         {png_start + png_chunk("IDAT", ""), jpeg, make_bmp({60000, -50000, 24}), tga,
          "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 50000 +X 60000\n"s, "P6 60000 50000 255\n"s}) {
        REQUIRE_ERROR(decode(file), limit_exceeded, "60000x50000", "32768");
        REQUIRE_ERROR(load_pixels(huge_file(folder, file)), limit_exceeded, "huge", "60000x50000", "32768");
    }
    REQUIRE_ERROR(decode("P5 0 1 255\n"), bad_file, "0x1");
    REQUIRE_ERROR(decode("P5 3 1 255\nabc", {.max_size = 2}), limit_exceeded, "3x1");
}

TEST_CASE("what is no image gets a message with its name") {
    const TempDir folder;
    REQUIRE_ERROR(load_pixels(folder.path() / "absent.png"), io, "absent.png", "No such file");
    REQUIRE_ERROR(load_pixels(folder.path()), io, "directory");
    REQUIRE_ERROR(load_pixels(folder.write("empty.png", "")), bad_file, "empty.png", "is empty");
    REQUIRE_ERROR(load_pixels(folder.write("page.tga", "<html><body>Not found</body></html>")), bad_file, "not a PNG");
    REQUIRE_ERROR(load_pixels(folder.write("photo.jpg", "RIFF....WEBPVP8 ")), unsupported, "WebP");
    REQUIRE_ERROR(decode(std::string(100, '\0')), bad_file, "not a PNG");

    std::string png = encode(noise({9, 5}, Format::rgba8), FileType::png);
    CHECK(load_pixels(folder.write("misnamed.jpg", png)).size == Extent(9, 5));
    png[png.size() / 2] ^= 1;
    REQUIRE_ERROR(decode(png), bad_file, "PNG file is damaged");
}

TEST_CASE("many threads encode and decode at once") {
    const Pixels picture = noise({64, 64}, Format::rgba8);
    const auto round_trips = [&] {
        std::vector<std::vector<std::byte>> results(25);
        for (std::size_t i = 0; i < results.size(); ++i) results[i] = decode(encode(picture, FileType(i % 5))).bytes;
        return results;
    };
    std::array<std::future<std::vector<std::vector<std::byte>>>, 4> threads;
    for (auto& thread : threads) thread = std::async(std::launch::async, round_trips);
    const auto expected = round_trips();
    for (auto& thread : threads) CHECK((thread.get() == expected));
}
