// Scans a loaded tile whose prefix is known, and stores what the job makes of each element's place in the scan.
#pragma once

#include "fold.glsl"
#include "output.glsl"

#if defined(SELECT)

#ifdef PARTITION
uint kept_in_all;
void begin_sweep() { kept_in_all = result[result_first]; }
#else
void begin_sweep() {}
#endif

void emit(TItem item, uint i, uint slot, TValue value, TValue before, TValue after) {
#ifdef PARTITION
    if (i < count) store_at(value.element != 0u ? before.element : kept_in_all + base + i - before.element, item.value);
#else
    if (value.element != 0u) store_at(before.element, item.value);
#endif
}

#elif defined(SEGMENT_TOTALS)

void begin_sweep() {}

// A tag of 0, before the first segment, wraps to an index outside every window.
void emit(TItem item, uint i, uint slot, TValue value, TValue before, TValue after) {
    if (value.tag != 0u) store_at(before.tag - 1u, before.element);
    if (i == count - 1u && is_last_piece) store_at(after.tag - 1u, after.element);
}

#else

void begin_sweep() {}

void emit(TItem item, uint i, uint slot, TValue value, TValue before, TValue after) {
#if !defined(EXCLUSIVE)
    outputs[slot] = after.element;
#elif defined(SEGMENTED)
    outputs[slot] = value.tag != 0u ? element_identity() : before.element;
#else
    outputs[slot] = before.element;
#endif
}

#endif

// `run` is the total of the stripe's earlier rows. The prefix is added last, so a float sum rounds once at its scale.
void sweep_row(uint first, uint row, bool is_whole, TValue prefix, inout TValue run) {
    uint start = pack_start(first, row);
#if defined(BALLOTS)
    uvec4 ballot = laneBallot(value_of(row).element != 0u);
    TValue before = TValue(run.element + ballotCountBelow(ballot, getLaneId()));
    run.element += ballotCount(ballot);
#elif defined(LANE_STRIPES)
    TValue before = before_pack[row];
#else
    TValue before = run;
#endif
    EACH_SLOT(TValue value = value_of(ITEM_INDEX);
              TValue after = combine(before, value);
              emit(items[ITEM_INDEX], start + slot, slot, value, combine(prefix, before), combine(prefix, after));
              before = after;)
#ifndef LANE_STRIPES
    run = before;
#endif
#ifndef WINDOWED
    store_outputs(start, is_whole);
#endif
}

// `prefix` is all that comes before this invocation's stripe. With SERIAL, returns the tile's total.
TValue sweep_tile(uint first, bool is_whole, TValue prefix) {
    TValue run = identity();
    EACH_ROW(sweep_row(first, row, is_whole, prefix, run);)
    return run;
}
