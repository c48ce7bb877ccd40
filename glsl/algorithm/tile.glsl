// Shares out a piece of the input among teams, and loads it a tile at a time.
//
// A team is a workgroup or, with SERIAL, one invocation. Its members fall into stripes. A stripe takes one run of each
// tile, in rows, and a row has a pack for each member. With ORDERED a stripe is a native subgroup or one invocation,
// which can scan a row cheaply. Otherwise it is the team.
#pragma once

#include "job.glsl"

#ifdef SERIAL
const uint team_size = 1u;
uint team_index() { return gl_GlobalInvocationID.x; }
uint team_rank() { return 0u; }
#else
#include <glisk/subgroup.glsl>
const uint team_size = uint(THREADS);
uint team_index() { return gl_WorkGroupID.x; }
uint team_rank() { return getLaneRank(); }
#endif

#if !defined(ORDERED)
uint stripe_width() { return team_size; }
#elif !defined(SERIAL) && GLISK_NATIVE_SUBGROUPS
#define LANE_STRIPES
uint stripe_width() { return getLaneCount(); }
#else
uint stripe_width() { return 1u; }
#endif

const uint tile_length = team_size * uint(ROWS * PACK);

uniform uint teams;
uniform uint piece_length;
uniform bool is_last_piece;
#define teams UNFOLDED(teams)
#define piece_length UNFOLDED(piece_length)
#define is_last_piece bool(UNFOLDED(uint(is_last_piece)))
uint count; // The elements of the piece that take part.

#ifdef COUNTED
readonly buffer GpuCount { uint gpu_count[]; };
uniform uint gpu_count_first;
void read_count() { count = min(piece_length, max(gpu_count[gpu_count_first], base) - base); }
#else
void read_count() { count = piece_length; }
#endif

uint tile_count() { return (count + tile_length - 1u) / tile_length; }

// The first element of a team's share, which ends where the next team's begins.
uint share_start(uint team) {
    uint tiles = tile_count();
    return min((tiles / teams * team + min(tiles % teams, team)) * tile_length, count);
}

// Runs visit(first, is_whole) on each tile of a team's share. The constant takes all bounds checks out of the loop.
#define EACH_TILE(team, visit)                                                                                         \
    {                                                                                                                  \
        uint first = share_start(team);                                                                                \
        uint end = share_start(team + 1u);                                                                             \
        for (; first + tile_length <= end; first += tile_length) visit(first, true);                                   \
        if (first < end) visit(first, false);                                                                          \
    }

// The first element of this invocation's pack in a row of the tile at `first`.
uint pack_start(uint first, uint row) {
    uint rank = team_rank();
    uint width = stripe_width();
    return first + (rank / width * width * uint(ROWS) + rank % width) * uint(PACK) + row * width * uint(PACK);
}

TItem items[ROWS * PACK];
#define ITEM_INDEX (row * uint(PACK) + slot)

// Elements past the end repeat the last one. The tile must not be empty.
void load_tile(uint first, bool is_whole) {
    // All loads go out before anything is computed, to keep the memory system busy.
    TRow loaded[ROWS * PACK];
    if (is_whole) {
        EACH_ROW(TRow pack[PACK]; load_pack(pack_start(first, row), pack); EACH_SLOT(loaded[ITEM_INDEX] = pack[slot];))
    } else {
        EACH_ROW(EACH_SLOT(loaded[ITEM_INDEX] = load_row(min(pack_start(first, row) + slot, count - 1u));))
    }
    EACH_ROW(EACH_SLOT(items[ITEM_INDEX] = evaluate(loaded[ITEM_INDEX], base + pack_start(first, row) + slot);))
}
