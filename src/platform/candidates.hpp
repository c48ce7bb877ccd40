#pragma once

#include "platform/native_context.hpp"

#include <glisk/context.hpp>

#include <functional>
#include <string>
#include <vector>

namespace glisk::platform {

/// One way to get a context.
struct Candidate {
    std::string platform; ///< For DeviceInfo::platform.
    std::string detail;   ///< Which device, for errors.
    /// Gives a 4.3 core context or, so that its version can be reported, an older one. Throws Error with the reason.
    std::function<std::unique_ptr<NativeContext>()> open;
};

/// Groups of candidates, best first. A later group reaches the same devices again, so it is only a fallback.
using CandidateGroups = std::vector<std::vector<Candidate>>;

CandidateGroups candidates(Backend backend);

/// What most likely helps on this system when there is no context.
std::string no_context_advice();

CandidateGroups egl_candidates();
Candidate glfw_candidate();

/// A candidate that fails with `reason`.
Candidate unavailable(std::string platform, std::string reason);

} // namespace glisk::platform
