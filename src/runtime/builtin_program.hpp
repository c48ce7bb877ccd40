#pragma once

#include <glisk/embedded.hpp>
#include <glisk/program.hpp>

namespace glisk::detail {

/// One of the runtime's own kernels from glsl/. `key` names it, with its defines, in the context's cache.
inline std::shared_ptr<const Program> builtin_program(const Context& gpu, std::string_view key, const char* file,
                                                      const std::function<std::vector<Define>()>& defines) {
    const auto make = [&] { return Program(gpu, embedded_glsl(file).value(), {.defines = defines(), .label = file}); };
    // By reference, since std::function would allocate for a copy.
    return gpu.cached_program(key, std::ref(make));
}

} // namespace glisk::detail
