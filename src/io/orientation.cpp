#include "io/codec.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>

namespace glisk::io {
namespace {

/// Where the upright picture's pixels are stored, in pixels from the start.
struct Walk {
    std::ptrdiff_t origin = 0;
    std::ptrdiff_t right = 0;
    std::ptrdiff_t down = 0;
};

// In tiles, so that a quarter turn uses all of each cache line that it loads.
template <std::ptrdiff_t PixelBytes> void gather(const std::byte* from, Walk walk, std::byte* to, Extent size) {
    constexpr std::ptrdiff_t tile = 32;
    for (std::ptrdiff_t top = 0; top < size.y; top += tile) {
        for (std::ptrdiff_t left = 0; left < size.x; left += tile) {
            const std::ptrdiff_t bottom = std::min<std::ptrdiff_t>(top + tile, size.y);
            const std::ptrdiff_t right = std::min<std::ptrdiff_t>(left + tile, size.x);
            for (std::ptrdiff_t y = top; y < bottom; ++y) {
                for (std::ptrdiff_t x = left; x < right; ++x)
                    std::memcpy(to + (y * size.x + x) * PixelBytes,
                                from + (walk.origin + x * walk.right + y * walk.down) * PixelBytes, PixelBytes);
            }
        }
    }
}

} // namespace

int exif_orientation(ByteSpan tiff) {
    Bytes block;
    append(block, bytes_at("Exif\0", 6));
    append(block, tiff);
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(as_chars(block), unsigned(block.size())), exif_data_unref);
    if (!exif) throw std::bad_alloc();
    const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

Extent upright_size(Extent stored, int orientation) {
    return orientation >= 5 && orientation <= 8 ? Extent(stored.y, stored.x) : stored;
}

void turn_upright(Pixels& pixels, int orientation) {
    if (orientation < 2 || orientation > 8) return;
    const std::ptrdiff_t row = pixels.size.x;
    const std::ptrdiff_t last_column = row - 1;
    const std::ptrdiff_t last_row = row * (pixels.size.y - 1);
    const std::array<Walk, 7> walks{{
        {last_column, -1, row},
        {last_row + last_column, -1, -row},
        {last_row, 1, -row},
        {0, row, 1},
        {last_row, -row, 1},
        {last_row + last_column, -row, -1},
        {last_column, row, -1},
    }};
    const Extent size = upright_size(pixels.size, orientation);
    const std::size_t pixel_bytes = format_info(pixels.format).pixel_bytes;
    // Files that have an orientation have 8 or 16 bits in a channel.
    const auto copy = pixel_bytes == 1   ? gather<1>
                      : pixel_bytes == 2 ? gather<2>
                      : pixel_bytes == 4 ? gather<4>
                                         : gather<8>;
    Bytes upright(pixels.bytes.size());
    copy(pixels.bytes.data(), walks[std::size_t(orientation) - 2], upright.data(), size);
    pixels.bytes = std::move(upright);
    pixels.size = size;
}

} // namespace glisk::io
