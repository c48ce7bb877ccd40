// Edit and save this file while the toy runs. The canvas holds linear light, with row 0 at the bottom.

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba16f) writeonly uniform image2D canvas;
uniform float time;

const int most_steps = 160;

// A Julia set, lit by the distance to it and tinted by how long a point takes to escape.
vec3 julia(vec2 z, vec2 c, float pixel) {
    float slope = 1.0;
    int steps = 0;
    for (; steps < most_steps && dot(z, z) < 256.0; ++steps) {
        slope *= 2.0 * length(z);
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    }
    if (steps == most_steps) return vec3(0.9, 0.4, 0.1);
    float pixels_away = length(z) * log(length(z)) / slope / pixel;
    float escape = float(steps) - log2(log2(dot(z, z)));
    vec3 tint = mix(vec3(0.03, 0.25, 0.9), vec3(1.6, 0.5, 0.1), smoothstep(15.0, 110.0, escape));
    return tint * (0.9 * exp(-2.0 * pixels_away) + 0.5 / (4.0 + pixels_away));
}

void main() {
    vec2 size = vec2(imageSize(canvas));
    float pixel = 1.9 / size.y;
    vec2 c = vec2(-0.785, 0.148) + 0.012 * vec2(sin(0.3 * time), sin(0.19 * time));
    vec3 light = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 at = vec2(getGlobalId().xy) + 0.25 + 0.5 * vec2(i & 1, i >> 1);
        light += 0.25 * julia((at - 0.5 * size) * pixel, c, pixel);
    }
    imageStore(canvas, getGlobalId().xy, vec4(light, 1.0));
}
