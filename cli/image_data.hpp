#pragma once

#include "numbers.hpp"

#include <glisk/image.hpp>
#include <glisk/reflection.hpp>

namespace glisk::cli {

/// An image for `parameter` from "zeros:640x480", "@photo.png" or "@array.npy". ":FORMAT" may follow a size.
Image make_image(const Context& gpu, const Parameter& parameter, const std::string& value);

/// The pixels as a shader loads them, in the shape (depth, height, width, channels) without the axes that it lacks.
Numbers read_image(const ImageView& image);

bool is_npy(const std::string& file);

} // namespace glisk::cli
