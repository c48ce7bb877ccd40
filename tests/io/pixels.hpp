#pragma once

#include <glisk/image_file.hpp>

#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

namespace test {

template <class T> glisk::Pixels make_pixels(glisk::Extent size, glisk::Format format, const std::vector<T>& samples) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(samples));
    return {size, format, {bytes.begin(), bytes.end()}};
}

inline glisk::Pixels noise(glisk::Extent size, glisk::Format format) {
    glisk::Pixels pixels{size, format};
    pixels.bytes.resize(size.count() * glisk::format_info(format).pixel_bytes);
    std::mt19937 random(1);
    for (std::byte& byte : pixels.bytes) byte = std::byte(random());
    return pixels;
}

/// Each sample of type T, widened so that a failure prints numbers.
template <class T = std::uint8_t> auto samples_of(const glisk::Pixels& pixels) {
    std::vector<T> samples(pixels.bytes.size() / sizeof(T));
    std::memcpy(samples.data(), pixels.bytes.data(), pixels.bytes.size());
    return std::vector<decltype(+T{})>(samples.begin(), samples.end());
}

inline glisk::Pixels decode(std::string_view file, const glisk::LoadOptions& options = {}) {
    return glisk::decode_pixels(std::as_bytes(std::span(file)), options);
}

inline std::string encode(const glisk::Pixels& pixels, glisk::FileType type, const glisk::SaveOptions& options = {}) {
    const std::vector<std::byte> file = glisk::encode_pixels(pixels, type, options);
    return {reinterpret_cast<const char*>(file.data()), file.size()};
}

inline std::string contents_of(const std::filesystem::path& file) {
    std::ostringstream contents;
    contents << std::ifstream(file, std::ios::binary).rdbuf();
    return contents.str();
}

} // namespace test
