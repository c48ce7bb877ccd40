#pragma once

#include "source/shader.hpp"
#include "source/sources.hpp"

namespace glisk::source {

struct Extension {
    std::string_view name;
    std::string_view behavior;
    Location where;
};

struct Pragma {
    std::size_t before; ///< The index of the token that follows it.
    Token line;
};

struct Preprocessed {
    Tokens tokens;
    int written_version = 0; ///< 0 without a #version.
    std::vector<Extension> extensions;
    std::vector<Pragma> pragmas;
};

/// Carries out every directive and expands every macro.
Preprocessed preprocess(const Request& request, Sources& sources, std::vector<std::filesystem::path>& files);

} // namespace glisk::source
