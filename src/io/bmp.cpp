// stb refuses run-length encoding and a gap before the pixels, misreads OS/2 palettes and the masks of Adobe's 56-byte
// header, and leaves the colours past a short palette uninitialised. So it only gets files with none of these.

#include "io/codec.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cstdlib>

namespace glisk::io {
namespace {

constexpr std::size_t file_header_bytes = 14;
constexpr std::uint32_t os2_header_bytes = 12;
constexpr std::uint32_t info_header_bytes = 40;
constexpr std::uint32_t v4_header_bytes = 108;
constexpr std::size_t masks_offset = file_header_bytes + info_header_bytes;
constexpr std::uint32_t palette_bytes = 256 * 4;

enum Compression : std::uint32_t { none, rle8, rle4, bit_fields };

ByteSpan part(ByteSpan file, std::size_t offset, std::size_t count) {
    if (offset > file.size() || count > file.size() - offset) fail_truncated("BMP");
    return file.subspan(offset, count);
}

std::uint32_t field(ByteSpan file, std::size_t offset, std::size_t bytes) {
    const unsigned char* data = as_chars(part(file, offset, bytes));
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < bytes; ++i) value |= std::uint32_t(data[i]) << (8 * i);
    return value;
}

void put(Bytes& file, std::initializer_list<std::uint32_t> words) {
    for (const std::uint32_t word : words) {
        for (int shift = 0; shift < 32; shift += 8) file.push_back(std::byte(word >> shift));
    }
}

std::size_t row_stride(int width, std::uint32_t bits) { return (std::size_t(width) * bits + 31) / 32 * 4; }

/// Appends rows of one byte a pixel. Pixels that the runs skip take the palette's first colour.
void expand_runs(ByteSpan runs, std::uint32_t bits, Extent size, Bytes& plain) {
    const std::size_t start = plain.size();
    const std::size_t stride = row_stride(size.x, 8);
    std::size_t at = 0;
    std::size_t x = 0;
    std::size_t y = 0;
    const auto next = [&] { return field(runs, at++, 1); };
    const auto emit = [&](std::uint32_t byte, std::uint32_t index) {
        plain.resize(start + (y + 1) * stride);
        const std::uint32_t colour = bits == 8 ? byte : index % 2 == 0 ? byte >> 4 : byte & 15;
        if (x < stride) plain[start + y * stride + x] = std::byte(colour);
        ++x;
    };
    enum Escape : std::uint32_t { end_of_row, end_of_image, jump };
    while (y < std::size_t(size.y)) {
        const std::uint32_t count = next();
        const std::uint32_t value = next();
        if (count > 0) {
            for (std::uint32_t i = 0; i < count; ++i) emit(value, i);
        } else if (value == end_of_image) {
            break;
        } else if (value == end_of_row) {
            x = 0;
            ++y;
        } else if (value == jump) {
            x += next();
            y += next();
        } else {
            for (std::uint32_t i = 0; i < value; ++i) emit(field(runs, at + i * bits / 8, 1), i);
            at += (value * bits + 15) / 16 * 2;
        }
    }
    plain.resize(start + stride * std::size_t(size.y));
}

} // namespace

Bytes plain_bmp(ByteSpan file, const LoadOptions& options) {
    const std::uint32_t pixels_offset = field(file, 10, 4);
    const std::uint32_t header_bytes = field(file, 14, 4);
    const bool is_os2 = header_bytes == os2_header_bytes;
    if (!is_os2 && (header_bytes < info_header_bytes || header_bytes > 124))
        fail_damaged("BMP", detail::concat("its header claims ", header_bytes, " bytes"));
    const auto width = std::int32_t(is_os2 ? field(file, 18, 2) : field(file, 18, 4));
    const auto height = std::int32_t(is_os2 ? field(file, 20, 2) : field(file, 22, 4)); // Negative: top row first.
    const std::uint32_t bits = field(file, is_os2 ? 24 : 28, 2);
    const std::uint32_t compression = is_os2 ? none : field(file, 30, 4);
    const Extent size = checked_size(width, std::abs(std::int64_t{height}), options);

    const bool has_palette = bits == 1 || bits == 4 || bits == 8;
    const bool has_runs = (compression == rle8 && bits == 8) || (compression == rle4 && bits == 4);
    const bool has_masks = compression == bit_fields && (bits == 16 || bits == 32);
    const bool is_raw = compression == none && (has_palette || bits == 16 || bits == 24 || bits == 32);
    if (!has_runs && !has_masks && !is_raw)
        fail_damaged("BMP", detail::concat("it has ", bits, " bits a pixel with compression ", compression));
    const std::size_t palette_offset = file_header_bytes + header_bytes;
    if (pixels_offset < palette_offset) fail_damaged("BMP", "its pixels start inside its header");

    Bytes plain{std::byte{'B'}, std::byte{'M'}};
    const std::uint32_t plain_offset = file_header_bytes + v4_header_bytes + (has_palette ? palette_bytes : 0);
    const std::uint32_t planes_and_bits = 1 | (has_runs ? 8 : bits) << 16;
    put(plain, {0, 0, plain_offset, v4_header_bytes, std::uint32_t(width), std::uint32_t(height), planes_and_bits,
                has_masks ? bit_fields : none});
    plain.resize(masks_offset);
    if (has_masks) append(plain, part(file, masks_offset, header_bytes >= info_header_bytes + 16 ? 16 : 12));
    plain.resize(file_header_bytes + v4_header_bytes);
    const std::size_t entry_bytes = is_os2 ? 3 : 4;
    for (std::size_t at = palette_offset; at + entry_bytes <= pixels_offset && plain.size() < plain_offset;
         at += entry_bytes)
        put(plain, {field(file, at, 3)});
    plain.resize(plain_offset);

    const ByteSpan rest = file.subspan(part(file, 0, pixels_offset).size());
    if (has_runs) {
        expand_runs(rest, bits, size, plain);
    } else {
        append(plain, rest.first(std::min(rest.size(), row_stride(size.x, bits) * std::size_t(size.y))));
    }
    return plain;
}

} // namespace glisk::io
