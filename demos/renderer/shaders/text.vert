#version 430
layout(location = 0) in vec2 top_left;
layout(location = 1) in vec2 bottom_right;
layout(location = 0) uniform vec2 page;

void main() {
    vec2 at = mix(top_left, bottom_right, vec2(gl_VertexID & 1, gl_VertexID >> 1)) / page;
    gl_Position = vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.0, 1.0);
}
