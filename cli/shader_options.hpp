#pragma once

#include "commands.hpp"

#include <glisk/program.hpp>

namespace glisk::cli {

/// A NAME=VALUE word. Throws UsageError without the sign.
std::pair<std::string, std::string> split_assignment(const std::string& word);

/// The options of the commands that compile a shader.
class ShaderOptions {
public:
    void add_to(CLI::App& command);

    [[nodiscard]] Context make_context(ContextOptions shared) const;
    [[nodiscard]] Program load(const Context& gpu, const std::string& file) const;

private:
    std::vector<std::string> defines_;
    std::vector<std::string> include_paths_;
    std::vector<std::string> constants_;
    std::string entry_point_ = "main";
    bool is_portable_ = false;
    bool is_checked_ = false;
};

/// Prints an error about `file` so that it starts with a file name, as editors expect.
void report(const std::string& file, const std::exception& error);

} // namespace glisk::cli
