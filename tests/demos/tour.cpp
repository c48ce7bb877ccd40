#include "cli/program.hpp"

using namespace glisk;
using namespace test;

namespace {

/// The mean step between the samples of neighbouring pixels.
double roughness(const std::filesystem::path& file) {
    const std::vector<int> samples = samples_of(load_pixels(file));
    double sum = 0;
    for (std::size_t i = 4; i < samples.size(); ++i) sum += std::abs(samples[i] - samples[i - 4]);
    return sum / double(samples.size());
}

} // namespace

TEST_CASE("the tour adds two arrays, draws a scene, and filters it") {
    const TempDir folder;
    const Outcome outcome = run_program("tour", {folder.path()});
    CAPTURE(outcome.out, outcome.errors);
    REQUIRE(outcome.code == 0);
    CHECK(outcome.out.contains("= [11, 22, 33, 44]"));
    const double scene = roughness(folder.path() / "scene.png");
    CHECK(roughness(folder.path() / "scene-blurred.png") < 0.9 * scene);
    CHECK(roughness(folder.path() / "scene-halftone.png") > 5 * scene);
}

TEST_CASE("the tour takes a picture of any depth, and names a bad one") {
    const TempDir folder;
    const auto input = folder.write("in.png", encode(noise({31, 17}, Format::r16), FileType::png));
    REQUIRE(run_program("tour", {folder.path(), input}).code == 0);
    CHECK(load_pixels(folder.path() / "in-halftone.png").size == Extent(31, 17));
    CHECK(load_pixels(folder.path() / "in-blurred.png").format == Format::rgba16);

    const Outcome outcome = run_program("tour", {folder.path(), folder.write("notes.txt", "no picture")});
    CHECK(outcome.code == 1);
    CHECK(outcome.errors.contains("notes.txt"));
}
