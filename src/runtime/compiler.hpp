#pragma once

#include "runtime/context_core.hpp"
#include "source/shader.hpp"

namespace glisk::detail {

/// A linked program, from the shader cache or from the driver's compiler. Throws Errc::compile_failed.
gl::Handle compile(ContextCore& core, const source::Shader& shader, const std::string& name);

} // namespace glisk::detail
