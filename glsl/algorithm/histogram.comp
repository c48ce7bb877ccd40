// Counts values in bins of equal width.
//
// With COPIES, a workgroup counts in shared memory and adds that to totals, which the last to finish moves to the
// output. Lanes use different copies, side by side, so they meet in no bank whatever the data. Without, each value is
// an atomic addition to a window of the output, which the host has cleared.
// validate: TSample=uint UNIT_BINS COPIES=32 BIN_ROOM=257
// validate: TSample=uint COPIES=128 BIN_ROOM=17
// validate: TSample=float FLOATING
#version 430
#include "tile.glsl"

uniform uint bin_count;
#define bin_count UNFOLDED(bin_count)
uniform TSample lower;
buffer Bins { uint bins[]; };
uniform uint bins_first;

// bin_of() gives bin_count for a value outside the range.
#if defined(FLOATING)

uniform TSample upper;
uniform TSample scale;
uint bin_of(TSample value) {
    precise TSample place = (value - lower) * scale;
    return value >= lower && value < upper ? min(uint(place), bin_count - 1u) : bin_count;
}

#elif defined(EVERY_VALUE)

uint bin_of(TSample value) { return uint(value); }

#elif defined(UNIT_BINS)

uint bin_of(TSample value) { return min(uint(value - lower), bin_count); }

#else

uniform uint last_offset;
uniform uvec3 scale; // Bins for each value: the whole part, then 64 bits of fraction, rounded up. That is exact.
uint bin_of(TSample value) {
    uint offset = uint(value - lower);
    uint high, middle, low, unused;
    umulExtended(offset, scale.y, high, middle);
    umulExtended(offset, scale.z, low, unused);
    return offset <= last_offset ? offset * scale.x + high + uint(middle + low < low) : bin_count;
}

#endif

#ifdef COPIES

// Zero between calls.
coherent buffer Zeros {
    uint arrivals;
    uint totals[];
};

shared uint counters[BIN_ROOM * COPIES];
shared bool is_last;

void count_value(TSample value) {
    uint counter = bin_of(value) * uint(COPIES) + team_rank() % uint(COPIES);
#if COPIES == THREADS
    ++counters[counter];
#else
    atomicAdd(counters[counter], 1u);
#endif
}

void begin_counting() {
    for (uint i = team_rank(); i < (bin_count + 1u) * uint(COPIES); i += team_size) counters[i] = 0u;
    memoryBarrierShared();
    barrier();
}

void end_counting() {
    memoryBarrierShared();
    barrier();
    for (uint bin = team_rank(); bin < bin_count; bin += team_size) {
        uint total = 0u;
        // Starting at different copies keeps the lanes in different banks.
        for (uint copy = 0u; copy < uint(COPIES); ++copy) total += counters[bin * uint(COPIES) + (bin + copy) % uint(COPIES)];
        if (total != 0u) atomicAdd(totals[bin], total);
    }
    if (!is_last_piece) return;
    memoryBarrierBuffer();
    barrier();
    if (team_rank() == 0u) is_last = atomicAdd(arrivals, 1u) == teams - 1u;
    memoryBarrierShared();
    barrier();
    if (!is_last) return;
    for (uint bin = team_rank(); bin < bin_count; bin += team_size) bins[bins_first + bin] = atomicExchange(totals[bin], 0u);
    if (team_rank() == 0u) arrivals = 0u;
}

#else

uniform uint window_first;
uniform uint window_length;

void count_value(TSample value) {
    uint bin = bin_of(value) - window_first;
    if (bin < window_length) atomicAdd(bins[bins_first + bin], 1u);
}

void begin_counting() {}
void end_counting() {}

#endif

void count_tile(uint first, bool is_whole) {
    load_tile(first, is_whole);
    EACH_ROW(EACH_SLOT(if (is_whole || pack_start(first, row) + slot < count) count_value(items[ITEM_INDEX].value);))
}

void main() {
    uint team = team_index();
    if (team >= teams) return;
    read_count();
    begin_counting();
    EACH_TILE(team, count_tile)
    end_counting();
}
