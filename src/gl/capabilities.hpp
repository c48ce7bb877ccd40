#pragma once

#include "gl/functions.hpp"

#include <glisk/context.hpp>

namespace glisk::gl {

/// Names and versions, from a context of any version. OpenGL ES counts as version 0.
DeviceInfo query_device(const Functions& gl);

/// Needs 4.3. Only `tuning`, `plain_gl43` and `portable` of the options count.
ContextInfo query_capabilities(const Functions& gl, const DeviceInfo& device, const ContextOptions& options);

} // namespace glisk::gl
