// Where an invocation is in its dispatch. glisk adds each of these to a shader that uses it and does not define it.
// No helper calls another, since the shader may have replaced that one.
#pragma once

uint glisk_group_number() {
    return gl_WorkGroupID.x + gl_NumWorkGroups.x * (gl_WorkGroupID.y + gl_NumWorkGroups.y * gl_WorkGroupID.z);
}

#ifdef GLISK_FOLDED_GRID

// The driver cannot run the grid as it is, so its groups are numbered in a row and unfolded over the real one.
layout(std140) uniform glisk_Grid {
    uvec4 glisk_grid_threads;
    uvec4 glisk_grid_groups; // Their product is in w.
};

bool glisk_group_exists() { return glisk_group_number() < glisk_grid_groups.w; }
uvec3 glisk_group_count() { return glisk_grid_groups.xyz; }
uvec3 glisk_group_id() {
    uvec2 count = max(glisk_grid_groups.xy, 1u);
    uint number = glisk_group_number();
    uint row = number / count.x;
    uint layer = row / count.y;
    return uvec3(number - row * count.x, row - layer * count.y, layer);
}
uvec3 glisk_global_id() { return glisk_group_id() * gl_WorkGroupSize + gl_LocalInvocationID; }

#define THREADS glisk_grid_threads.xyz
#define GROUP_COUNT glisk_group_count()
#define GROUP_ID glisk_group_id()
#define GLOBAL_ID glisk_global_id()

#else

uniform uvec3 glisk_threads; // All bits are set when whole groups run.

uvec3 glisk_group_count() { return gl_NumWorkGroups; }
uvec3 glisk_global_id() { return gl_GlobalInvocationID; }

#define THREADS glisk_threads
#define GROUP_COUNT gl_NumWorkGroups
#define GROUP_ID gl_WorkGroupID
#define GLOBAL_ID gl_GlobalInvocationID

#endif

bool glisk_in_bounds() { return all(lessThan(GLOBAL_ID, THREADS)); }
uvec3 glisk_dispatch_size() { return min(THREADS, GROUP_COUNT * gl_WorkGroupSize); }

ivec3 getGlobalId() { return ivec3(GLOBAL_ID); }
ivec3 getLocalId() { return ivec3(gl_LocalInvocationID); }
ivec3 getWorkGroupId() { return ivec3(GROUP_ID); }
ivec3 getWorkGroupCount() { return ivec3(GROUP_COUNT); }
// By component, since NVIDIA 580's compiler crashes on returning ivec3(gl_WorkGroupSize).
ivec3 getWorkGroupSize() { return ivec3(gl_WorkGroupSize.x, gl_WorkGroupSize.y, gl_WorkGroupSize.z); }
ivec3 getDispatchSize() { return ivec3(glisk_dispatch_size()); }
int getLocalIndex() { return int(gl_LocalInvocationIndex); }
int getGlobalIndex() {
    uvec3 id = GLOBAL_ID;
    uvec3 size = glisk_dispatch_size();
    return int(id.x + size.x * (id.y + size.y * id.z));
}
bool inBounds() { return glisk_in_bounds(); }
