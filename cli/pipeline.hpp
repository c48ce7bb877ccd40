#pragma once

#include "file_plan.hpp"
#include "steps.hpp"

#include <glisk/image_file.hpp>

namespace glisk::cli {

/// Runs the steps over each file on this thread, while others decode later files and encode earlier ones.
/// Calls `on_done` here for each job in order, with what went wrong or an empty text.
void run_pipeline(const Context& gpu, const std::vector<FileJob>& jobs, const std::vector<Step>& steps,
                  const SaveOptions& options, const std::function<void(const std::string& fault)>& on_done);

} // namespace glisk::cli
