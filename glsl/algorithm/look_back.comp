// A scan in one pass, with a workgroup for each tile.
//
// As in Merrill and Garland's decoupled look-back, a tile publishes its total and reads those of earlier tiles. Here
// they form a tree: the last tile under a node publishes the node's total, and a prefix is made of the earlier siblings
// at each level. So no wait is longer than the tree is deep, and the grouping of a sum never depends on timing.
//
// As in Smith, Levien and Owens's Decoupled Fallback, nothing relies on forward progress: a workgroup that has waited
// too long for a node acts as the tile that owes it, and then starts its own tile again.
// validate: PLUS ORDERED COMMUTATIVE LEVELS=3 RADIX_BITS=5 IN_PLACE
// validate: PLUS ORDERED SELECT UNIQUE RESULT WINDOWED LEVELS=3 RADIX_BITS=2 COUNTED
#version 430
#include "sweep.glsl"
#include "mailbox.glsl"

uniform uint leaves; // A power of two, and no less than `teams`. Each level has room for half as many as the one below.
uniform uint patience;
uniform bool starts_in_order;

const uint radix = 1u << RADIX_BITS;
const uint none = 0xffffffffu;

shared uint ticket;
shared uint late_tile;
shared TValue siblings[uint(LEVELS) * radix];
shared TValue level_totals[LEVELS];

uint box_of(uint level, uint node) { return 2u * leaves - (2u * leaves >> level) + node; }

TValue wait_for(uint level, uint node) {
    for (uint tries = 0u; tries < patience; ++tries)
        if (peek(box_of(level, node))) return join_words();
    atomicMin(late_tile, ((node + 1u) << level * uint(RADIX_BITS)) - 1u);
    return identity();
}

bool is_last_child(uint node) { return node % radix == radix - 1u; }

// A subgroup for each level gathers the totals of the earlier siblings of the tile's ancestor there.
void look_back(uint tile, TValue total) {
    uint level = getSubgroupId();
    uint lane = getLaneId();
    uint node = tile >> min(level, uint(LEVELS)) * uint(RADIX_BITS);
    if (team_rank() == 0u) {
        publish(tile, total);
#ifdef IN_PLACE
        memoryBarrierBuffer();
#endif
    }
    bool has_level = level < uint(LEVELS);
    TValue sibling = identity();
    if (has_level && lane < node % radix) sibling = wait_for(level, node - node % radix + lane);
#if defined(LANE_STRIPES) && defined(NATIVE_SUM)
    laneBarrier();
    TValue sum = TValue(subgroupAdd(sibling.element));
    if (has_level && lane == 0u) {
#else
    if (has_level && lane < radix) siblings[level * radix + lane] = sibling;
    laneBarrier();
    if (has_level && lane == 0u) {
        TValue sum = siblings[level * radix];
        for (uint i = 1u; i < radix - 1u; ++i) sum = combine(sum, siblings[level * radix + i]);
#endif
        level_totals[level] = sum;
        // At once: after the barrier, each of these would wait for the one before it.
        if (level == 0u && is_last_child(tile) && late_tile == none) publish(box_of(1u, tile / radix), combine(sum, total));
    }
    memoryBarrierShared();
    barrier();
    if (team_rank() != 0u || late_tile != none || !is_last_child(tile)) return;
    total = combine(level_totals[0], total);
    for (level = 1u; level + 1u < uint(LEVELS) && is_last_child(node /= radix); ++level) {
        total = combine(level_totals[level], total);
        publish(box_of(level + 1u, node / radix), total);
    }
}

// Leaves the tile loaded. Returns what comes before this invocation's stripe in the piece.
TValue find_prefix(uint own_tile) {
    TValue before, total;
    for (uint tile = own_tile;;) {
        if (team_rank() == 0u) late_tile = none;
        uint first = tile * tile_length;
        if (first + tile_length <= count) {
            load_values(first, true);
        } else {
            load_values(first, false);
        }
        before = tile_exclusive(share_of_tile(), total);
#ifdef IN_PLACE
        // The tile's owner may have overwritten it meanwhile, but only after publishing its total.
        if (tile != own_tile && team_rank() == 0u) {
            memoryBarrierBuffer();
            if (peek(tile)) total = join_words();
        }
#endif
        look_back(tile, total);
        uint late = late_tile;
        if (late == none && tile == own_tile) break;
        tile = late == none ? own_tile : late;
        barrier();
    }
    TValue prefix = level_totals[LEVELS - 1];
    for (int level = LEVELS - 2; level >= 0; --level) prefix = combine(prefix, level_totals[level]);
    if (own_tile == tile_count() - 1u && team_rank() == 0u) finish_piece(combine(prefix, total));
    return combine(prefix, before);
}

uint take_tile() {
    uint tile = team_index();
    if (!starts_in_order) {
        // With tickets, every earlier tile has at least started, in whatever order the driver runs workgroups.
        if (team_rank() == 0u) ticket = draw_ticket();
        memoryBarrierShared();
        barrier();
        tile = ticket;
    }
#ifdef SCRAMBLE
    // For tests: each four tiles start in reverse.
    if ((tile | 3u) < teams) tile ^= 3u;
#endif
    return tile;
}

void main() {
    uint tile = take_tile();
    read_count();
    if (tile >= tile_count()) {
        if (tile == 0u && team_rank() == 0u) finish_piece(identity());
        return;
    }
    begin_sweep();
    TValue prefix = combine(carry(), find_prefix(tile));
    uint first = tile * tile_length;
    if (first + tile_length <= count) {
        sweep_tile(first, true, prefix);
    } else {
        sweep_tile(first, false, prefix);
    }
}
