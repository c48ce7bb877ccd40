#pragma once

#include "runtime/context_core.hpp"

namespace glisk::detail {

/// The options, with the GLISK_* environment variables in place of those left open.
ContextOptions with_environment(ContextOptions options);

std::shared_ptr<ContextCore> open_context(const ContextOptions& options);
std::shared_ptr<ContextCore> adopt_context(const gl::Loader& loader, const ContextOptions& options);

} // namespace glisk::detail
