#pragma once

#include "runtime/executable.hpp"

#include <map>

namespace glisk::detail {

/// A shader's source and options, and what they last compiled to. Programs, variants and bindings share it.
struct ProgramCore {
    /// Each file that the source depends on, with its bytes if it could be read.
    using Files = std::map<std::filesystem::path, std::optional<std::string>>;

    std::shared_ptr<ContextCore> context;
    std::string text; ///< Unless it comes from a file.
    std::filesystem::path file;
    std::string name;
    ProgramOptions options;
    Files files{};
    std::shared_ptr<Executable> executable{};
    std::map<std::string, std::shared_ptr<ProgramCore>> variants{};

    ~ProgramCore();

    /// Keeps the old executable if it throws.
    void build();
    Reload reload();
};

} // namespace glisk::detail
