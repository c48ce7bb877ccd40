#version 430
layout(location = 0) in vec4 particle;
layout(location = 0) uniform mat4 camera;
out vec3 glow;

void main() {
    gl_Position = camera * vec4(particle.xyz, 1.0);
    vec3 slow = vec3(1.0, 0.45, 0.12), middling = vec3(0.9, 0.2, 0.55), fast = vec3(0.12, 0.5, 1.0);
    glow = mix(mix(slow, middling, smoothstep(1.0, 3.0, particle.w)), fast, smoothstep(2.8, 4.6, particle.w));
    glow *= mix(1.25, 0.3, smoothstep(3.2, 6.0, gl_Position.w)); // Haze dims the far ones.
}
