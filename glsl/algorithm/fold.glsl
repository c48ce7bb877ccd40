// Reduces a tile, and closes a piece: what every reduction and scan shares.
#pragma once

#include "tile.glsl"
#include "value.glsl"

#ifdef SERIAL

TValue team_exclusive(TValue value, out TValue total) {
    total = value;
    return identity();
}

#else

TValue shuffle_value(TValue value, uint lane) {
    split_into_words(value);
    EACH_WORD value_words[word] = laneShuffle(value_words[word], lane);
    return join_words();
}

#define WORKGROUP_NAME Value
#define WORKGROUP_TYPE TValue
#define WORKGROUP_COMBINE combine
#define WORKGROUP_IDENTITY identity()
#define WORKGROUP_SHUFFLE shuffle_value
#if defined(PLUS) && !defined(TAGGED) && ELEMENT_WORDS == 1
#define NATIVE_SUM
#define WORKGROUP_LANE_SCAN(value) TValue(subgroupInclusiveAdd(value.element))
#endif
#include <glisk/workgroup_operator.glsl>
#define team_exclusive workgroupExclusiveValue

#endif

// The loaded tile's items as values. Those past the end are the identity.
#ifdef SELECT
uint kept_items; // A bit for each, which saves a register for each.
void set_value(uint item, TValue value) { kept_items = (item == 0u ? 0u : kept_items) | value.element << item; }
TValue value_of(uint item) { return TValue(kept_items >> item & 1u); }
#else
TValue values[ROWS * PACK];
void set_value(uint item, TValue value) { values[item] = value; }
TValue value_of(uint item) { return values[item]; }
#endif

void load_values(uint first, bool is_whole) {
    load_tile(first, is_whole);
    EACH_ROW(EACH_SLOT(uint i = pack_start(first, row) + slot;
                       set_value(ITEM_INDEX, is_whole || i < count ? lift(items[ITEM_INDEX], base + i) : identity());))
}

TValue pack_total(uint row) {
    TValue total;
    EACH_SLOT(total = slot == 0u ? value_of(ITEM_INDEX) : combine(total, value_of(ITEM_INDEX));)
    return total;
}

TValue own_total() {
#ifdef SELECT
    return TValue(uint(bitCount(kept_items)));
#else
    TValue total;
    EACH_ROW(total = row == 0u ? pack_total(row) : combine(total, pack_total(row));)
    return total;
#endif
}

// share_of_tile() is this invocation's part of the loaded tile, and tile_exclusive() gives what comes before its stripe.
#if !defined(LANE_STRIPES)

TValue share_of_tile() { return own_total(); }
#define tile_exclusive team_exclusive

#else

#if defined(SELECT) && PACK == 1
// A ballot scans a row so cheaply that its result is not worth a register.
#define BALLOTS
TValue share_of_tile() { return TValue(laneAdd(own_total().element)); }
#else
TValue before_pack[ROWS]; // Within the stripe.

TValue scan_row(uint row, TValue run) {
    TValue own = pack_total(row);
#if defined(NATIVE_SUM) && !defined(FLOATING)
    TElement through = subgroupInclusiveAdd(own.element);
    TValue before = TValue(through - own.element);
    TValue total = TValue(laneShuffle(through, getLaneCount() - 1u));
#else
    TValue total;
    TValue before = laneExclusiveValue(own, total);
#endif
    before_pack[row] = row == 0u ? before : combine(run, before);
    return row == 0u ? total : combine(run, total);
}

TValue share_of_tile() {
    TValue run = identity();
    EACH_ROW(run = scan_row(row, run);)
    return run;
}
#endif

#define tile_exclusive subgroupsExclusiveValue

#endif

// Values that pass between dispatches: two carries, each with what its rounding lost, then a prefix
// for each team. Pieces take the carries in turn, so a piece can run again for another window.
buffer Partials { uint partials[]; };
uniform uint carry_slot;
const uint first_team_slot = 4u;

TValue load_partial(uint slot) {
    EACH_WORD value_words[word] = partials[slot * uint(VALUE_WORDS) + uint(word)];
    return join_words();
}

void store_partial(uint slot, TValue value) {
    split_into_words(value);
    EACH_WORD partials[slot * uint(VALUE_WORDS) + uint(word)] = value_words[word];
}

// The total of the earlier pieces.
TValue carry() {
    if (base == 0u) return identity();
    return load_partial(carry_slot);
}

#if defined(RESULT) || defined(PARTITION)
buffer Result { uint result[]; };
uniform uint result_first;
#endif

// One invocation calls this with the piece's total.
void finish_piece(TValue total) {
    TValue sum = carry();
    TValue lost = identity();
    if (base != 0u) lost = load_partial(carry_slot + 1u);
    accumulate(sum, lost.element, total);
    store_partial(carry_slot ^ 2u, sum);
    store_partial((carry_slot ^ 2u) + 1u, lost);
#if defined(RESULT) && defined(EXTREMUM)
    result[result_first] = sum.tag;
#elif defined(RESULT)
    split_into_words(sum);
    EACH_WORD result[result_first + uint(word)] = value_words[word];
#endif
}
