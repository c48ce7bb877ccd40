// Counts its own runs, which shows whether the host's conditional rendering is discarding dispatches.
#version 430
layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer Count { uint count; };

void main() { atomicAdd(count, 1u); }
