// The second pass of a scan: each team scans its share, from the prefix that reduce.comp left for it.
// validate: PLUS ORDERED EXCLUSIVE
// validate: PLUS ORDERED SERIAL SELECT PARTITION WINDOWED
// validate: MAXIMUM ORDERED SEGMENTED SEGMENT_TOTALS WINDOWED
#version 430
#include "sweep.glsl"

TValue prefix;
TElement lost;

void scan_tile(uint first, bool is_whole) {
    load_values(first, is_whole);
#ifdef SERIAL
    TValue total = sweep_tile(first, is_whole, prefix);
#else
    TValue total;
    sweep_tile(first, is_whole, combine(prefix, tile_exclusive(share_of_tile(), total)));
#endif
    accumulate(prefix, lost, total);
}

#ifdef SELECT
bool reaches_window(uint from, uint most) { return from < window_first ? window_first - from < most : is_in_window(from); }

// Keeps the work linear when the output has many windows.
bool has_output(uint team) {
    uint start = share_start(team);
    uint most = share_start(team + 1u) - start;
#ifdef PARTITION
    if (reaches_window(kept_in_all + base + start - prefix.element, most)) return true;
#endif
    return reaches_window(prefix.element, most);
}
#else
bool has_output(uint team) { return true; }
#endif

void main() {
    uint team = team_index();
    if (team >= teams) return;
    read_count();
    begin_sweep();
    prefix = combine(carry(), load_partial(first_team_slot + team));
    lost = element_identity();
    if (has_output(team)) EACH_TILE(team, scan_tile)
}
