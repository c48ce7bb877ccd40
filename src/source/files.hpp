#pragma once

#include "source/shader.hpp"
#include "source/sources.hpp"

#include <map>
#include <set>

namespace glisk::source {

/// A file that is lexed once, however often it is included.
struct File {
    enum class Home { text, disk, module, library };

    Home home = Home::text;
    std::filesystem::path path{};
    std::string_view name{};
    Tokens tokens{};
    std::vector<Range> directives{};
    bool is_finished = false; ///< Including it again does nothing.
    std::map<std::string_view, File*> included{};
};

/// Finds what a shader includes.
class Files {
public:
    Files(const Request& request, Sources& sources, std::vector<std::filesystem::path>& watched);

    File& root() { return *root_; }
    /// What `#include "name"` in `from` means. Throws if there is no such file.
    File& include(File& from, std::string_view name, Location where);

private:
    File* find(File::Home home, const std::filesystem::path& path);
    File& load(File& file, std::string_view bytes, std::string name);
    File& entry(File::Home home, const std::filesystem::path& path);
    void watch(const std::filesystem::path& path);

    const ProgramOptions& options_;
    Sources& sources_;
    std::vector<std::filesystem::path>& watched_;
    std::set<std::filesystem::path> seen_;
    std::map<std::pair<File::Home, std::filesystem::path>, File> files_;
    File* root_;
};

} // namespace glisk::source
