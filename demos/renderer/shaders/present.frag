#version 430
layout(binding = 0) uniform sampler2D frame;
in vec2 uv;
out vec4 color;

void main() {
    vec3 exposed = 1.0 - exp(-1.3 * textureLod(frame, uv, 0.0).rgb);
    color = vec4(pow(exposed, vec3(1.0 / 2.2)), 1.0);
}
