// Stores results: each beside its input or, with WINDOWED, at any index.
#pragma once

#include "tile.glsl"

#ifdef WINDOWED

// An array that is reached at any index may not fit a storage block, so a kernel runs once for each window of it.
uniform uint window_first;
uniform uint window_length;

bool is_in_window(uint index) { return index - window_first < window_length; }

void store_at(uint index, TOutput value) {
    if (is_in_window(index)) store(index - window_first, value);
}

#else

TOutput outputs[PACK];

void store_outputs(uint i, bool is_whole) {
    if (is_whole) {
        store_pack(i, outputs);
    } else {
        EACH_SLOT(if (i + slot < count) store(i + slot, outputs[slot]);)
    }
}

#endif
