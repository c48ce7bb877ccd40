#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace glisk::cli {

struct FileRequest {
    std::vector<std::filesystem::path> inputs; ///< Files and folders.
    std::filesystem::path output;
    std::string type; ///< The extension for files in an output folder. Empty: each input's own.
    bool overwrite_input = false;
};

struct FileJob {
    std::filesystem::path input;
    std::filesystem::path output;
};

struct FilePlan {
    std::vector<FileJob> jobs;
    std::filesystem::path folder; ///< The outputs', if they go to one. It may not exist yet.
};

/// Pairs each input with its output, and writes nothing. Throws UsageError if a file would be lost.
FilePlan plan_files(const FileRequest& request);

} // namespace glisk::cli
