// The Mandelbrot set, from one C++ function for each pixel.

#include "mandelbrot.hpp"

#include <glisk/image_file.hpp>

int main(int argc, char** argv) {
    const glisk::Context gpu;
    const int height = argc > 1 ? 1000 : 100;
    const glisk::Image image(gpu, {.size = {height * 3 / 2, height}});
    glisk::for_each_pixel(image, demo::mandelbrot, glm::vec2(-2.4f, -1.2f), 2.4f / float(height), 256);
    if (argc > 1) glisk::save_image(image, argv[1]);

    // The origin belongs to the set, and the corner does not.
    const std::vector<glm::u8vec4> pixels = image.read<glm::u8vec4>();
    const glm::u8vec4 black(0, 0, 0, 255);
    return pixels[height / 2 * image.width() + height] == black && pixels[0] != black ? 0 : 1;
}
