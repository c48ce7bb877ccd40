#pragma once

#include "io/codec.hpp"

namespace glisk::io {

/// The file's bytes. One that does not start like an image is refused before the rest is read.
Bytes read_image_file(const std::filesystem::path& file);

/// Writes a new file beside `file` and renames it, so that a failure leaves the old one whole.
/// Symbolic links are followed, and an existing file's permissions are kept.
void replace_file(const std::filesystem::path& file, ByteSpan bytes);

} // namespace glisk::io
