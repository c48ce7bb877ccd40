#version 430
layout(location = 0) in vec4 instance;
layout(location = 0) uniform mat4 camera;
flat out vec4 tower;
flat out int face;
out vec3 world;
out float range;

// Four walls and a roof. The bits of a corner are its x, y and z.
const int corners[20] = int[](0, 1, 2, 3, 4, 5, 6, 7, 0, 4, 2, 6, 1, 5, 3, 7, 2, 3, 6, 7);
const int quad[6] = int[](0, 1, 2, 2, 1, 3);

void main() {
    tower = instance;
    face = gl_VertexID / 6;
    vec3 corner = vec3(ivec3(corners[4 * face + quad[gl_VertexID % 6]]) >> ivec3(0, 1, 2) & 1);
    float width = tower.z > 0.0 ? 0.8 : 1.0;
    world = vec3(tower.x, 0.0, tower.y) + (corner - vec3(0.5, 0.0, 0.5)) * vec3(width, tower.z, width);
    gl_Position = camera * vec4(world, 1.0);
    range = gl_Position.w;
}
