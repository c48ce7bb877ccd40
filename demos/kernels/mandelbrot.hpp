#pragma once

#include <glisk/kernel.hpp>

namespace demo {

using namespace glisk::shader;

/// The colour of a pixel, by how soon its point escapes. `corner` is the point of pixel 0.
inline Vec4 mandelbrot(IVec2 pixel, Vec2 corner, Float pixel_size, Int limit) {
    const Vec2 c = corner + pixel_size * Vec2(pixel);
    Vec2 z;
    GLISK_FOR (Int i = 0, i < limit, ++i) {
        z = Vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
        GLISK_IF (dot(z, z) > 256) {
            const Float time = i + 4 - log2(log2(dot(z, z)));
            GLISK_RETURN(Vec4(0.5f + 0.5f * cos(0.15f * time + glm::vec3(3.f, 3.6f, 4.f)), 1));
        }
    }
    return {0, 0, 0, 1};
}

} // namespace demo
