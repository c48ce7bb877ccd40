// Turns a thread count on the GPU into the arguments and the grid of a folded indirect dispatch.
#version 430
layout(local_size_x = 1) in;

layout(std430) readonly buffer Counts { uint counts[]; };
layout(std430) writeonly buffer Launch {
    uvec4 threads;
    uvec4 groups;
    uvec4 command;
};
uniform uint first;
uniform uint axes;
uniform uvec3 group_size;
uniform uint max_groups; // On each axis of the command.

uint divide_up(uint value, uint divisor) { return value / divisor + uint(value % divisor != 0u); }

void main() {
    uvec3 wanted = uvec3(counts[first], 1u, 1u);
    if (axes > 1u) wanted.y = counts[first + 1u];
    if (axes > 2u) wanted.z = counts[first + 2u];
    uvec3 grid = wanted / group_size + uvec3(notEqual(wanted % group_size, uvec3(0u)));
    uint total = grid.x * grid.y * grid.z;
    uint rows = max(divide_up(total, max_groups), 1u);

    threads = uvec4(wanted, 0u);
    groups = uvec4(grid, total);
    command = uvec4(divide_up(total, rows), rows, 1u, 0u);
}
