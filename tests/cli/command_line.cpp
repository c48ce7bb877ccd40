#include "cli/program.hpp"

#include <glisk/filter.hpp>

using namespace glisk;
using namespace test;
namespace fs = std::filesystem;

namespace {

struct Files {
    TempDir folder;
    std::string input = folder.write("my photo's $name.png", encode(noise({37, 21}, Format::rgba8), FileType::png));
    std::string output = folder.path() / "out.png";
};

} // namespace

TEST_CASE("help and version") {
    require_glisk({"--help"}, 0, "filter");
    require_glisk({"filter", "--help"}, 0, "blur:SIGMA");
    require_glisk({"--version"}, 0, "glisk ");
}

TEST_CASE("info names the device that --device picks") {
    const std::string& name = gpu().info().name;
    require_glisk({"info"}, 0, name);
    require_glisk({"--device", std::to_string(gpu().info().index), "info"}, 0, name);
    require_glisk({"info", "--device", "no such card"}, 1, "no such card");
}

TEST_CASE_METHOD(Files, "filter gives what the library gives") {
    save_pixels(noise({37, 21}, GENERATE(Format::rgba8, Format::rgba16)), input);
    require_glisk({"filter", input, "-o", output, "blur:3", "blur:0.5"}, 0);
    const Image expected = load_image(gpu(), input);
    for (const float sigma : {3.f, 0.5f}) gaussian_blur(expected, expected, {.sigma = sigma});
    const Pixels result = load_pixels(output);
    CHECK(result.format == expected.format());
    CHECK((result.bytes == expected.read<std::byte>()));
    CHECK((result.bytes != load_pixels(input).bytes));
}

TEST_CASE_METHOD(Files, "filter keeps a picture's brightness on the way to and from HDR") {
    const std::string hdr = folder.path() / "light.hdr";
    require_glisk({"filter", folder.write("grey.pgm", "P2 1 1 255 188"), "-o", hdr}, 0);
    CHECK(std::abs(samples_of<float>(load_pixels(hdr))[0] - 0.5f) < 0.005f);
    require_glisk({"filter", hdr, "-o", output}, 0);
    CHECK(std::abs(samples_of<std::uint16_t>(load_pixels(output))[0] - 188 * 257) < 257);
}

TEST_CASE_METHOD(Files, "filter keeps a photo's colour profile") {
    const auto images = shared_images();
    if (!images) return;
    const fs::path photo = *images / "photos/rocket.jpg";
    require_glisk({"filter", photo, "-o", output, "blur:1"}, 0);
    REQUIRE(!load_pixels(photo).icc_profile.empty());
    CHECK((load_pixels(output).icc_profile == load_pixels(photo).icc_profile));
}

TEST_CASE_METHOD(Files, "filter overwrites its input only when told to") {
    const std::string before = contents_of(input);
    fs::create_symlink(input, output);
    for (const std::string& same : {input, output})
        require_glisk({"filter", input, "-o", same, "blur:1"}, 2, "--overwrite-input");
    CHECK((contents_of(input) == before));
    require_glisk({"filter", input, "-o", input, "--overwrite-input", "blur:1"}, 0);
    CHECK((contents_of(input) != before));
}

TEST_CASE_METHOD(Files, "bad usage exits with 2, and failed work with 1") {
    require_glisk({}, 2, "name a command");
    require_glisk({"fitler"}, 2, "did you mean 'filter'");
    require_glisk({"info", "--loud"}, 2, "--loud");
    require_glisk({"filter", input, "blur:1"}, 2, "--output");
    require_glisk({"filter", input, "-o", output, "blru:3"}, 2, "did you mean 'blur'");
    require_glisk({"filter", input, "-o", output, "--quality", "0"}, 2, "--quality");
    require_glisk({"filter", input, "-o", output + ".gif"}, 2, ".png, .jpg");
    for (const char* step : {"blur", "blur:", "blur:-1", "blur:nan", "blur:1,5", "blur:1e99"})
        require_glisk({"filter", input, "-o", output, step}, 2, "SIGMA");

    require_glisk({"filter", folder.path() / "absent.png", "-o", output}, 1, "absent.png");
    require_glisk({"filter", folder.write("cut.png", contents_of(input).substr(0, 99)), "-o", output}, 1, "truncated");
    require_glisk({"filter", input, "-o", folder.path() / "absent/out.png"}, 1, "cannot write");
    CHECK(!fs::exists(output));
}
