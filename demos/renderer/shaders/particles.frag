#version 430
in vec3 glow;
out vec4 color;

void main() { color = vec4(glow, 0.3); }
