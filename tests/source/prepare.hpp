#pragma once

#include "source/shader.hpp"
#include "support/support.hpp"

namespace test {

inline glisk::source::Shader prepare(std::string_view text, const glisk::ProgramOptions& options = {},
                                     glisk::source::Dialect dialect = {},
                                     glisk::source::Grid grid = glisk::source::Grid::direct) {
    std::vector<std::filesystem::path> files;
    return glisk::source::prepare({text, "test.comp", {}, options, dialect, grid}, files);
}

/// Prepares `globals`, followed by a main that holds `body`.
inline glisk::source::Shader prepare_main(const std::string& globals, const std::string& body = "",
                                          const glisk::ProgramOptions& options = {}) {
    return prepare(globals + "\nvoid main() { " + body + " }", options);
}

inline bool has(std::string_view text, std::string_view part) { return text.contains(part); }

inline std::string repeat(std::string_view text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

} // namespace test
