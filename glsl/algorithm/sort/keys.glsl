// How the bits of a key become the unsigned number that it is sorted by. WIDE_KEYS have 64 bits.
#pragma once

const uint digits = 256u;

uniform uvec2 flipped_bits;          // The sign bit of a signed type; and all of that inverted for a descending sort.
uniform uvec2 flipped_when_negative; // The magnitude of a float.
uniform uint begin_bit;
uniform uvec2 kept_bits;             // As many low bits as are sorted.

#if WIDE_KEYS
#define Key uvec2
const uint key_bytes = 8u;

Key shiftRight(Key bits, uint shift) {
    uint skips_word = -(shift / 32u);
    bits = bits & ~skips_word | uvec2(bits.y & skips_word, 0u);
    shift %= 32u;
    return uvec2(bits.x >> shift | bits.y << 1u << (31u - shift), bits.y >> shift);
}
Key sortBits(Key key) {
    return shiftRight(key ^ flipped_bits ^ (flipped_when_negative & uint(int(key.y) >> 31)), begin_bit) & kept_bits;
}
uint wordOf(Key bits, uint word) { return bits.x & (word - 1u) | bits.y & -word; }
bool isBelow(Key a, Key b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

#else
#define Key uint
const uint key_bytes = 4u;

Key shiftRight(Key bits, uint shift) { return bits >> shift; }
uint flipMagnitude(uint key) { return key ^ (flipped_when_negative.x & uint(int(key) >> 31)); }
Key sortBits(Key key) { return (flipMagnitude(key) ^ flipped_bits.x) >> begin_bit & kept_bits.x; }
uint wordOf(Key bits, uint word) { return bits; }
bool isBelow(Key a, Key b) { return a < b; }
#endif

uint digitOf(Key bits, uint pass) { return wordOf(bits, pass / 4u) >> pass % 4u * 8u & (digits - 1u); }
