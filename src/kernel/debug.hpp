#pragma once

#include "kernel/trace.hpp"

namespace glisk::tracer {

/// Text that has glisk report the token or the call after it at a line of C++. Empty if that is unknown.
std::string line_mark(SourceLine where);

} // namespace glisk::tracer
