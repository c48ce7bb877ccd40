// The steps of `glisk filter`, and many files at once.

#include "cli/program.hpp"

#include <glisk/filter.hpp>

#include <pty.h>

using namespace glisk;
using namespace test;
namespace fs = std::filesystem;

namespace {

using Greys = std::vector<int>;
using Words = std::vector<std::string>;

struct Album {
    TempDir folder;
    std::string tiny = folder.write("tiny.pgm", "P2 3 2 255  10 20 30  40 50 200");
    std::string in = folder.path() / "in";
    std::string out = folder.path() / "out";

    std::string add(const std::string& name, Extent size = {9, 7}) const {
        return folder.write(name, encode(noise(size, Format::rgba8), file_type_of(name)));
    }

    [[nodiscard]] Pixels filtered(const std::string& input, Words steps) const {
        steps.insert(steps.begin(), {"filter", input, "-o", out + ".png"});
        require_glisk(steps, 0);
        return load_pixels(out + ".png", {.keep_grey = true});
    }

    [[nodiscard]] Greys greys(const Words& steps) const { return samples_of<std::uint8_t>(filtered(tiny, steps)); }

    [[nodiscard]] Words outputs() const {
        Words names;
        for (const auto& entry : fs::directory_iterator(out)) names.push_back(entry.path().filename());
        std::ranges::sort(names);
        return names;
    }
};

} // namespace

TEST_CASE_METHOD(Album, "sizes are read as people write them") {
    const std::string photo = add("photo.png", {40, 20});
    for (const auto& [step, size] : std::initializer_list<std::pair<std::string, Extent>>{
             {"resize:50%", {20, 10}},
             {"resize:0.1%,nearest", {1, 1}},
             {"resize:7x9,nearest", {7, 9}},
             {"resize:10,nearest", {10, 5}},
             {"resize:x30,nearest", {60, 30}},
             {"fit:30x5,nearest", {10, 5}},
             {"fit:99x99", {40, 20}},
             {"rotate:90", {20, 40}},
             {"mip:0", {40, 20}},
             {"mip:3", {5, 2}},
             {"mip:99", {1, 1}},
         }) {
        CAPTURE(step);
        CHECK(filtered(photo, {step}).size == size);
    }
}

TEST_CASE_METHOD(Album, "each step does what its name says") {
    CHECK(greys({"flip:h", "crop:2x2,1,0", "rotate:90", "flip:v"}) == Greys{40, 10, 50, 20});
    CHECK(greys({"warp:1,0,-1,0,1,0,nearest", "crop:2x2,0,0"}) == Greys{20, 30, 50, 200});
    CHECK(greys({"crop:1x2", "matrix:0,2,0,0,0,0,1,0,0,0,0,1", "grey"}) == Greys{53, 88});
    CHECK(greys({"dilate:1,0", "erode:0,1", "convolve:2", "separable:0,0,1"}) == Greys{60, 60, 60, 60, 60, 60});
    CHECK(greys({"mip:1"}) == Greys{58});
    CHECK(greys({"integral"}) == Greys{2, 5, 10, 8, 20, 58});
    CHECK(greys({"sobel:y,0.11"}).front() == 141);
    CHECK(greys({"threshold"}) == Greys{0, 0, 0, 0, 0, 255});
    CHECK(greys({"equalize", "threshold:0.5"}) == Greys{0, 0, 0, 255, 255, 255});
    CHECK(greys({"linear", "resize:1x1,area", "depth:8"}) == Greys{93});
    CHECK(greys({"tonemap:clip,1", "srgb", "depth:8"}).front() == 18);
}

TEST_CASE_METHOD(Album, "a user's kernel is a step, however it takes its images") {
    const std::string sampler = folder.write("my kernel.comp", R"(
        uniform sampler2D picture;
        layout(r8) writeonly uniform image2D result;
        uniform ivec2 shift;
        uniform float gain = 1.0;
        void main() { ivec2 p = getGlobalId().xy; imageStore(result, p, gain * texelFetch(picture, p * shift, 0)); })");
    const std::string in_place = folder.write("invert.comp", R"(
        layout(rgba32f) uniform image2D image;
        void main() { ivec2 p = getGlobalId().xy; imageStore(image, p, vec4(1.0 - imageLoad(image, p).rgb, 1.0)); })");
    const std::string loader = folder.write("copy.comp", R"(
        layout(rgba8) readonly uniform image2D source;
        layout(rgba8) writeonly uniform image2D target;
        void main() { imageStore(target, getGlobalId().xy, imageLoad(source, getGlobalId().xy)); })");
    CHECK(greys({sampler + ":shift=1,0,gain=2", in_place, loader}) == Greys{235, 215, 195, 235, 215, 195});

    require_glisk({"filter", tiny, "-o", out + "/", sampler}, 1, "shift");
    require_glisk({"filter", tiny, "-o", out + "/", sampler + ":shift=1,1,gian=2"}, 1, "did you mean 'gain'");
    require_glisk({"filter", tiny, "-o", out + "/", folder.write("bad.comp", "void main() { oops; }")}, 1,
                  "bad.comp:1");
    require_glisk({"filter", tiny, "-o", out + "/", folder.write("idle.comp", "void main() {}")}, 2, "writes 0 images");
    CHECK(!fs::exists(out));
}

TEST_CASE_METHOD(Album, "a JPEG that is decoded smaller gives the same picture") {
    const auto images = shared_images();
    if (!images) return;
    const std::string photo = out + ".jpg";
    const std::string whole = out + ".bmp";
    save_pixels(load_pixels(*images / "photos/astronaut.png"), photo);
    save_pixels(load_pixels(photo), whole);
    CHECK(load_pixels(photo, {.least_size = [](Extent) { return Extent(65, 3); }}).size == Extent(128, 128));
    CHECK(load_pixels(*images / "photos/rocket.jpg", {.least_size = [](Extent) { return Extent(1, 1); }}).size ==
          Extent(640, 427));
    const double decibels =
        psnr(upload(gpu(), filtered(photo, {"resize:25%"})), upload(gpu(), filtered(whole, {"resize:25%"})));
    CHECK(decibels > 45);
    CHECK(std::isfinite(decibels));
}

TEST_CASE_METHOD(Album, "a folder is filtered past its bad files") {
    for (int i = 0; i < 20; ++i) add("in/" + std::to_string(100 + i) + ".png", {4 + i, 4});
    add("in/Photo.JPG");
    add("in/small.png", {2, 2});
    add("in/deeper/skipped.png");
    for (const char* name : {"in/105.png", "in/notes.txt", "in/._Photo.JPG", "in/web.webp"}) folder.write(name, "text");

    const Outcome outcome = run_program("glisk", {"filter", in, "-o", out, "crop:4x4"});
    CAPTURE(outcome.errors);
    CHECK(outcome.code == 1);
    for (const char* part : {"3 of 23 files failed", "105.png: this is not", "small.png: crop", "web.webp"})
        CHECK(outcome.errors.contains(part));
    CHECK(!outcome.errors.contains('\r'));
    CHECK(std::size(outputs()) == 20);
    CHECK(outputs().back() == "Photo.JPG");
    CHECK((load_pixels(out + "/119.png").bytes == filtered(in + "/119.png", {"crop:4x4"}).bytes));
}

TEST_CASE_METHOD(Album, "many files keep their names, and their types unless told") {
    const std::string photo = add("in/a.b.bmp");
    require_glisk({"filter", photo, tiny, photo, "-o", out}, 0);
    require_glisk({"filter", photo, "-o", out, "--type", "jpg"}, 0);
    CHECK(outputs() == Words{"a.b.bmp", "a.b.jpg", "tiny.png"});
    require_glisk({"filter", photo, tiny, "-o", out + ".png"}, 2, "names a folder");
    require_glisk({"filter", photo, in + "/absent.png", "-o", out}, 1, "1 of 2");
}

TEST_CASE_METHOD(Album, "no file is lost to another") {
    const std::string photo = add("in/a.png");
    const std::string before = contents_of(photo);
    fs::create_directory_symlink(in, out + "-link");
    require_glisk({"filter", in, "-o", out + "-link", "flip:h"}, 2, "--overwrite-input");
    require_glisk({"filter", in, "-o", in + "/new/..", "flip:h"}, 2, "--overwrite-input");
    require_glisk({"filter", photo, add("other/a.png"), "-o", out}, 2, "would both be saved");
    require_glisk({"filter", photo, add("other/a.jpg"), "-o", in, "--type", "png", "--overwrite-input"}, 2, "a.jpg");
    CHECK((contents_of(photo) == before));
    CHECK(!fs::exists(out));
    require_glisk({"filter", in, photo, "-o", in, "--overwrite-input", "resize:200%,nearest"}, 0);
    CHECK(load_pixels(photo).size == Extent(18, 14));
}

TEST_CASE_METHOD(Album, "a terminal gets a progress bar") {
    int screen = 0;
    int terminal = 0;
    REQUIRE(openpty(&screen, &terminal, nullptr, nullptr, nullptr) == 0);
    CHECK(run_program("glisk", {"filter", tiny, add("a.png"), "-o", out}, ttyname(terminal)).code == 0);
    close(terminal);
    std::string shown;
    for (char letter = 0; read(screen, &letter, 1) == 1;) shown += letter;
    close(screen);
    CHECK(shown.contains("#...............] 1/2\r"));
    CHECK(shown.ends_with(" \r"));
}

TEST_CASE_METHOD(Album, "a wrong step is refused before any work") {
    for (const auto& [step, part] : std::initializer_list<std::pair<std::string, std::string>>{
             {"resize", "SIZE is missing"},
             {"resize:0%", "leaves nothing"},
             {"resize:0.5", "whole number"},
             {"resize:50%,cubic", "'bicubic'"},
             {"crop:5", "both sides"},
             {"crop:5x5,1", "Y is missing"},
             {"rotate:inf", "DEGREES"},
             {"matrix:1,2", "2 numbers"},
             {"grey:1", "too many"},
             {"gray", "did you mean 'grey'"},
             {"a.glsl", "ends in .comp"},
             {"a.comp:3", "name of a uniform"},
         })
        require_glisk({"filter", tiny, "-o", out + ".png", step}, 2, part);
    require_glisk({"filter", tiny, "-o", out + ".png", "resize:1e30%"}, 1, "tiny.pgm");
}
