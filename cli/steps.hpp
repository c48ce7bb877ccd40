#pragma once

#include <glisk/image.hpp>

#include <functional>

namespace glisk::cli {

/// What goes from step to step: always four channels.
struct Picture {
    Image image;
    bool is_linear = false; ///< Whether it holds light, as an HDR file does, and not sRGB.
    Extent size{};          ///< The image's, but larger if a JPEG was decoded smaller for a first step that resizes.
};

/// One link of `glisk filter`'s chain.
struct Step {
    std::function<void(Picture&)> apply;
    std::function<void(const Context&)> prepare{}; ///< Called once, before any file is read.
    std::function<Extent(Extent)> least_input{};   ///< The fewest pixels that give the same result as a whole picture.
};

/// Whether a word of the command line is meant as a step, and not as a file.
bool is_step(std::string_view word);

/// From "name" or "name:arguments". Needs no context. Throws UsageError.
Step parse_step(std::string_view text);

/// Every step, for --help.
std::string describe_steps();

} // namespace glisk::cli
