// Canny's hysteresis as a union-find, which needs one pass however long an edge is. A word of `candidates` holds
// STRIP_HEIGHT pixels of a column. Each run of set bits in it is a node, and all strong runs hang from node 0.

layout(r32ui) uniform uimage2D candidates;
layout(r32ui) coherent uniform uimage2D parents;

const uint strongNode = 0u;

uint withoutLowestRun(uint bits) { return bits & (bits + (bits & (0u - bits))); }

// The node of the run of `bits`, the word at `word`, that holds bit `bit`. Runs start at least two bits apart.
uint nodeOf(ivec2 word, uint bits, int bit) {
    int start = findMSB(~bits & ((1u << bit) - 1u)) + 1;
    return 1u + uint(word.x) + (uint((word.y * STRIP_HEIGHT + start) / 2) << 16);
}

ivec2 placeOf(uint node) { return ivec2((node - 1u) & 0xffffu, (node - 1u) >> 16); }
uint parentOf(uint node) { return node == strongNode ? node : imageLoad(parents, placeOf(node)).x; }
void setParent(uint node, uint parent) { imageStore(parents, placeOf(node), uvec4(parent)); }

// Shortens the path on the way. That races harmlessly: a node that has a parent only ever gets another ancestor.
uint rootOf(uint node) {
    for (uint parent = parentOf(node); parent != node;) {
        uint next = parentOf(parent);
        if (next != parent) setParent(node, next);
        node = parent;
        parent = next;
    }
    return node;
}
