// Replaces each count in the table by the sum of those above it, and writes the totals as one more row.
// validate: COLUMNS=8 SEGMENTS=8
layout(local_size_x = COLUMNS, local_size_y = SEGMENTS) in;

layout(std430) buffer Table { uint table[]; };
uniform uint rows;
uniform uint digits;

shared uint segment_sums[SEGMENTS][COLUMNS];

void main() {
    uint digit = gl_GlobalInvocationID.x;
    uvec2 own = gl_LocalInvocationID.xy;
    uint segment_rows = (rows + SEGMENTS - 1u) / SEGMENTS;
    uint first = min(own.y * segment_rows, rows);
    uint end = min(first + segment_rows, rows);

    uint sum = 0u;
    for (uint row = first; row < end; ++row) sum += table[row * digits + digit];
    segment_sums[own.y][own.x] = sum;
    barrier();

    sum = 0u;
    for (uint segment = 0u; segment < own.y; ++segment) sum += segment_sums[segment][own.x];
    for (uint row = first; row < end; ++row) {
        uint count = table[row * digits + digit];
        table[row * digits + digit] = sum;
        sum += count;
    }
    if (own.y == SEGMENTS - 1u) table[rows * digits + digit] = sum;
}
