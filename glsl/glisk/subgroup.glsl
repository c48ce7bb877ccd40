// Exchanges between the lanes of a subgroup, on any OpenGL 4.3 driver. Include it after the local size.
//
// With GL_KHR_shader_subgroup these are the driver's own operations, at the driver's width. Elsewhere, or with
// GLISK_EMULATE_SUBGROUPS, 32 consecutive invocations act as a subgroup through shared memory. So that both work, every
// invocation of the workgroup must reach each call, as for barrier(), and its size must be a multiple of the width.
//
// A host that has checked the width may define GLISK_SUBGROUP_SIZE, which makes it a constant.
#pragma once

#define GLISK_GROUP_SIZE (gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z)

#if !defined(GLISK_EMULATE_SUBGROUPS) && defined(GL_KHR_shader_subgroup_arithmetic) &&                                 \
    defined(GL_KHR_shader_subgroup_ballot) && defined(GL_KHR_shader_subgroup_shuffle) &&                               \
    defined(GL_KHR_shader_subgroup_vote)
#define GLISK_NATIVE_SUBGROUPS 1
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require

#ifdef GLISK_SUBGROUP_SIZE
#define GLISK_MIN_LANES uint(GLISK_SUBGROUP_SIZE)
uint getLaneCount() { return GLISK_MIN_LANES; }
#else
#define GLISK_MIN_LANES 4u
// Not gl_SubgroupSize, which is only an upper bound where the compiler picks a width for each shader.
uint getLaneCount() { return GLISK_GROUP_SIZE / gl_NumSubgroups; }
#endif

uint getLaneId() { return gl_SubgroupInvocationID; }
uint getSubgroupId() { return gl_SubgroupID; }

void laneBarrier() {
    subgroupMemoryBarrierShared();
    subgroupBarrier();
}
uint laneShuffle(uint value, uint lane) { return subgroupShuffle(value, lane); }
uvec4 laneBallot(bool vote) { return subgroupBallot(vote); }
bool laneAny(bool vote) { return subgroupAny(vote); }
uint laneAdd(uint value) { return subgroupAdd(value); }
uint laneInclusiveAdd(uint value) { return subgroupInclusiveAdd(value); }

#else
#define GLISK_NATIVE_SUBGROUPS 0
#define GLISK_MIN_LANES (GLISK_GROUP_SIZE < 32u ? GLISK_GROUP_SIZE : 32u)

shared uint glisk_lanes[GLISK_GROUP_SIZE];

uint getLaneCount() { return GLISK_MIN_LANES; }
uint getLaneId() { return gl_LocalInvocationIndex % GLISK_MIN_LANES; }
uint getSubgroupId() { return gl_LocalInvocationIndex / GLISK_MIN_LANES; }

void laneBarrier() {
    memoryBarrierShared();
    barrier();
}

// Shows `value` to the other lanes until the next call, and returns the slot of the first lane.
uint glisk_show(uint value) {
    laneBarrier();
    glisk_lanes[gl_LocalInvocationIndex] = value;
    laneBarrier();
    return gl_LocalInvocationIndex - getLaneId();
}

uint glisk_sum_lanes(uint value, uint lanes) {
    uint first = glisk_show(value);
    uint sum = 0u;
    for (uint lane = 0u; lane < GLISK_MIN_LANES; ++lane) sum += lane < lanes ? glisk_lanes[first + lane] : 0u;
    return sum;
}

uint laneShuffle(uint value, uint lane) {
    uint first = glisk_show(value);
    return glisk_lanes[first + lane % GLISK_MIN_LANES];
}
uint laneAdd(uint value) { return glisk_sum_lanes(value, GLISK_MIN_LANES); }
uint laneInclusiveAdd(uint value) { return glisk_sum_lanes(value, getLaneId() + 1u); }
uvec4 laneBallot(bool vote) { return uvec4(laneAdd(uint(vote) << getLaneId()), 0u, 0u, 0u); }
bool laneAny(bool vote) { return laneAdd(uint(vote)) != 0u; }

#endif

// For sizing shared arrays that have an entry for each subgroup.
#define GLISK_MAX_SUBGROUPS ((GLISK_GROUP_SIZE + GLISK_MIN_LANES - 1u) / GLISK_MIN_LANES)

uint getSubgroupCount() { return GLISK_GROUP_SIZE / getLaneCount(); }
// The invocation's place in the workgroup, counted by subgroups. The driver need not follow gl_LocalInvocationIndex.
uint getLaneRank() { return getSubgroupId() * getLaneCount() + getLaneId(); }

int laneShuffle(int value, uint lane) { return int(laneShuffle(uint(value), lane)); }
float laneShuffle(float value, uint lane) { return uintBitsToFloat(laneShuffle(floatBitsToUint(value), lane)); }
bool laneAll(bool vote) { return !laneAny(!vote); }
uint laneExclusiveAdd(uint value) { return laneInclusiveAdd(value) - value; }

// How many lanes below `lane` have voted in `ballot`.
uint ballotCountBelow(uvec4 ballot, uint lane) {
    uint partial = (1u << (lane & 31u)) - 1u;
    if (getLaneCount() <= 32u) return uint(bitCount(ballot.x & partial));
    uvec4 word = uvec4(lane >> 5u);
    const uvec4 words = uvec4(0u, 1u, 2u, 3u);
    ivec4 counts = bitCount(ballot & (uvec4(lessThan(words, word)) * ~0u | uvec4(equal(words, word)) * partial));
    return uint(counts.x + counts.y + counts.z + counts.w);
}

uint ballotCount(uvec4 ballot) {
    ivec4 counts = bitCount(ballot);
    return uint(getLaneCount() <= 32u ? counts.x : counts.x + counts.y + counts.z + counts.w);
}
