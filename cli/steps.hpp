#pragma once

#include <glisk/image.hpp>

#include <functional>

namespace glisk::cli {

/// One link of `glisk filter`'s chain.
using Step = std::function<Image(const Image& source)>;

/// From "name" or "name:arguments". Needs no context. Throws UsageError.
Step parse_step(std::string_view text);

/// Every step, for --help.
std::string describe_steps();

} // namespace glisk::cli
