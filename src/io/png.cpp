#include "io/trap.hpp"

#include <png.h>

#include <bit>
#include <cstring>

namespace glisk::io {
namespace {

Trap& trap_of(png_structp png) { return *static_cast<Trap*>(png_get_error_ptr(png)); }

void on_error(png_structp png, png_const_charp message) { trap_of(png).spring(Trap::Cause::reported, message); }

// Warnings are about chunks that do not change the pixels.
void on_warning(png_structp, png_const_charp) {}

void read_bytes(png_structp png, png_bytep into, std::size_t count) {
    ByteSpan& rest = *static_cast<ByteSpan*>(png_get_io_ptr(png));
    if (count > rest.size()) trap_of(png).spring(Trap::Cause::truncated);
    std::memcpy(into, rest.data(), count);
    rest = rest.subspan(count);
}

void write_bytes(png_structp png, png_bytep from, std::size_t count) {
    trap_of(png).append(*static_cast<Bytes*>(png_get_io_ptr(png)), bytes_at(from, count));
}

struct PngSession {
    explicit PngSession(Trap::Work work) : trap("PNG", work), is_reading(work == Trap::Work::decoding) {}
    PngSession(const PngSession&) = delete;
    PngSession& operator=(const PngSession&) = delete;
    ~PngSession() {
        is_reading ? png_destroy_read_struct(&png, &info, nullptr) : png_destroy_write_struct(&png, &info);
    }

    /// Call it inside Trap::run().
    void start() {
        const auto create = is_reading ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, &trap, on_error, on_warning);
        info = png_create_info_struct(png);
        if (info == nullptr) throw std::bad_alloc();
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Our own limit has the better message.
        png_set_benign_errors(png, 1);                              // A flawed colour profile loses no picture.
    }

    void use_host_byte_order() const {
        if constexpr (std::endian::native == std::endian::little) png_set_swap(png);
    }

    Trap trap;
    bool is_reading;
    png_structp png = nullptr;
    png_infop info = nullptr;
};

void read_pixels(const PngSession& session, Pixels& pixels, const LoadOptions& options) {
    png_structp png = session.png;
    png_infop info = session.info;
    pixels.size = checked_size(png_get_image_width(png, info), png_get_image_height(png, info), options);
    const int type = png_get_color_type(png, info);
    const bool has_alpha = (type & PNG_COLOR_MASK_ALPHA) != 0 || png_get_valid(png, info, PNG_INFO_tRNS) != 0;
    const int channels = ((type & PNG_COLOR_MASK_COLOR) != 0 ? 3 : 1) + (has_alpha ? 1 : 0);
    pixels.format = loaded_format(channels, png_get_bit_depth(png, info) == 16 ? 16 : 8, options);

    png_set_expand(png);
    if (format_info(pixels.format).channels == 4) {
        png_set_gray_to_rgb(png);
        if (!has_alpha) png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    }
    session.use_host_byte_order();
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < pixels.size.y; ++y) png_read_row(png, grow_to_row(pixels, y), nullptr);
    }
}

} // namespace

Pixels decode_png(ByteSpan file, const LoadOptions& options) {
    PngSession session(Trap::Work::decoding);
    Pixels pixels;
    session.trap.run([&] {
        session.start();
        png_set_read_fn(session.png, &file, read_bytes);
        png_read_info(session.png, session.info);
        read_pixels(session, pixels, options);
        png_read_end(session.png, session.info); // eXIf may follow the pixels.
    });

    png_bytep data = nullptr;
    png_uint_32 size = 0;
    png_charp name = nullptr;
    int method = 0;
    if (png_get_iCCP(session.png, session.info, &name, &method, &data, &size) != 0)
        append(pixels.icc_profile, bytes_at(data, size));
    if (png_get_eXIf_1(session.png, session.info, &size, &data) != 0)
        turn_upright(pixels, exif_orientation(bytes_at(data, size)));
    return pixels;
}

Bytes encode_png(const Raster& raster, int compression) {
    PngSession session(Trap::Work::encoding);
    Bytes file;
    session.trap.run([&] {
        session.start();
        png_structp png = session.png;
        png_set_write_fn(png, &file, write_bytes, [](png_structp) {});
        const int type =
            (raster.channels >= 3 ? PNG_COLOR_MASK_COLOR : 0) | (raster.channels % 2 == 0 ? PNG_COLOR_MASK_ALPHA : 0);
        png_set_IHDR(png, session.info, png_uint_32(raster.size.x), png_uint_32(raster.size.y), raster.bits, type,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (!raster.icc_profile.empty())
            png_set_iCCP(png, session.info, "ICC profile", PNG_COMPRESSION_TYPE_DEFAULT, as_chars(raster.icc_profile),
                         png_uint_32(raster.icc_profile.size()));
        png_set_compression_level(png, compression);
        // Trying all five filters on each row pays only beside a thorough search.
        constexpr int thorough = 6;
        const int filters = compression >= thorough ? PNG_ALL_FILTERS : PNG_FILTER_PAETH;
        png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, compression == 0 ? PNG_FILTER_NONE : filters);
        png_write_info(png, session.info);
        session.use_host_byte_order();
        for (int y = 0; y < raster.size.y; ++y) png_write_row(png, raster.row(y));
        png_write_end(png, nullptr);
    });
    return file;
}

} // namespace glisk::io
