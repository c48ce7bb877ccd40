#include "io/trap.hpp"

#include <cstdio> // jpeglib.h needs it first.
#include <cstdlib>
#include <memory>

#include <jpeglib.h>

#include <jerror.h>

#ifndef JCS_ALPHA_EXTENSIONS
#error "glisk needs libjpeg-turbo's libjpeg"
#endif

namespace glisk::io {
namespace {

using namespace std::string_view_literals;

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int icc_marker = JPEG_APP0 + 2;
constexpr std::string_view exif_header = "Exif\0\0"sv;
// Each scan walks the whole image, however few bytes it has. Real files have about ten.
constexpr int max_scans = 500;

/// What libjpeg's callbacks need, which they find through `client_data`.
struct Client {
    explicit Client(Trap::Work work) : trap("JPEG", work) {}

    Trap trap;
    jpeg_error_mgr errors{};
    bool has_run_out = false;
    bool may_lack_end_marker = false;
    Bytes output;
    std::array<JOCTET, 16384> chunk{};
};

template <class Codec> Client& client_of(Codec* codec) { return *static_cast<Client*>(codec->client_data); }

[[noreturn]] void on_error(j_common_ptr codec) {
    Client& client = client_of(codec);
    if (client.has_run_out) client.trap.spring(Trap::Cause::truncated);
    if (client.errors.msg_code == JERR_OUT_OF_MEMORY) client.trap.spring(Trap::Cause::out_of_memory);
    std::array<char, JMSG_LENGTH_MAX> message{};
    client.errors.format_message(codec, message.data());
    client.trap.spring(Trap::Cause::reported, message.data());
}

// libjpeg only warns where it makes up pixels. The warnings that pass are habits of cameras and editors.
void on_message(j_common_ptr codec, int level) {
    if (level >= 0) return;
    Client& client = client_of(codec);
    switch (client.errors.msg_code) {
    case JWRN_ADOBE_XFORM:
    case JWRN_BOGUS_ICC:
    case JWRN_EXTRANEOUS_DATA:
    case JWRN_JFIF_MAJOR:
    case JWRN_NOT_SEQUENTIAL: return;
    case JWRN_JPEG_EOF:
        client.has_run_out = true;
        if (client.may_lack_end_marker) return;
        [[fallthrough]];
    default: on_error(codec);
    }
}

void on_progress(j_common_ptr codec) {
    if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > max_scans)
        client_of(codec).trap.spring(Trap::Cause::reported, "it has hundreds of scans");
}

template <class Codec> struct Session : Client {
    explicit Session(Trap::Work work) : Client(work) {
        codec.err = jpeg_std_error(&errors);
        codec.client_data = static_cast<Client*>(this);
        errors.error_exit = on_error;
        errors.emit_message = on_message;
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&codec)); }

    Codec codec{};
};

// JPEG files hold inks inverted, as Photoshop began: 255 is none.
void inks_to_rgba(unsigned char* pixel, int count) {
    for (int x = 0; x < count; ++x, pixel += 4) {
        for (int c = 0; c < 3; ++c) pixel[c] = static_cast<unsigned char>((pixel[c] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

int orientation_of(const jpeg_decompress_struct& codec) {
    for (jpeg_saved_marker_ptr marker = codec.marker_list; marker != nullptr; marker = marker->next) {
        const ByteSpan data = bytes_at(marker->data, marker->data_length);
        if (marker->marker == exif_marker && as_text(data).starts_with(exif_header))
            return exif_orientation(data.subspan(exif_header.size()));
    }
    return 1;
}

/// By how much the decoder may shrink. A factor that left a part of a pixel over would shift the picture.
int shrink_factor(Extent stored, int orientation, const LoadOptions& options) {
    if (!options.least_size) return 1;
    const Extent size = upright_size(stored, orientation);
    const Extent least = options.least_size(size);
    for (const int factor : {8, 4, 2})
        if (size.x % factor == 0 && size.y % factor == 0 && size.x / factor >= least.x && size.y / factor >= least.y)
            return factor;
    return 1;
}

void read_profile(jpeg_decompress_struct& codec, Bytes& into) {
    JOCTET* data = nullptr;
    unsigned size = 0;
    if (jpeg_read_icc_profile(&codec, &data, &size) == FALSE) return;
    const std::unique_ptr<JOCTET, void (*)(void*)> owner(data, std::free);
    append(into, bytes_at(data, size));
}

void start_chunk(j_compress_ptr codec) {
    codec->dest->next_output_byte = client_of(codec).chunk.data();
    codec->dest->free_in_buffer = client_of(codec).chunk.size();
}

void keep_chunk(j_compress_ptr codec, std::size_t unused) {
    Client& client = client_of(codec);
    client.trap.append(client.output, bytes_at(client.chunk.data(), client.chunk.size() - unused));
    start_chunk(codec);
}

} // namespace

Pixels decode_jpeg(ByteSpan file, const LoadOptions& options) {
    Session<jpeg_decompress_struct> session(Trap::Work::decoding);
    jpeg_decompress_struct& codec = session.codec;
    jpeg_progress_mgr progress{};
    progress.progress_monitor = on_progress;
    Pixels pixels;
    int orientation = 1;
    session.trap.run([&] {
        jpeg_create_decompress(&codec);
        codec.progress = &progress;
        jpeg_mem_src(&codec, as_chars(file), static_cast<unsigned long>(file.size()));
        jpeg_save_markers(&codec, exif_marker, 0xFFFF);
        jpeg_save_markers(&codec, icc_marker, 0xFFFF);
        jpeg_read_header(&codec, TRUE);
        const Extent stored = checked_size(codec.image_width, codec.image_height, options);
        orientation = orientation_of(codec);
        const int factor = shrink_factor(stored, orientation, options);
        codec.scale_num = 1;
        codec.scale_denom = unsigned(factor);
        pixels.size = {stored.x / factor, stored.y / factor};
        pixels.format = loaded_format(codec.num_components, 8, options);
        // Within one Huffman scan, pixels that are missing bring a warning of their own.
        session.may_lack_end_marker = jpeg_has_multiple_scans(&codec) == FALSE && codec.arith_code == FALSE;

        const bool has_inks = codec.out_color_space == JCS_CMYK;
        if (!has_inks) read_profile(codec, pixels.icc_profile);
        if (!has_inks && pixels.format != Format::r8) codec.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&codec);
        for (int y = 0; y < pixels.size.y; ++y) {
            JSAMPROW row = grow_to_row(pixels, y);
            jpeg_read_scanlines(&codec, &row, 1);
            if (has_inks) inks_to_rgba(row, pixels.size.x);
        }
    });
    turn_upright(pixels, orientation);
    return pixels;
}

Bytes encode_jpeg(const Raster& raster, int quality) {
    Session<jpeg_compress_struct> session(Trap::Work::encoding);
    jpeg_compress_struct& codec = session.codec;
    jpeg_destination_mgr destination{};
    destination.init_destination = start_chunk;
    destination.empty_output_buffer = [](j_compress_ptr full) -> boolean {
        keep_chunk(full, 0);
        return TRUE;
    };
    destination.term_destination = [](j_compress_ptr done) { keep_chunk(done, done->dest->free_in_buffer); };
    session.trap.run([&] {
        jpeg_create_compress(&codec);
        codec.dest = &destination;
        codec.image_width = JDIMENSION(raster.size.x);
        codec.image_height = JDIMENSION(raster.size.y);
        codec.input_components = raster.channels;
        codec.in_color_space = raster.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
        jpeg_set_defaults(&codec);
        jpeg_set_quality(&codec, quality, TRUE);
        constexpr int full_colour_quality = 90;
        if (quality >= full_colour_quality) codec.comp_info[0].h_samp_factor = codec.comp_info[0].v_samp_factor = 1;
        jpeg_start_compress(&codec, TRUE);
        if (!raster.icc_profile.empty())
            jpeg_write_icc_profile(&codec, as_chars(raster.icc_profile), unsigned(raster.icc_profile.size()));
        for (int y = 0; y < raster.size.y; ++y) {
            auto* row = const_cast<JSAMPROW>(raster.row(y));
            jpeg_write_scanlines(&codec, &row, 1);
        }
        jpeg_finish_compress(&codec);
    });
    return std::move(session.output);
}

} // namespace glisk::io
