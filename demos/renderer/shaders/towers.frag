#version 430
flat in vec4 tower;
flat in int face;
in vec3 world;
in float range;
out vec4 color;

const vec3 haze = vec3(0.035, 0.02, 0.075);
const int roof = 4;

float chance(vec2 cell) { return fract(43758.5 * sin(dot(cell, vec2(12.99, 78.23)) + 91.0 * tower.w)); }

void main() {
    vec3 light = vec3(0.006, 0.009, 0.022) * (face == roof ? 1.8 : face < 2 ? 1.0 : 0.4);
    vec3 neon = tower.w < 0.5 ? vec3(0.1, 3.5, 7.0) : vec3(8.0, 0.35, 3.0);
    if (tower.z == 0.0) {
        vec2 offset = abs(world.xz - tower.xy);
        bvec2 is_street = equal(mod(tower.xy + 0.5, 7.0) - 0.5, vec2(0.0));
        float to_line = min(is_street.x ? offset.x : 1.0, is_street.y ? offset.y : 1.0);
        light += vec3(7.0, 2.0, 0.35) * (1.0 - smoothstep(0.03, 0.09, to_line));
    } else if (face != roof) {
        vec2 wall = vec2(face < 2 ? world.x : world.z, world.y) * 5.0;
        bool is_window = all(lessThan(abs(fract(wall) - 0.5), vec2(0.28, 0.2)));
        if (is_window && chance(floor(wall)) > 0.86) light += vec3(1.5, 0.9, 0.45) * chance(floor(wall) + 0.5);
        if (tower.z > 3.6 && tower.z - world.y < 0.1) light = neon;
    }
    color = vec4(mix(light, haze, 1.0 - exp(-range * range / 1500.0)), 1.0);
}
