// Finds how many keys of each digit the earlier tiles hold, from what those have published (Adinets and Merrill,
// "Onesweep"). A tile that stays silent is counted again here, so no workgroup needs another to make progress.
// validate: THREADS=256 ITEMS=4 WINDOW=4 PATIENCE=9
#pragma once

#include <algorithm/sort/tile_counts.glsl>

// A row for each tile. An entry is zero, or a count with one of these flags.
layout(std430) coherent volatile buffer Table { uint table[]; };
const uint of_one_tile = 1u << 30u;
const uint of_all_tiles_so_far = 1u << 31u;

layout(std430) buffer Totals { uint totals[]; };
uniform uint tickets_at;
uniform uint table_at;
uniform uint next_table_at;

shared uint silent_end; // One past the latest tile that an invocation has given up on, or zero.
shared uint ticket;

// Returns the tile of this workgroup, and clears a row of the next pass's table. Ends with a barrier.
uint claimTile(uint digit) {
    if (digit < digits) table[next_table_at + gl_WorkGroupID.x * digits + digit] = 0u;
    if (digit == 0u) silent_end = 0u;
#if TAKES_TICKETS
    // Tiles are handed out as workgroups start, so that those waited for are at least under way.
    if (digit == 0u) ticket = atomicAdd(totals[tickets_at + pass], 1u);
    barrier();
    return ticket;
#else
    barrier();
    return gl_WorkGroupID.x;
#endif
}

void publish(uint tile, uint digit, uint entry) {
#if WITHHOLD_EVERY > 0
    if (tile % WITHHOLD_EVERY == 0u) return;
#endif
    table[table_at + tile * digits + digit] = entry;
}

// Adds the tiles below `end` to `sum`, latest first, until none is left or it has been kept waiting `patience` times.
void readPublished(uint digit, inout uint end, inout uint sum, uint patience) {
    while (end > 0u && patience > 0u) {
        // The wait for memory is most of the cost, so several rows are read at once.
        uint entries[WINDOW];
        for (uint i = 0u; i < WINDOW; ++i) entries[i] = table[table_at + (max(end, i + 1u) - i - 1u) * digits + digit];
        // Masks, since branches would cost more than the work.
        uint is_new = ~0u;
        for (uint i = 0u; i < WINDOW; ++i) {
            is_new &= -uint(min(entries[i], end) != 0u);
            uint entry = entries[i] & is_new;
            sum += entry % of_one_tile;
            end = (end + is_new) & -uint(entry < of_all_tiles_so_far);
        }
        patience -= uint(is_new == 0u);
    }
}

// Adds to shifts[digit] the count in the tiles before `tile`, which itself has `own`. Ends with a barrier.
void lookBack(uint tile, uint digit, uint own, uint count) {
    uint end = digit < digits ? tile : 0u;
    uint sum = 0u;
    bool is_open = digit < digits;
    for (uint patience = PATIENCE;; patience = 1u) {
        readPublished(digit, end, sum, patience);
        if (end > 0u) {
            atomicMax(silent_end, end);
        } else if (is_open) {
            publish(tile, digit, of_all_tiles_so_far | (sum + own));
            shifts[digit] += sum;
            is_open = false;
        }
        barrier();
        uint silent = silent_end;
        if (silent == 0u) break;

        countTile(silent - 1u, count);
        if (end == silent) {
            sum += tile_counts[digit];
            --end;
        }
        if (digit == 0u) silent_end = 0u;
        barrier();
    }
}
