#pragma once

#include "runtime/context_core.hpp"
#include "source/shader.hpp"

#include <glisk/buffer.hpp>

namespace glisk::detail {

/// The buffer in which one launch of an instrumented shader leaves what it prints and how it fails.
class DebugLog {
public:
    /// It may dispatch a fill, so make it before binding anything for the launch.
    DebugLog(ContextCore& core, const source::Shader& shader, std::uint64_t groups);

    /// Binds it, and returns how the launch uses it.
    [[nodiscard]] Use bind(int unit) const;
    /// Waits for the launch, and hands on what it printed. Returns the fault of the lowest invocation, if any failed.
    [[nodiscard]] std::optional<Error> collect() const;

private:
    void deliver_prints(const source::DebugHeader& header) const;

    ContextCore& core_;
    const source::Shader& shader_;
    source::DebugHeader start_;
    Buffer<std::uint32_t> words_;
};

} // namespace glisk::detail
