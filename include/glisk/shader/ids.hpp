#pragma once

// Where an invocation is in its dispatch. These are the helpers that GLSL programs get.

#include <glisk/shader/value.hpp>

namespace glisk::shader {

#define GLISK_DETAIL_ID(Type, name)                                                                                    \
    inline Type name() { return tracer::Adopt{tracer::invocation(#name, Type::glisk_shape)}; }
GLISK_DETAIL_ID(IVec3, getGlobalId)
GLISK_DETAIL_ID(IVec3, getLocalId)
GLISK_DETAIL_ID(IVec3, getWorkGroupId)
GLISK_DETAIL_ID(IVec3, getWorkGroupCount)
GLISK_DETAIL_ID(IVec3, getWorkGroupSize)
GLISK_DETAIL_ID(IVec3, getDispatchSize)
GLISK_DETAIL_ID(Int, getLocalIndex)
GLISK_DETAIL_ID(Int, getGlobalIndex)
GLISK_DETAIL_ID(Bool, inBounds)
#undef GLISK_DETAIL_ID

} // namespace glisk::shader
