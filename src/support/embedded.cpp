#include <glisk/embedded.hpp>

namespace glisk {
namespace {

struct EmbeddedFile {
    std::string_view path;
    std::string_view text;
};

constexpr EmbeddedFile files[] = {
#include "embedded_glsl.inc"
};

} // namespace

std::optional<std::string_view> embedded_glsl(std::string_view path) {
    for (const EmbeddedFile& file : files)
        if (file.path == path) return file.text;
    return std::nullopt;
}

} // namespace glisk
