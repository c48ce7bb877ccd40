// Passes totals between the teams of one dispatch.
//
// Each word holds 16 bits of a total below the epoch of the dispatch that wrote it. So a reader needs no fence, and
// nothing is cleared between dispatches.
#pragma once

#include "tile.glsl"
#include "value.glsl"

coherent volatile buffer Mailbox {
    uint next_ticket; // Zero between dispatches.
    uvec2 letters[];
};
uniform uint epoch;

// Numbers from 0. Every team draws one, or none does.
uint draw_ticket() {
    uint ticket = atomicAdd(next_ticket, 1u);
    if (ticket == teams - 1u) next_ticket = 0u;
    return ticket;
}

void publish(uint box, TValue total) {
    split_into_words(total);
    EACH_WORD {
        uvec2 halves = uvec2(value_words[word] & 0xffffu, value_words[word] >> 16u);
        letters[box * uint(VALUE_WORDS) + uint(word)] = halves | epoch << 16u;
    }
}

// Whether the total has arrived. If so, join_words() gives it.
bool peek(uint box) {
    uint differences = 0u;
    EACH_WORD {
        uvec2 halves = letters[box * uint(VALUE_WORDS) + uint(word)] ^ epoch << 16u;
        differences |= halves.x | halves.y;
        value_words[word] = halves.x | halves.y << 16u;
    }
    return differences <= 0xffffu;
}
