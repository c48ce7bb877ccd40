// A path tracer over spheres: structs in a buffer, a named function, random numbers and sRGB output.

#include <glisk/image_file.hpp>
#include <glisk/kernel.hpp>

namespace {

using namespace glisk::shader;

enum class Surface { matte, mirror, lamp };

struct Sphere {
    glm::vec3 centre;
    float radius;
    glm::vec3 colour;
    Surface surface;
};
GLISK_STRUCT(Sphere, centre, radius, colour, surface);

// The index of the first sphere along a ray, or -1.
const Function first_hit("firstHit", [](Array<const Sphere> spheres, Vec3 origin, Vec3 direction, Float& nearest) {
    Int found = -1;
    nearest = 1e9f;
    GLISK_FOR (Int i = 0, i < spheres.length(), ++i) {
        const Vec3 to_centre = spheres[i].centre - origin;
        const Float along = dot(to_centre, direction);
        const Float inside = spheres[i].radius * spheres[i].radius - dot(to_centre, to_centre) + along * along;
        GLISK_IF (inside < 0) GLISK_CONTINUE;
        const Float reach = along - sqrt(inside);
        GLISK_IF (reach > 1e-3f && reach < nearest) {
            nearest = reach;
            found = i;
        }
    }
    return found;
});

Vec3 light_along(const Array<const Sphere>& spheres, Vec3 origin, Vec3 direction, Random& random) {
    Vec3 light;
    Vec3 tint(1);
    GLISK_FOR (Int bounce = 0, bounce < 6, ++bounce) {
        Float reach;
        const Int hit = first_hit(spheres, origin, direction, reach);
        GLISK_IF (hit < 0) {
            light = tint * mix(glm::vec3(0.5f, 0.45f, 0.4f), glm::vec3(0.1f, 0.2f, 0.5f), max(direction.y, 0));
            GLISK_BREAK;
        }
        const Struct<Sphere> sphere = spheres[hit];
        origin += reach * direction;
        tint *= sphere.colour;
        const Vec3 normal = (origin - sphere.centre) / sphere.radius;
        GLISK_IF (sphere.surface == Surface::lamp) {
            light = tint;
            GLISK_BREAK;
        } else GLISK_IF (sphere.surface == Surface::mirror) {
            direction = normalize(reflect(direction, normal));
        } else {
            // Braces draw the numbers in order. The normal plus a point on the unit sphere follows Lambert's law.
            direction = normalize(normal + normalize(Vec3{randomNormal2(random), randomNormal(random)}));
        }
    }
    return light;
}

Vec3 shade(IVec2 pixel, Array<const Sphere> spheres, Int samples) {
    const Vec2 size = getDispatchSize().xy();
    Random random = makeRandom(1, getGlobalIndex());
    Vec3 sum;
    GLISK_FOR (Int i = 0, i < samples, ++i) {
        const Vec2 at = (pixel + Vec2{randomFloat(random), randomFloat(random)} - size / 2) / size.y;
        sum += light_along(spheres, {0, 1.4f, 6}, normalize(Vec3(at.x, -at.y - 0.1f, -1.5f)), random);
    }
    return sum / samples;
}

} // namespace

int main(int argc, char** argv) {
    const glisk::Context gpu;
    const glisk::Buffer<Sphere> scene(gpu, {{{0, -100, 0}, 100, {0.6f, 0.6f, 0.6f}, Surface::matte},
                                            {{0, 1, 0}, 1, {0.9f, 0.9f, 0.9f}, Surface::mirror},
                                            {{-1.8f, 0.68f, 0.8f}, 0.7f, {0.8f, 0.1f, 0.1f}, Surface::matte},
                                            {{1.6f, 0.48f, 1.2f}, 0.5f, {0.1f, 0.5f, 0.2f}, Surface::matte},
                                            {{4, 7, 4}, 2.5f, {7, 6.5f, 5.5f}, Surface::lamp}});
    const int height = argc > 1 ? 400 : 40;
    const glisk::Image image(gpu, {.size = {height * 3 / 2, height}, .format = glisk::Format::srgb8_alpha8});
    glisk::for_each_pixel(image, shade, scene, argc > 1 ? 256 : 32);
    if (argc > 1) glisk::save_image(image, argv[1]);

    // The sphere on the left is red.
    const glm::u8vec4 pixel = image.read<glm::u8vec4>()[height * 6 / 10 * image.width() + height / 4];
    return pixel.r > 3 * pixel.g / 2 ? 0 : 1;
}
