#pragma once

#include <glisk/kernel.hpp>

namespace demo {

using namespace glisk::shader;

struct Body {
    glm::vec3 position;
    float mass;
    glm::vec3 velocity;
};
GLISK_STRUCT(Body, position, mass, velocity);

inline constexpr int tile_size = 128;
inline constexpr float softening = 0.01f;

/// One step of gravity between all pairs, in groups of tile_size that load each tile of bodies together.
inline void attract(Array<const Body> before, Array<Body> after, Float dt) {
    const auto tile = allocateShared<glm::vec4>(tile_size);
    const Int id = getGlobalId().x;
    Struct<Body> body = before[id];
    Vec3 pull;
    GLISK_FOR (Int first = 0, first < before.length(), first += tile_size) {
        const auto& other = before[first + getLocalIndex()];
        tile[getLocalIndex()] = Vec4(other.position, other.mass);
        barrier();
        GLISK_FOR (Int i = 0, i < tile_size, ++i) {
            const Vec4 source = tile[i];
            const Vec3 to = source.xyz() - body.position;
            const Float nearness = inversesqrt(dot(to, to) + softening);
            pull += to * (source.w * nearness * nearness * nearness);
        }
        barrier();
    }
    body.velocity += dt * pull;
    body.position += dt * body.velocity;
    after[id] = body;
}

} // namespace demo
