#pragma once

#include <string>

namespace glisk::filter {

/// The macros of glsl/filter/median_network.comp.
struct MedianNetwork {
    std::string start;
    std::string even_row;
    std::string odd_row;
    int kept_count = 0;
};

/// For a radius of 1 or more.
MedianNetwork median_network(int radius);

} // namespace glisk::filter
