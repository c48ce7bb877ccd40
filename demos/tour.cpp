// A first look at glisk: the device, two arrays added, then a kernel of our own and a blur over a picture.
// Usage: tour OUTPUT_FOLDER [IMAGE]

#include <glisk/filter.hpp>
#include <glisk/glisk.hpp>
#include <glisk/image_file.hpp>

#include <chrono>
#include <iomanip>
#include <iostream>

namespace {

namespace fs = std::filesystem;

class Stopwatch {
public:
    /// Prints the time since the last lap, with the GPU's work done.
    void lap(const glisk::Context& gpu, const std::string& step) {
        gpu.finish();
        const std::chrono::duration<double, std::milli> taken = Clock::now() - start_;
        std::cout << std::fixed << std::setprecision(1) << std::setw(9) << taken.count() << " ms  " << step << '\n';
        start_ = Clock::now();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

std::string add_arrays(const glisk::Context& gpu) {
    const glisk::Buffer<float> a(gpu, {1, 2, 3, 4});
    const glisk::Buffer<float> b(gpu, {10, 20, 30, 40});
    const glisk::Buffer<float> c(gpu, a.size());
    const glisk::Program add(gpu, R"(
        layout(local_size_x = 64) in;
        layout(std430) readonly buffer A { float a[]; };
        layout(std430) readonly buffer B { float b[]; };
        layout(std430) buffer C { float c[]; };
        void main() { int i = getGlobalId().x; c[i] = a[i] + b[i]; })");
    add.dispatch(c.size(), {{"a", a}, {"b", b}, {"c", c}});

    std::ostringstream sum;
    sum << a << " + " << b << " = " << c;
    return sum.str();
}

glisk::Program load_kernel(const glisk::Context& gpu, const char* name) {
    return glisk::Program::load(gpu, fs::path(GLISK_DEMO_DIR) / "tour" / name);
}

glisk::Image draw_scene(const glisk::Context& gpu) {
    glisk::Image scene(gpu, {.size = {1280, 720}});
    load_kernel(gpu, "scene.comp").dispatch(scene.size(), {{"target", scene}});
    return scene;
}

void tour(const fs::path& folder, const fs::path& input) {
    Stopwatch watch;
    const glisk::Context gpu;
    std::cout << gpu.info() << "\nA kernel's first run includes compiling it.\n";
    watch.lap(gpu, "open the device");
    watch.lap(gpu, "add " + add_arrays(gpu));

    const glisk::Image picture = input.empty() ? draw_scene(gpu) : glisk::load_image(gpu, input);
    watch.lap(gpu, (input.empty() ? "draw a scene with a kernel" : "load " + input.string()) + " (" +
                       std::to_string(picture.width()) + 'x' + std::to_string(picture.height()) + ')');

    const bool is_hdr = picture.format() == glisk::Format::rgba32f;
    const auto save = [&](const glisk::Image& image, const std::string& suffix) {
        const fs::path file = folder / ((input.empty() ? "scene" : input.stem().string()) + suffix + ".png");
        fs::create_directories(folder);
        glisk::save_image(image, file, {.transfer = is_hdr ? glisk::Transfer::linear_to_srgb : glisk::Transfer::keep});
        watch.lap(gpu, "save " + file.string());
    };
    if (input.empty()) save(picture, "");

    const glisk::Image out(gpu, {.size = picture.size(), .format = glisk::Format::rgba8});
    load_kernel(gpu, "halftone.comp").dispatch(out.size(), {{"source", picture}, {"target", out}});
    watch.lap(gpu, "print it in dots with a kernel");
    save(out, "-halftone");

    const glisk::Image blurred(gpu, {.size = picture.size(), .format = picture.format()});
    for (const char* step : {"blur it with sigma 3", "the same blur again"}) {
        glisk::gaussian_blur(picture, blurred, {.sigma = 3.f});
        watch.lap(gpu, step);
    }
    save(blurred, "-blurred");
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2 && argc != 3) {
        std::cerr << "usage: tour OUTPUT_FOLDER [IMAGE]\n";
        return 2;
    }
    try {
        tour(argv[1], argc == 3 ? argv[2] : "");
    } catch (const std::exception& error) {
        std::cerr << "tour: " << error.what() << '\n';
        return 1;
    }
}
