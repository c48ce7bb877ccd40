#pragma once

#include "numbers.hpp"

#include <filesystem>

namespace glisk::cli {

/// NumPy's format, versions 1 to 3, in either byte order and in C or Fortran order. Throws Error, which names `name`.
Numbers decode_npy(std::string_view bytes, const std::string& name);
std::string encode_npy(const Numbers& numbers);

Numbers load_npy(const std::filesystem::path& file);
/// If it fails, an existing file stays whole.
void save_npy(const Numbers& numbers, const std::filesystem::path& file);

} // namespace glisk::cli
