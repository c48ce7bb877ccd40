#pragma once

// Files that glisk cannot write itself, and a PNG decoder that shares no code with libpng.

#include "io/pixels.hpp"

namespace test {

std::string bytes(std::initializer_list<int> values);
std::string little_endian(std::initializer_list<int> words);
std::string big_endian(std::initializer_list<int> words);

/// By stb, as `rgba8` or `rgba16`.
glisk::Pixels decode_png_independently(std::string_view file);
std::string png_chunk(std::string_view type, std::string_view data);

/// EXIF data, from its byte-order mark on.
std::string exif_block(int orientation, bool is_big_endian);

enum class JpegKind { baseline, progressive, cmyk, ycck };
/// At the best quality, from RGBA pixels or from inks as they are stored.
std::string make_jpeg(glisk::Pixels pixels, JpegKind kind);
std::string with_exif(std::string jpeg, std::string_view block);

struct BmpParts {
    int width = 0;
    int height = 0;
    int bits = 0;
    int compression = 0;
    std::string header_tail{}; ///< Counts as part of the header.
    std::string before_pixels{};
    std::string pixels{};
};
std::string make_bmp(const BmpParts& parts);

} // namespace test
