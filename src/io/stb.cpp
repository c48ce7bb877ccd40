// BMP, TGA and HDR, through a copy of stb that is private to this file.

#include "io/trap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <limits>

namespace glisk::io {
namespace {

// A Trap jumps past stb's own clean-up, so its memory is listed here. It holds at most three blocks at a time.
thread_local std::array<void*, 8> stb_blocks{};

void* stb_allocate(std::size_t bytes) {
    const auto slot = std::find(stb_blocks.begin(), stb_blocks.end(), nullptr);
    return slot == stb_blocks.end() ? nullptr : *slot = std::malloc(bytes);
}

void stb_free(void* block) {
    std::replace(stb_blocks.begin(), stb_blocks.end(), block, static_cast<void*>(nullptr));
    std::free(block);
}

struct StbMemory {
    ~StbMemory() { std::for_each(stb_blocks.begin(), stb_blocks.end(), stb_free); }
};

} // namespace
} // namespace glisk::io

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_MALLOC glisk::io::stb_allocate
#define STBI_FREE glisk::io::stb_free
#define STBI_REALLOC(block, bytes) nullptr // Only formats that are left out use it.
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_MALLOC STBI_MALLOC
#define STBIW_FREE STBI_FREE
#define STBIW_REALLOC STBI_REALLOC
#include <stb_image_write.h>

namespace glisk::io {
namespace {

/// Past the end of a file in memory, stb reads zeros, leaves pixels uninitialised or (HDR) loops for ever.
/// Through callbacks we see it happen.
struct Input {
    Trap& trap;
    ByteSpan rest;
    const char* read_ahead = nullptr; ///< The one buffer that stb may ask to fill beyond its need. It comes first.

    static int read(void* self, char* into, int wanted) {
        Input& input = *static_cast<Input*>(self);
        if (input.read_ahead == nullptr) input.read_ahead = into;
        const std::size_t count = std::min(std::size_t(wanted), input.rest.size());
        if (count < (into == input.read_ahead ? 1 : std::size_t(wanted))) input.trap.spring(Trap::Cause::truncated);
        std::memcpy(into, input.rest.data(), count);
        skip(self, int(count));
        return int(count);
    }

    static void skip(void* self, int count) {
        ByteSpan& rest = static_cast<Input*>(self)->rest;
        rest = rest.subspan(std::min(std::size_t(count), rest.size()));
    }

    static int is_at_end(void*) { return 0; } // So that stb reads on, and read() reports it.
};

constexpr stbi_io_callbacks input_callbacks{Input::read, Input::skip, Input::is_at_end};

// stb counts bytes in int.
void require_countable(Extent size, std::size_t pixel_bytes, std::string_view type) {
    if (size.count() * pixel_bytes > std::size_t(std::numeric_limits<int>::max()))
        detail::fail(Errc::limit_exceeded, "the image is ", size, ", but the limit for ", type,
                     " files is 2 GiB of pixels");
}

Pixels decode(ByteSpan file, std::string_view type, int bits, const LoadOptions& options) {
    const StbMemory memory;
    Trap trap(type, Trap::Work::decoding);
    Pixels pixels;
    trap.run([&] {
        int width = 0;
        int height = 0;
        int channels = 0;
        Input header{trap, file};
        if (stbi_info_from_callbacks(&input_callbacks, &header, &width, &height, &channels) == 0)
            fail_damaged(type, "its header cannot be read");
        pixels.size = checked_size(width, std::abs(std::int64_t{height}), options);
        pixels.format = loaded_format(channels, bits, options);
        const FormatInfo& format = format_info(pixels.format);
        require_countable(pixels.size, format.pixel_bytes, type);

        Input whole{trap, file};
        const auto load = [&](auto function) -> const void* {
            return function(&input_callbacks, &whole, &width, &height, &channels, format.channels);
        };
        const void* data = bits == 32 ? load(stbi_loadf_from_callbacks) : load(stbi_load_from_callbacks);
        if (data == nullptr && std::string_view(stbi_failure_reason()) == "outofmem") throw std::bad_alloc();
        if (data == nullptr) fail_damaged(type, stbi_failure_reason());
        append(pixels.bytes, bytes_at(data, pixels.size.count() * format.pixel_bytes));
    });
    return pixels;
}

void make_opaque_if_invisible(Pixels& pixels) {
    for (std::size_t alpha = 3; alpha < pixels.bytes.size(); alpha += 4) {
        if (pixels.bytes[alpha] != std::byte{0}) return;
    }
    for (std::size_t alpha = 3; alpha < pixels.bytes.size(); alpha += 4) pixels.bytes[alpha] = std::byte{255};
}

struct Output {
    Trap trap;
    Bytes file{};

    static void write(void* self, void* data, int size) {
        Output& output = *static_cast<Output*>(self);
        output.trap.append(output.file, bytes_at(data, std::size_t(size)));
    }
};

} // namespace

Pixels decode_bmp(ByteSpan file, const LoadOptions& options) {
    return decode(plain_bmp(file, options), "BMP", 8, options);
}

Pixels decode_hdr(ByteSpan file, const LoadOptions& options) { return decode(file, "HDR", 32, options); }

Pixels decode_tga(ByteSpan file, const LoadOptions& options) {
    const unsigned char* header = as_chars(file);
    if (header[3] != 0 || header[4] != 0) fail_damaged("TGA", "its palette does not start at index 0");
    Pixels pixels = decode(file, "TGA", 8, options);
    // stb ignores these two fields. Many writers leave the first at 0 though they do store alpha.
    const bool declares_alpha = (header[17] & 0x0F) != 0;
    const bool runs_right_to_left = (header[17] & 0x10) != 0;
    if (!declares_alpha && pixels.format == Format::rgba8) make_opaque_if_invisible(pixels);
    if (runs_right_to_left) turn_upright(pixels, mirrored_orientation);
    return pixels;
}

Bytes encode_with_stb(const Raster& raster, FileType type) {
    const std::string_view name = type == FileType::bmp ? "BMP" : type == FileType::tga ? "TGA" : "HDR";
    require_countable(raster.size, 4 * std::size_t(raster.bits / 8), name);
    const int width = raster.size.x;
    const int height = raster.size.y;
    constexpr int max_tga_size = 65535;
    if (type == FileType::tga && std::max(width, height) > max_tga_size)
        detail::fail(Errc::limit_exceeded, "the image is ", raster.size, ", but TGA holds ", max_tga_size,
                     " pixels on each side");

    const StbMemory memory;
    Output output{Trap(name, Trap::Work::encoding)};
    output.trap.run([&] {
        const void* data = raster.samples.data();
        if (type == FileType::hdr) {
            stbi_write_hdr_to_func(Output::write, &output, width, height, raster.channels,
                                   static_cast<const float*>(data));
        } else {
            const auto write = type == FileType::bmp ? stbi_write_bmp_to_func : stbi_write_tga_to_func;
            write(Output::write, &output, width, height, raster.channels, data);
        }
    });
    return std::move(output.file);
}

} // namespace glisk::io
