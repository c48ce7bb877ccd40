#include <glisk/random.glsl>

layout(local_size_x = 256) in;

struct Particle {
    vec3 position;
    float speed;
};

layout(std430) buffer Particles { Particle particles[]; };
layout(std430) writeonly buffer Depths { float depths[]; };
layout(std430) writeonly buffer Order { uint order[]; };
uniform mat4 camera;
uniform float dt;

// The Aizawa attractor.
vec3 flow(vec3 p) {
    vec2 swirl = (p.z - 0.7) * p.xy + 3.5 * vec2(-p.y, p.x);
    float lift = 0.6 + 0.95 * p.z - p.z * p.z * p.z / 3.0 - dot(p.xy, p.xy) * (1.0 + 0.25 * p.z);
    return vec3(swirl, lift + 0.1 * p.z * p.x * p.x * p.x);
}

vec3 advance(vec3 p, float seconds) { return p + seconds * flow(p + 0.5 * seconds * flow(p)); }

// The particles start in bunches, which the flow draws out into threads.
void seed() {
    const uint bunches = 96u;
    uint i = uint(getGlobalId().x);
    vec4 own = unitFloat(pcgHash(uvec4(i)));
    vec3 p = unitFloat(pcgHash(uvec3(i % bunches))) - 0.5 + 0.006 * own.xyz;
    for (int n = 0; n < 160; ++n) p = advance(p, 0.035 + 0.03 * own.w);
    particles[i] = Particle(p, 0.0);
}

void main() {
    int i = getGlobalId().x;
    vec3 p = advance(particles[i].position, 0.4 * dt);
    particles[i] = Particle(p, length(flow(p)));
    depths[i] = (camera * vec4(p, 1.0)).w;
    order[i] = uint(i);
}
