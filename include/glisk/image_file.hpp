#pragma once

#include <glisk/image.hpp>

#include <filesystem>
#include <functional>

namespace glisk {

struct LoadOptions {
    bool keep_grey = false; ///< A grey file gives one channel, or two with alpha, and not four.
    int max_size = 32768;   ///< A file that is wider or higher is refused before it is decoded.
    /// For a picture that will be shrunk: from its upright size, the least that will do. A JPEG then decodes faster, at
    /// a half, a quarter or an eighth of its size if that divides evenly. Other types do not call it.
    std::function<Extent(Extent size)> least_size{};
};

/// The types that can be saved.
enum class FileType { png, jpeg, bmp, tga, hdr };

/// A change of the colour channels' transfer curve. HDR files hold linear light; the others usually hold sRGB.
enum class Transfer { keep, linear_to_srgb, srgb_to_linear };

struct SaveOptions {
    int quality = 90;                    ///< JPEG: 1 to 100. From 90 on, colour keeps its full resolution.
    int compression = 2;                 ///< PNG: 0 (none) to 9 (smallest and slowest).
    Transfer transfer = Transfer::keep;  ///< An sRGB format that is saved as HDR is always made linear.
    glm::vec3 background{1.f, 1.f, 1.f}; ///< JPEG has no alpha: this shows through transparent pixels.
};

/// PNG, JPEG, BMP, TGA, HDR or PNM, told by content and turned upright by EXIF. Row 0 is the top.
/// 8-bit files give `rgba8`, 16-bit files `rgba16`, and HDR files `rgba32f`.
[[nodiscard]] Image load_image(const Context& gpu, const std::filesystem::path& file, const LoadOptions& options = {});
[[nodiscard]] Image load_image(const Context& gpu, std::span<const std::byte> bytes, const LoadOptions& options = {});
[[nodiscard]] inline Image load_image(const Context& gpu, std::span<const unsigned char> bytes,
                                      const LoadOptions& options = {}) {
    return load_image(gpu, std::as_bytes(bytes), options);
}

/// Saves the first level, in the type that the extension names. One channel is grey, and a second its alpha.
/// If it fails, an existing file stays whole. Waits for the GPU.
void save_image(const ImageView& image, const std::filesystem::path& file, const SaveOptions& options = {});

/// A 2D image in host memory: the top row first, with no gap between rows.
struct Pixels {
    Extent size{};
    Format format = Format::rgba8;
    std::vector<std::byte> bytes{};
    std::vector<std::byte> icc_profile{}; ///< Read from and written to PNG and JPEG files. It is never applied.
};

[[nodiscard]] Image upload(const Context& gpu, const Pixels& pixels, std::string label = {});
/// The first level. Formats that pack their channels, such as `rgb10_a2`, come as floats. Waits for the GPU.
[[nodiscard]] Pixels download(const ImageView& image);

// The CPU's half of loading and saving. These need no context, and may run on many threads at once.

[[nodiscard]] Pixels load_pixels(const std::filesystem::path& file, const LoadOptions& options = {});
[[nodiscard]] Pixels decode_pixels(std::span<const std::byte> bytes, const LoadOptions& options = {});
void save_pixels(const Pixels& pixels, const std::filesystem::path& file, const SaveOptions& options = {});
[[nodiscard]] std::vector<std::byte> encode_pixels(const Pixels& pixels, FileType type,
                                                   const SaveOptions& options = {});

/// The type that the extension names, in any case. Throws Errc::unsupported for any other.
[[nodiscard]] FileType file_type_of(const std::filesystem::path& file);

} // namespace glisk
