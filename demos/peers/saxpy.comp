// Vulkan-style GLSL: the group size and a constant by id, push constants, and no layout on the blocks.
#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const float BIAS = 0.0;

layout(push_constant) uniform Parameters {
    uint size;
    float a;
} parameters;

layout(set = 0, binding = 0) buffer Y { float y[]; };
layout(set = 0, binding = 1) buffer X { float x[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < parameters.size) y[i] += parameters.a * x[i] + BIAS;
}
