// Reduces and scans across a workgroup with any associative operator. Include it once for each, after these:
//
//     #define WORKGROUP_NAME Product              // makes workgroupProduct, workgroupInclusiveProduct and
//     #define WORKGROUP_TYPE mat2                 //   workgroupExclusiveProduct(value) or (value, out total)
//     #define WORKGROUP_COMBINE(a, b) (a * b)     // `a` is from the lower getLaneRank()
//     #define WORKGROUP_IDENTITY mat2(1.0)
//
// Two more are optional, and buy speed where subgroups are native: WORKGROUP_SHUFFLE(value, lane), as laneShuffle, and
// with it WORKGROUP_LANE_SCAN(value), an inclusive scan of the subgroup. This file undefines them all.
//
// Every invocation must reach each call, as for barrier(). The grouping is fixed, so results repeat bit for bit.
// validate: WORKGROUP_NAME=Max WORKGROUP_TYPE=vec2 WORKGROUP_COMBINE=max WORKGROUP_IDENTITY=vec2(0.0)

#include <glisk/subgroup.glsl>

#define GLISK_PASTE(a, b) a##b
#define GLISK_JOIN(a, b) GLISK_PASTE(a, b)
#define GLISK_NAMED(stem) GLISK_JOIN(stem, WORKGROUP_NAME)
#define GLISK_TOTALS GLISK_JOIN(GLISK_NAMED(glisk_totals_), WORKGROUP_TYPE)
#define GLISK_SLOTS GLISK_JOIN(GLISK_NAMED(glisk_slots_), WORKGROUP_TYPE)

// Either way, the workgroup falls into runs that are scanned apart, and each invocation then adds up the runs' totals.
#if GLISK_NATIVE_SUBGROUPS && defined(WORKGROUP_SHUFFLE)

#define GLISK_RUN getSubgroupId()
#define GLISK_RUNS getSubgroupCount()
shared WORKGROUP_TYPE GLISK_TOTALS[GLISK_MAX_SUBGROUPS];

WORKGROUP_TYPE GLISK_NAMED(laneExclusive)(WORKGROUP_TYPE value, out WORKGROUP_TYPE total) {
    uint lane = getLaneId();
#ifdef WORKGROUP_LANE_SCAN
    value = WORKGROUP_LANE_SCAN(value);
#else
    for (uint reach = 1u; reach < getLaneCount(); reach *= 2u) {
        WORKGROUP_TYPE earlier = WORKGROUP_SHUFFLE(value, lane - min(reach, lane));
        if (lane >= reach) value = WORKGROUP_COMBINE(earlier, value);
    }
#endif
    total = WORKGROUP_SHUFFLE(value, getLaneCount() - 1u);
    value = WORKGROUP_SHUFFLE(value, lane - min(1u, lane));
    return lane == 0u ? WORKGROUP_IDENTITY : value;
}

void GLISK_NAMED(glisk_show_total_)(WORKGROUP_TYPE total) {
    barrier(); // The previous call may still be reading.
    if (getLaneId() == 0u) GLISK_TOTALS[GLISK_RUN] = total;
    memoryBarrierShared();
    barrier();
}

WORKGROUP_TYPE GLISK_NAMED(glisk_scan_run_)(WORKGROUP_TYPE value) {
    WORKGROUP_TYPE total;
    WORKGROUP_TYPE before = GLISK_NAMED(laneExclusive)(value, total);
    GLISK_NAMED(glisk_show_total_)(total);
    return before;
}

#else

// An odd length keeps the invocations that walk the runs in different banks of shared memory.
#define GLISK_RUN_LENGTH 17u
#define GLISK_RUN (getLaneRank() / GLISK_RUN_LENGTH)
#define GLISK_RUNS ((GLISK_GROUP_SIZE + GLISK_RUN_LENGTH - 1u) / GLISK_RUN_LENGTH)
shared WORKGROUP_TYPE GLISK_TOTALS[GLISK_RUNS];
shared WORKGROUP_TYPE GLISK_SLOTS[GLISK_GROUP_SIZE];

WORKGROUP_TYPE GLISK_NAMED(glisk_scan_run_)(WORKGROUP_TYPE value) {
    uint rank = getLaneRank();
    GLISK_SLOTS[rank] = value;
    memoryBarrierShared();
    barrier();
    if (rank < GLISK_RUNS) {
        WORKGROUP_TYPE total = WORKGROUP_IDENTITY;
        for (uint at = rank * GLISK_RUN_LENGTH; at < min((rank + 1u) * GLISK_RUN_LENGTH, GLISK_GROUP_SIZE); ++at) {
            WORKGROUP_TYPE next = GLISK_SLOTS[at];
            GLISK_SLOTS[at] = total;
            total = WORKGROUP_COMBINE(total, next);
        }
        GLISK_TOTALS[rank] = total;
    }
    memoryBarrierShared();
    barrier();
    return GLISK_SLOTS[rank];
}

#endif

WORKGROUP_TYPE GLISK_NAMED(glisk_earlier_runs_)(out WORKGROUP_TYPE total) {
    WORKGROUP_TYPE before = WORKGROUP_IDENTITY;
    WORKGROUP_TYPE sum = GLISK_TOTALS[0];
    for (uint run = 1u; run < GLISK_RUNS; ++run) {
        if (run == GLISK_RUN) before = sum;
        WORKGROUP_TYPE next = GLISK_TOTALS[run];
        sum = WORKGROUP_COMBINE(sum, next);
    }
    total = sum;
    return before;
}

#if GLISK_NATIVE_SUBGROUPS && defined(WORKGROUP_SHUFFLE)
// Scans a value for each subgroup, which all its lanes pass.
WORKGROUP_TYPE GLISK_NAMED(subgroupsExclusive)(WORKGROUP_TYPE value, out WORKGROUP_TYPE total) {
    GLISK_NAMED(glisk_show_total_)(value);
    return GLISK_NAMED(glisk_earlier_runs_)(total);
}
#endif

WORKGROUP_TYPE GLISK_NAMED(workgroupExclusive)(WORKGROUP_TYPE value, out WORKGROUP_TYPE total) {
    WORKGROUP_TYPE within = GLISK_NAMED(glisk_scan_run_)(value);
    WORKGROUP_TYPE before = GLISK_NAMED(glisk_earlier_runs_)(total);
    return WORKGROUP_COMBINE(before, within);
}

WORKGROUP_TYPE GLISK_NAMED(workgroupExclusive)(WORKGROUP_TYPE value) {
    WORKGROUP_TYPE total;
    return GLISK_NAMED(workgroupExclusive)(value, total);
}

WORKGROUP_TYPE GLISK_NAMED(workgroupInclusive)(WORKGROUP_TYPE value) {
    WORKGROUP_TYPE before = GLISK_NAMED(workgroupExclusive)(value);
    return WORKGROUP_COMBINE(before, value);
}

WORKGROUP_TYPE GLISK_NAMED(workgroup)(WORKGROUP_TYPE value) {
    WORKGROUP_TYPE total;
    GLISK_NAMED(workgroupExclusive)(value, total);
    return total;
}

#undef GLISK_RUN
#undef GLISK_RUNS
#undef WORKGROUP_NAME
#undef WORKGROUP_TYPE
#undef WORKGROUP_COMBINE
#undef WORKGROUP_IDENTITY
#undef WORKGROUP_SHUFFLE
#undef WORKGROUP_LANE_SCAN
