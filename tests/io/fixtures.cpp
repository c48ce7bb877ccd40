#include "io/fixtures.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>

#include <jpeglib.h>
#include <zlib.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#include <stb_image.h>

namespace test {

using namespace std::string_literals;

std::string bytes(std::initializer_list<int> values) {
    std::string text;
    for (const int value : values) text += char(value);
    return text;
}

std::string little_endian(std::initializer_list<int> words) {
    std::string text;
    for (const int word : words) text += bytes({word, word >> 8, word >> 16, word >> 24});
    return text;
}

std::string big_endian(std::initializer_list<int> words) {
    std::string text;
    for (const int word : words) text += bytes({word >> 24, word >> 16, word >> 8, word});
    return text;
}

glisk::Pixels decode_png_independently(std::string_view file) {
    const auto* data = reinterpret_cast<const stbi_uc*>(file.data());
    const int size = int(file.size());
    const bool is_wide = stbi_is_16_bit_from_memory(data, size) != 0;
    int width = 0;
    int height = 0;
    const auto load = [&](auto function) -> void* { return function(data, size, &width, &height, nullptr, 4); };
    const std::unique_ptr<void, void (*)(void*)> decoded(
        is_wide ? load(stbi_load_16_from_memory) : load(stbi_load_from_memory), stbi_image_free);
    if (!decoded) throw std::runtime_error(stbi_failure_reason());
    const glisk::Extent extent(width, height);
    const auto* first = static_cast<const std::byte*>(decoded.get());
    return {extent,
            is_wide ? glisk::Format::rgba16 : glisk::Format::rgba8,
            {first, first + extent.count() * (is_wide ? 8 : 4)}};
}

std::string png_chunk(std::string_view type, std::string_view data) {
    const std::string body = std::string(type).append(data);
    const uLong check = crc32(0, reinterpret_cast<const Bytef*>(body.data()), uInt(body.size()));
    return big_endian({int(data.size())}) + body + big_endian({int(check)});
}

std::string exif_block(int orientation, bool is_big_endian) {
    // A directory at byte 8 with one entry: tag 0x112, of one 16-bit number.
    if (is_big_endian) return "MM\0*\0\0\0\x08\0\1"s + big_endian({0x0112'0003, 1, orientation << 16, 0});
    return "II*\0\x08\0\0\0\1\0"s + little_endian({0x0003'0112, 1, orientation, 0});
}

std::string make_jpeg(glisk::Pixels pixels, JpegKind kind) {
    jpeg_compress_struct codec{};
    jpeg_error_mgr errors{};
    codec.err = jpeg_std_error(&errors);
    jpeg_create_compress(&codec);
    unsigned char* data = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&codec, &data, &size);
    codec.image_width = JDIMENSION(pixels.size.x);
    codec.image_height = JDIMENSION(pixels.size.y);
    codec.input_components = 4;
    codec.in_color_space = kind == JpegKind::cmyk || kind == JpegKind::ycck ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_set_defaults(&codec);
    jpeg_set_quality(&codec, 100, TRUE);
    if (kind == JpegKind::ycck) jpeg_set_colorspace(&codec, JCS_YCCK);
    if (kind == JpegKind::progressive) jpeg_simple_progression(&codec);
    jpeg_start_compress(&codec, TRUE);
    for (int y = 0; y < pixels.size.y; ++y) {
        JSAMPROW row = reinterpret_cast<JSAMPROW>(pixels.bytes.data()) + 4 * y * pixels.size.x;
        jpeg_write_scanlines(&codec, &row, 1);
    }
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    std::string file(data, data + size);
    std::free(data);
    return file;
}

std::string with_exif(std::string jpeg, std::string_view block) {
    return jpeg.insert(2, bytes({0xFF, 0xE1, 0, int(block.size()) + 8}) + "Exif\0\0"s.append(block));
}

std::string make_bmp(const BmpParts& parts) {
    const int header_bytes = 40 + int(parts.header_tail.size());
    const int offset = 14 + header_bytes + int(parts.before_pixels.size());
    return "BM" +
           little_endian({0, 0, offset, header_bytes, parts.width, parts.height, 1 | parts.bits << 16,
                          parts.compression, 0, 0, 0, 0, 0}) +
           parts.header_tail + parts.before_pixels + parts.pixels;
}

} // namespace test
