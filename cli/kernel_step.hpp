#pragma once

#include "step_arguments.hpp"
#include "steps.hpp"

#include <filesystem>

namespace glisk::cli {

/// A user's shader as a step. Each argument is `NAME=VALUE` for a uniform; a bare number goes on with a vector.
Step kernel_step(const std::filesystem::path& file, StepArguments& arguments);

} // namespace glisk::cli
