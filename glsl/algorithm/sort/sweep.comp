// A pass for GPUs: each workgroup orders a tile by one digit in shared memory, then writes each digit's run to its
// place. With LOOKS_BACK it learns those places from the earlier tiles as they run; else the table already holds them.
//
// What is ordered is a word for each key: its digit, above bits that ascend along the tile. With KEYS_ARE_WORDS that is
// the key itself, whose lower digits earlier passes have sorted; else its digit above its place in the tile.
// Either way a stable order is one in which the words ascend, which is cheap to test. That allows GUESSES_ORDER: rank
// with one atomic addition a key, which is stable if the device serves lanes in order, and rank again if it was not.
// validate: THREADS=256 ITEMS=4 GUESSES_ORDER=0 WIDE_KEYS=1 HAS_VALUES=1
// validate: THREADS=256 ITEMS=4 GUESSES_ORDER=1 KEYS_ARE_WORDS=1 LOOKS_BACK=1 WINDOW=4 PATIENCE=9 TAKES_TICKETS=1

// Else NVIDIA leaves the longer loops over items, and so puts their arrays in memory.
#pragma optionNV(unroll all)
layout(local_size_x = THREADS) in;

#define WORKGROUP_SORT_ITEMS ITEMS
#include <algorithm/sort/move.glsl>
#include <algorithm/sort/tile_counts.glsl>
#include <glisk/workgroup_sort.glsl>

#define EACH_ITEM for (uint k = 0u; k < ITEMS; ++k)

shared bool is_one_digit;
shared bool guessed_wrong;

#if LOOKS_BACK
#include <algorithm/sort/look_back.glsl>
#else
layout(std430) readonly buffer Table { uint table[]; };
#endif
uniform uint totals_at;

// The tile. The last one may be short; words that sort last fill it up.
uint first;
uint size;

uint sourceOf(uint k) { return first + min(workgroupSortPlace(k), size - 1u); }
bool isInTile(uint k) { return workgroupSortPlace(k) < size; }
uint fillingFor(uint k) { return -uint(!isInTile(k)); }
// Sorted input brings together the items that are 256 apart. Padding puts those in different banks of shared memory.
uint slotOf(uint k) { return workgroupSortPlace(k) + getLaneRank() / 32u * ((ITEMS + 7u) / 8u) + k / 8u; }

#if KEYS_ARE_WORDS
uint digitShift() { return pass * 8u; }
uint wordFor(Key key, uint k) { return flipMagnitude(key) ^ flipped_bits.x | fillingFor(k); }
#else
uint digitShift() { return 24u; }
uint wordFor(Key key, uint k) { return (digitOf(sortBits(key), pass) | fillingFor(k)) << 24u | slotOf(k); }
#endif
uint digitIn(uint word) { return word >> digitShift() & (digits - 1u); }

bool teamHasOneDigit(uint words[ITEMS]) {
    uint leader = laneShuffle(words[0], 0u);
    uint differences = 0u;
    EACH_ITEM differences |= words[k] ^ leader;
    return laneAll(digitIn(differences) == 0u);
}

// Leaves in `ranks` the place of each word among those of its team and digit.
void rankWords(uint words[ITEMS], out uint ranks[ITEMS]) {
#if GUESSES_ORDER
    uint one = 1u << glisk_counter_shift();
    if (GLISK_MIN_LANES == 32u && teamHasOneDigit(words)) {
        // Additions to one counter would take turns.
        if (getLaneId() == 0u) atomicAdd(glisk_counters[glisk_counter_of(digitIn(words[0]))], 32u * ITEMS * one);
        EACH_ITEM ranks[k] = 32u * k + getLaneId();
    } else {
        EACH_ITEM ranks[k] = glisk_own_half(atomicAdd(glisk_counters[glisk_counter_of(digitIn(words[k]))], one));
    }
#else
    glisk_clear_masks();
    barrier();
    EACH_ITEM ranks[k] = glisk_count_in_order(digitIn(words[k]));
#endif
    barrier();
}

bool ascends(uint words[ITEMS]) {
    uint unsorted_bits = 24u - digitShift();
    uint descents = 0u;
    EACH_ITEM descents |= uint(words[k] << unsorted_bits > glisk_exchange[workgroupSortPlace(k) + 1u] << unsorted_bits);
#if KEYS_ARE_WORDS
    // A key may tie with the filling in the bits sorted so far.
    if (size < tile_size) EACH_ITEM descents |= ~words[k] & fillingFor(k);
#endif
    return descents == 0u;
}

// Orders the words and sets the shifts. `lower` is the number of all keys with a lower digit than this invocation's.
void orderTile(inout uint words[ITEMS], uint tile, uint lower, uint count) {
    uint digit = getLaneRank();
    uint ranks[ITEMS];
    rankWords(words, ranks);
    uvec2 sums = glisk_sum_counters();
#if LOOKS_BACK
    if (digit < digits) publish(tile, digit, of_one_tile | (sums.x + sums.y));
#endif
    uint start = glisk_counters_to_starts(sums);
    EACH_ITEM ranks[k] += glisk_read_counter(digitIn(words[k]));
    if (digit == 0u) glisk_exchange[tile_size] = ~0u;
    glisk_move_to(words, ranks);
#if GUESSES_ORDER
    if (!ascends(words)) guessed_wrong = true;
#endif

    if (digit < digits) shifts[digit] = lower - start;
#if LOOKS_BACK
    lookBack(tile, digit, sums.x + sums.y, count);
#else
    if (digit < digits) shifts[digit] += table[tile * digits + digit];
    barrier();
#endif
}

// Slow, but it needs few registers. The counters hold where each team's keys of each digit start.
void moveInOrder() {
    glisk_clear_masks();
    barrier();
    for (uint k = 0u; k < min(size, ITEMS); ++k) {
        Key key = loadKey(sourceOf(k));
        uint digit = digitIn(wordFor(key, k));
        uint place = glisk_count_in_order(digit);
        if (isInTile(k)) moveElement(sourceOf(k), shifts[digit] + place, key);
    }
}

#define STORE_EACH(store, item)                                                                                        \
    if (size == tile_size) {                                                                                           \
        EACH_ITEM store(shifts[digitIn(words[k])] + workgroupSortPlace(k), item);                                      \
    } else {                                                                                                           \
        EACH_ITEM if (isInTile(k)) store(shifts[digitIn(words[k])] + workgroupSortPlace(k), item);                     \
    }

// Makes each invocation's items available to fetch(), by the ordered word that stands for them.
void share(uint items[ITEMS]) {
    EACH_ITEM glisk_exchange[slotOf(k)] = items[k];
    barrier();
}
uint fetch(uint word) { return glisk_exchange[word & 0xFFFFu]; }

void storeTile(uint words[ITEMS], Key keys[ITEMS]) {
#if KEYS_ARE_WORDS
#define ORDERED_KEY flipMagnitude(words[k] ^ flipped_bits.x)
#elif WIDE_KEYS
    uint halves[ITEMS];
    EACH_ITEM halves[k] = keys[k].x;
    share(halves);
    EACH_ITEM keys[k].x = fetch(words[k]);
    EACH_ITEM halves[k] = keys[k].y;
    barrier();
    share(halves);
#define ORDERED_KEY Key(keys[k].x, fetch(words[k]))
#else
    share(keys);
#define ORDERED_KEY fetch(words[k])
#endif

#if HAS_VALUES
    // One test for all items, so that their loads are under way together while the keys are stored.
    uint values[ITEMS];
    if (valuesArePositions()) EACH_ITEM values[k] = piece_start + sourceOf(k);
    else EACH_ITEM values[k] = source_values[source_values_at + sourceOf(k)];
#endif
    STORE_EACH(storeKey, ORDERED_KEY)
#if HAS_VALUES
    barrier();
    share(values);
    STORE_EACH(storeValue, fetch(words[k]))
#endif
}

void main() {
    uint count = keyCount();
    if (gl_WorkGroupID.x * tile_size >= count) return;
    uint digit = getLaneRank();
    if (digit == 0u) is_one_digit = guessed_wrong = false;
    glisk_clear_counters();
#if LOOKS_BACK
    uint total = digit < digits ? totals[totals_at + digit] : 0u;
    uint tile = claimTile(digit);
#else
    uint total = digit < digits ? table[totals_at + digit] : 0u;
    uint tile = gl_WorkGroupID.x;
    barrier();
#endif

    first = tile * tile_size;
    size = min(count - first, tile_size);
    Key keys[ITEMS];
    EACH_ITEM keys[k] = loadKey(sourceOf(k));

    if (total == count) is_one_digit = true;
    uint lower = glisk_sum_lower_digits(total);
    uint words[ITEMS];
    EACH_ITEM words[k] = wordFor(keys[k], k);

    if (is_one_digit) {
        if (digit < digits) shifts[digit] = first;
        barrier();
    } else {
        orderTile(words, tile, lower, count);
    }
    if (GUESSES_ORDER != 0 && guessed_wrong) moveInOrder();
    else storeTile(words, keys);
}
