#include "source/files.hpp"

#include "source/lexer.hpp"

#include <glisk/embedded.hpp>

#include <array>
#include <fstream>
#include <ranges>

namespace glisk::source {

namespace fs = std::filesystem;

namespace {

std::string utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

// Shaders that were written on Windows part folders with backslashes.
fs::path path_from(std::string_view name) {
    std::u8string text(name.begin(), name.end());
    std::replace(text.begin(), text.end(), u8'\\', u8'/');
    return text;
}

fs::path name_in_memory(const fs::path& path) { return path.relative_path().lexically_normal(); }

} // namespace

std::string read_file(const fs::path& file) {
    std::error_code error;
    if (fs::is_directory(file, error)) detail::fail(Errc::io, "cannot read '", utf8(file), "': it is a folder");
    std::ifstream in(file, std::ios::binary);
    if (!in)
        detail::fail(Errc::io, "cannot read '", utf8(file), "': ", error ? error.message() : "it cannot be opened");
    std::string bytes;
    std::array<char, 16384> chunk{};
    while (in.read(chunk.data(), chunk.size()) || in.gcount() > 0) {
        bytes.append(chunk.data(), static_cast<std::size_t>(in.gcount()));
        if (bytes.size() > max_source_bytes)
            detail::fail(Errc::limit_exceeded, utf8(file), ": the file is past the limit of 16 MiB for a shader");
    }
    if (in.bad()) detail::fail(Errc::io, "cannot read '", utf8(file), "' to its end");
    return bytes;
}

Files::Files(const Request& request, Sources& sources, std::vector<fs::path>& watched)
    : options_(request.options), sources_(sources), watched_(watched), seen_(watched.begin(), watched.end()),
      root_(&entry(request.file.empty() ? File::Home::text : File::Home::disk, request.file)) {
    if (!request.file.empty()) watch(request.file);
    load(*root_, request.text, request.name);
}

File& Files::include(File& from, std::string_view name, Location where) {
    File*& file = from.included[name];
    if (file != nullptr) return *file;

    const fs::path path = path_from(name);
    // As in ARB_shading_language_include, a leading slash may stand for the root of any place that we search.
    const fs::path relative = path.relative_path();
    std::vector<std::pair<File::Home, fs::path>> places;
    if (from.home != File::Home::text) places.emplace_back(from.home, from.path.parent_path() / path);
    places.emplace_back(File::Home::module, path);
    if (path.has_root_path()) places.emplace_back(File::Home::disk, path);
    if (path.has_root_path() && from.home == File::Home::disk)
        places.emplace_back(from.home, from.path.parent_path() / relative);
    for (const fs::path& folder : options_.include_paths) places.emplace_back(File::Home::disk, folder / relative);
    places.emplace_back(File::Home::library, path);

    std::vector<std::string> tried;
    for (const auto& [home, place] : places) {
        file = find(home, place);
        if (file != nullptr) return *file;
        if (home == File::Home::disk) tried.push_back(utf8(place));
    }
    const auto modules = options_.modules | std::views::transform(&Module::name) | std::ranges::to<std::vector>();
    sources_.fail(Errc::include_failed, where, "cannot find '", name, "' among the modules or glisk's own files",
                  tried.empty() ? ", and there are no include_paths" : ", nor at " + detail::quoted_list(tried, "or"),
                  detail::did_you_mean(name, modules));
}

File* Files::find(File::Home home, const fs::path& path) {
    if (home == File::Home::disk) {
        watch(path);
        std::error_code ignored;
        if (!fs::is_regular_file(path, ignored)) return nullptr;
        File& file = entry(home, path);
        return file.name.empty() ? &load(file, read_file(path), utf8(path.lexically_normal())) : &file;
    }
    const fs::path name = name_in_memory(path);
    std::optional<std::string_view> text;
    if (home == File::Home::library) {
        text = embedded_glsl(utf8(name));
    } else {
        for (const Module& known : options_.modules)
            if (name_in_memory(path_from(known.name)) == name) text = known.text;
    }
    if (!text) return nullptr;
    File& file = entry(home, name);
    // Every shader has the helpers already.
    if (home == File::Home::library && name == "glisk/ids.glsl") file.is_finished = true;
    return file.name.empty() ? &load(file, *text, utf8(name)) : &file;
}

File& Files::entry(File::Home home, const fs::path& path) {
    std::error_code error;
    const fs::path real = home == File::Home::disk ? fs::weakly_canonical(path, error) : path;
    return files_.try_emplace({home, error ? path : real}, File{home, path}).first->second;
}

File& Files::load(File& file, std::string_view bytes, std::string name) {
    file.name = sources_.keep(name);
    file.tokens = lex_file(bytes, std::move(name), sources_);
    for (std::size_t i = 0; i < file.tokens.size();) {
        const std::size_t begin = i++;
        while (i < file.tokens.size() && !file.tokens[i].starts_line) ++i;
        if (file.tokens[begin] == "#") file.directives.push_back({begin, i});
    }
    return file;
}

void Files::watch(const fs::path& path) {
    if (seen_.insert(path).second) watched_.push_back(path);
}

} // namespace glisk::source
