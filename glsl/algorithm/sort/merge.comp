// Merges two sorted runs that are too long to bind. The host dispatches this for each piece of the left run with each
// piece of the right one. Where the merge never holds both at once, it does nothing; else it writes that stretch.
// validate: THREADS=256 ITEMS=4 WIDE_KEYS=1 HAS_VALUES=1
layout(local_size_x = THREADS) in;

#include <algorithm/sort/count.glsl>
#include <algorithm/sort/target.glsl>

// Each piece but the first of its run is bound with the element before it.
layout(std430) readonly buffer LeftKeys { Key left_keys[]; };
layout(std430) readonly buffer RightKeys { Key right_keys[]; };
uniform ivec2 keys_at;
#if HAS_VALUES
layout(std430) readonly buffer LeftValues { uint left_values[]; };
layout(std430) readonly buffer RightValues { uint right_values[]; };
uniform ivec2 values_at;
#endif

// Left and right, as places in the whole input.
uniform uvec2 run_starts;
uniform uvec2 run_ends;
uniform uvec2 piece_starts;
uniform uvec2 piece_sizes;
// The part of the two pieces' own merge that the target holds.
uniform uint window_start;
uniform uint window_size;

// Whether right element j comes before left element i. Ties go to the left, which keeps the sort stable.
bool isRightFirst(int i, int j) {
    return isBelow(sortBits(right_keys[keys_at.y + j]), sortBits(left_keys[keys_at.x + i]));
}

void main() {
    ivec2 sizes = ivec2(countedPart(piece_starts.x, piece_sizes.x), countedPart(piece_starts.y, piece_sizes.y));
    bvec2 is_first = equal(piece_starts, uvec2(unfolded(run_starts.x), unfolded(run_starts.y)));
    bvec2 is_last = bvec2(countedPart(piece_starts.x, run_ends.x - piece_starts.x) == uint(sizes.x),
                          countedPart(piece_starts.y, run_ends.y - piece_starts.y) == uint(sizes.y));
    if (sizes.x == 0 || (sizes.y == 0 && !is_first.y)) return;
    if (!is_first.x && !is_last.y && isRightFirst(-1, sizes.y - 1)) return;
    if (!is_first.y && !is_last.x && !isRightFirst(sizes.x - 1, -1)) return;

    int begin = int(window_start + gl_GlobalInvocationID.x * ITEMS);
    int end = min(begin + ITEMS, min(int(window_start + window_size), sizes.x + sizes.y));
    if (begin >= end) return;

    // How many of the first `begin` elements come from the left (Green, McColl and Bader, "GPU Merge Path").
    int i = max(begin - sizes.y, 0);
    for (int most = min(begin, sizes.x); i < most;) {
        int middle = (i + most) / 2;
        if (isRightFirst(middle, begin - 1 - middle)) most = middle;
        else i = middle + 1;
    }

    for (int j = begin - i; i + j < end;) {
        bool takes_right = i == sizes.x || (j < sizes.y && isRightFirst(i, j));
        // An element that falls before or after all of the other piece may belong with that one's neighbour.
        bool is_placed = takes_right ? (i > 0 || is_first.x || !isRightFirst(-1, j)) && (i < sizes.x || is_last.x)
                                     : (j > 0 || is_first.y || isRightFirst(i, -1)) && (j < sizes.y || is_last.y);
        if (is_placed) {
            uint to = uint(i + j) - window_start;
            storeKey(to, takes_right ? right_keys[keys_at.y + j] : left_keys[keys_at.x + i]);
#if HAS_VALUES
            storeValue(to, takes_right ? right_values[values_at.y + j] : left_values[values_at.x + i]);
#endif
        }
        j += int(takes_right);
        i += int(!takes_right);
    }
}
