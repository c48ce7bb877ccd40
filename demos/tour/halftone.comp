// Prints a picture as a press does: one grid of dots for each of cyan, magenta and yellow, each at its own angle.
#version 430
layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D source;
layout(rgba8) writeonly uniform image2D target;
uniform float dots_across = 170.0;

const vec3 screen_angles = radians(vec3(15.0, 75.0, 0.0));

// How much of this pixel the dots of one ink cover.
float coverage(vec2 position, int ink) {
    vec2 size = vec2(imageSize(target));
    float spacing = max(max(size.x, size.y) / dots_across, 4.0);
    float c = cos(screen_angles[ink]);
    float s = sin(screen_angles[ink]);
    vec2 phase = cos(mat2(c, s, -s, c) * position * radians(360.0) / spacing);
    float threshold = 0.5 + 0.25 * (phase.x + phase.y);
    float wanted = 1.0 - texture(source, position / size)[ink];
    float edge = 1.0 / spacing;
    return smoothstep(-edge, edge, mix(-edge, 1.0 + edge, wanted) - threshold);
}

void main() {
    ivec2 pixel = getGlobalId().xy;
    vec2 centre = vec2(pixel) + 0.5;
    vec3 ink = vec3(coverage(centre, 0), coverage(centre, 1), coverage(centre, 2));
    imageStore(target, pixel, vec4(1.0 - ink, texelFetch(source, pixel, 0).a));
}
