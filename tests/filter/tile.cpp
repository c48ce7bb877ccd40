#include "filter/reference.hpp"
#include "support/support.hpp"

#include <glisk/glisk.hpp>

using namespace glisk;

TEST_CASE("a user's kernel sees its neighbours and the border through a tile") {
    const Context& gpu = test::gpu();
    const Program shift(gpu, R"(
        layout(local_size_x = 16, local_size_y = 8) in;
        #define TILE_RADIUS 3
        #include <glisk/tile.glsl>
        uniform sampler2D source;
        layout(rgba32f) writeonly uniform image2D target;
        uniform ivec2 offset;
        void main() {
            loadTile(source);
            imageStore(target, getGlobalId().xy, tilePixel(offset));
        })");
    const Extent size = GENERATE(Extent(1, 1), Extent(2, 3), Extent(37, 21));
    const Image source = test::random_image(gpu, size, Format::rgba32f);
    const Image target(gpu, {.size = size, .format = Format::rgba32f});
    const test::Picture picture = test::read_picture(source);
    const glm::vec4 color(0.25f, 0.5f, 0.75f, 1.f);

    for (const Border border : {Border::clamp, Border::mirror, Border::wrap, Border::constant}) {
        for (const glm::ivec2 offset : {glm::ivec2(-3, 3), glm::ivec2(3, -3), glm::ivec2(1, 0)}) {
            CAPTURE(size, border, offset.x, offset.y);
            shift.dispatch(size, {{"source", bordered(source, border, color)}, {"target", target}, {"offset", offset}});
            test::Picture expected{size.x, size.y, {}};
            for (int y = 0; y < size.y; ++y)
                for (int x = 0; x < size.x; ++x)
                    expected.pixels.push_back(picture.at(x + offset.x, y + offset.y, border, color));
            CHECK(test::largest_error(target, expected) == 0);
        }
    }
}
