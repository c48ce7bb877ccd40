// The algorithms that treat each element alone: copy, SCATTER, GATHER and SEARCH.
//   RUN_LENGTH   if defined, a search looks only in run `place` of that length, and skips its last element
// validate:
// validate: SCATTER WINDOWED
// validate: GATHER
// validate: SEARCH
// validate: SEARCH RUN_LENGTH=32u
#version 430
#include "compare.glsl"
#include "output.glsl"

#if defined(GATHER) || defined(SEARCH)
// The table is seen through windows, as a WINDOWED output is.
uniform uint table_first;
uniform uint table_length;
#define table_first UNFOLDED(table_first)
#define table_length UNFOLDED(table_length)
#define look_up(i) table_evaluate(table_load_row(i), table_first + (i)).value
#endif

void transform(TItem item, uint i, uint slot, bool exists) {
#if defined(SCATTER)
    if (exists) store_at(uint(item.place), item.value);
#elif defined(GATHER)
    uint at = uint(item.place) - table_first;
    if (exists && at < table_length) store(i, look_up(at));
#elif defined(SEARCH)
#ifdef RUN_LENGTH
    uvec2 run = uvec2(0u, RUN_LENGTH - 1u) + item.place * RUN_LENGTH;
    uvec2 range = min(max(run, table_first) - table_first, table_length);
#else
    uvec2 range = uvec2(0u, table_length);
#endif
    uint low = range.x;
    for (uint rest = range.y - low; rest > 0u;) {
        uint middle = low + rest / 2u;
        if (is_less(look_up(middle), item.value)) {
            low = middle + 1u;
            --rest;
        }
        rest /= 2u;
    }
    // Windows come in order, so the last that holds a smaller element has the answer.
    if (exists && (low > 0u || table_first == 0u)) store(i, table_first + low);
#else
    outputs[slot] = item.value;
#endif
}

void transform_row(uint start, uint row, bool is_whole) {
    EACH_SLOT(transform(items[ITEM_INDEX], start + slot, slot, is_whole || start + slot < count);)
#if !defined(SCATTER) && !defined(GATHER) && !defined(SEARCH)
    store_outputs(start, is_whole);
#endif
}

void transform_tile(uint first, bool is_whole) {
    load_tile(first, is_whole);
    EACH_ROW(transform_row(pack_start(first, row), row, is_whole);)
}

void main() {
    uint team = team_index();
    if (team >= teams) return;
    read_count();
    EACH_TILE(team, transform_tile)
}
