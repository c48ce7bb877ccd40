// Sorts as many keys as one workgroup holds. The target may be the source.
// validate: THREADS=256 ITEMS=4
// validate: THREADS=256 ITEMS=4 WIDE_KEYS=1 HAS_VALUES=1
layout(local_size_x = THREADS) in;

#define SOURCE_ACCESS coherent
#define WORKGROUP_SORT_ITEMS ITEMS
#include <algorithm/sort/move.glsl>
#include <glisk/workgroup_sort.glsl>

uniform uint bit_count;

void main() {
    uint count = keyCount();
    if (count == 0u) return;

    uint origins[ITEMS];
    for (uint k = 0u; k < ITEMS; ++k) origins[k] = workgroupSortPlace(k);
    for (uint bit = 0u; bit < unfolded(bit_count); bit += 32u) {
        uint words[ITEMS];
        for (uint k = 0u; k < ITEMS; ++k) {
            uint word = wordOf(sortBits(loadKey(min(origins[k], count - 1u))), bit / 32u);
            words[k] = origins[k] < count ? word : ~0u;
        }
        workgroupSortByKey(words, origins, 0u, min(unfolded(bit_count) - bit, 32u));
    }

    Key keys[ITEMS];
    for (uint k = 0u; k < ITEMS; ++k) keys[k] = loadKey(min(origins[k], count - 1u));
#if HAS_VALUES
    uint values[ITEMS];
    for (uint k = 0u; k < ITEMS; ++k) values[k] = loadValue(min(origins[k], count - 1u));
#endif
    groupMemoryBarrier();
    barrier();
    for (uint k = 0u; k < ITEMS; ++k) {
        if (workgroupSortPlace(k) >= count) continue;
        storeKey(workgroupSortPlace(k), keys[k]);
#if HAS_VALUES
        storeValue(workgroupSortPlace(k), values[k]);
#endif
    }
}
