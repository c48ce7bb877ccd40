// A stable radix sort of the keys that a workgroup holds in registers. Include it after the local size, which must be
// a multiple of 32 and of the subgroup width. Every invocation must reach each call, as for barrier().
//
// Each invocation holds WORKGROUP_SORT_ITEMS keys. Item k is element workgroupSortPlace(k) of the sequence, both before
// and after, so neighbouring invocations load and store neighbouring elements. Fill a short sequence up with ~0u.
#pragma once

#include <glisk/subgroup.glsl>

#ifndef WORKGROUP_SORT_ITEMS
#define WORKGROUP_SORT_ITEMS 8
#endif

const uint workgroupSortSize = GLISK_GROUP_SIZE * uint(WORKGROUP_SORT_ITEMS);

// An invocation looks after each value of a digit.
const uint glisk_digit_bits = 5u + uint(GLISK_GROUP_SIZE >= 64u) + uint(GLISK_GROUP_SIZE >= 128u) +
                              uint(GLISK_GROUP_SIZE >= 256u);
const uint glisk_digits = 1u << glisk_digit_bits;

// A team is 32 invocations that hold a run of the sequence and count its digits. Two teams share a row of counters,
// with 16 bits each: the first half of the teams has the low bits.
const uint glisk_teams = GLISK_GROUP_SIZE / 32u;
const uint glisk_counter_rows = (glisk_teams + 1u) / 2u;
// Room for a word of padding after each eight items.
const uint glisk_padded_size = workgroupSortSize + glisk_teams * (uint(WORKGROUP_SORT_ITEMS + 7) / 8u);
const uint glisk_mask_words = glisk_teams * glisk_digits;

shared uint glisk_counters[glisk_counter_rows * glisk_digits];
// The sequence on its way between invocations; or, while digits are counted, a mask of lanes for each team and digit.
shared uint glisk_exchange[glisk_padded_size > glisk_mask_words ? glisk_padded_size : glisk_mask_words];
shared uint glisk_subgroup_sums[GLISK_MAX_SUBGROUPS];

uint workgroupSortPlace(uint item) {
    return getLaneRank() / 32u * 32u * uint(WORKGROUP_SORT_ITEMS) + getLaneRank() % 32u + item * 32u;
}

uint glisk_counter_of(uint digit) { return getLaneRank() / 32u % glisk_counter_rows * glisk_digits + digit; }
uint glisk_counter_shift() { return getLaneRank() / 32u / glisk_counter_rows * 16u; }
uint glisk_own_half(uint counter) { return counter >> glisk_counter_shift() & 0xFFFFu; }
uint glisk_read_counter(uint digit) { return glisk_own_half(glisk_counters[glisk_counter_of(digit)]); }

void glisk_clear_counters() {
    if (getLaneRank() >= glisk_digits) return;
    for (uint row = 0u; row < glisk_counter_rows; ++row) glisk_counters[row * glisk_digits + getLaneRank()] = 0u;
}

void glisk_clear_masks() {
    for (uint i = 0u; i < glisk_digits / 32u; ++i) glisk_exchange[i * GLISK_GROUP_SIZE + getLaneRank()] = 0u;
}

// Counts one item of each invocation, and returns how many earlier elements of the team have its digit.
// Not laneBarrier(): a team may span subgroups, and NVIDIA makes subgroupBarrier() a fence for the whole device.
uint glisk_count_in_order(uint digit) {
    uint mask = getLaneRank() / 32u * glisk_digits + digit;
    uint own = 1u << getLaneRank() % 32u;
    atomicXor(glisk_exchange[mask], own);
    barrier();
    uint peers = glisk_exchange[mask];
    uint ahead = uint(bitCount(peers & (own - 1u)));
    uint rank = glisk_read_counter(digit) + ahead;
    barrier();
    if (ahead == 0u) {
        // Unlike a store of zero, this may cross with the marks of the next item.
        atomicXor(glisk_exchange[mask], peers);
        atomicAdd(glisk_counters[glisk_counter_of(digit)], uint(bitCount(peers)) << glisk_counter_shift());
    }
    return rank;
}

// The sums of both halves of the counters of this invocation's digit.
uvec2 glisk_sum_counters() {
    uint both = 0u;
    if (getLaneRank() < glisk_digits)
        for (uint row = 0u; row < glisk_counter_rows; ++row) both += glisk_counters[row * glisk_digits + getLaneRank()];
    return uvec2(both & 0xFFFFu, both >> 16u);
}

// The sum of `value` over the lower digits. A barrier must come between two calls.
uint glisk_sum_lower_digits(uint value) {
    uint sum = laneInclusiveAdd(value);
    if (getLaneId() == getLaneCount() - 1u) glisk_subgroup_sums[getSubgroupId()] = sum;
    barrier();
    for (uint i = 0u; i < (glisk_digits - 1u) / GLISK_MIN_LANES; ++i)
        sum += glisk_subgroup_sums[i] * uint(i < getSubgroupId());
    return sum - value;
}

// Turns each counter into the place where its team's elements of its digit start, and returns the digit's own start.
uint glisk_counters_to_starts(uvec2 sums) {
    uint start = glisk_sum_lower_digits(sums.x + sums.y);
    if (getLaneRank() < glisk_digits) {
        uint both = start | (start + sums.x) << 16u;
        for (uint row = 0u; row < glisk_counter_rows; ++row) {
            uint counts = glisk_counters[row * glisk_digits + getLaneRank()];
            glisk_counters[row * glisk_digits + getLaneRank()] = both;
            both += counts;
        }
    }
    barrier();
    return start;
}

// The place of each key once they are in the order of the bits from `bit` on: one digit, but none from `endBit` on.
void glisk_rank_keys(uint keys[WORKGROUP_SORT_ITEMS], uint bit, uint endBit, out uint places[WORKGROUP_SORT_ITEMS]) {
    uint mask = (1u << min(glisk_digit_bits, endBit - bit)) - 1u;
    barrier();
    glisk_clear_counters();
    glisk_clear_masks();
    barrier();
    for (uint k = 0u; k < uint(WORKGROUP_SORT_ITEMS); ++k) places[k] = glisk_count_in_order(keys[k] >> bit & mask);
    barrier();
    glisk_counters_to_starts(glisk_sum_counters());
    for (uint k = 0u; k < uint(WORKGROUP_SORT_ITEMS); ++k) places[k] += glisk_read_counter(keys[k] >> bit & mask);
}

void glisk_move_to(inout uint items[WORKGROUP_SORT_ITEMS], uint places[WORKGROUP_SORT_ITEMS]) {
    for (uint k = 0u; k < uint(WORKGROUP_SORT_ITEMS); ++k) glisk_exchange[places[k]] = items[k];
    barrier();
    for (uint k = 0u; k < uint(WORKGROUP_SORT_ITEMS); ++k) items[k] = glisk_exchange[workgroupSortPlace(k)];
}

// Sorts by the bits from `beginBit` up to but not including `endBit`.
void workgroupSort(inout uint keys[WORKGROUP_SORT_ITEMS], uint beginBit, uint endBit) {
    for (uint bit = beginBit; bit < endBit; bit += glisk_digit_bits) {
        uint places[WORKGROUP_SORT_ITEMS];
        glisk_rank_keys(keys, bit, endBit, places);
        glisk_move_to(keys, places);
    }
}

void workgroupSortByKey(inout uint keys[WORKGROUP_SORT_ITEMS], inout uint values[WORKGROUP_SORT_ITEMS], uint beginBit,
                        uint endBit) {
    for (uint bit = beginBit; bit < endBit; bit += glisk_digit_bits) {
        uint places[WORKGROUP_SORT_ITEMS];
        glisk_rank_keys(keys, bit, endBit, places);
        glisk_move_to(keys, places);
        barrier();
        glisk_move_to(values, places);
    }
}

void workgroupSort(inout uint keys[WORKGROUP_SORT_ITEMS]) { workgroupSort(keys, 0u, 32u); }
void workgroupSortByKey(inout uint keys[WORKGROUP_SORT_ITEMS], inout uint values[WORKGROUP_SORT_ITEMS]) {
    workgroupSortByKey(keys, values, 0u, 32u);
}

// Keys that ascend as the numbers do. Floats go -NaN, -infinity, ..., -0, +0, ..., +infinity, +NaN.
uint sortableKey(int value) { return uint(value) ^ 0x80000000u; }
uint sortableKey(float value) { return floatBitsToUint(value) ^ (uint(floatBitsToInt(value) >> 31) | 0x80000000u); }
