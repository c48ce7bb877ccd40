// Netpbm's P1 to P6. stb reads only P5 and P6, ignores their maximum value, and swaps the bytes of 16-bit samples.

#include "io/codec.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <limits>

namespace glisk::io {
namespace {

class Reader {
public:
    explicit Reader(std::string_view text) : rest_(text) {}

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) fail_truncated("PNM");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::uint32_t number(std::size_t max_digits = std::string_view::npos) {
        for (skip_comment(); blanks.contains(peek()); skip_comment()) take(1);
        const std::string_view digits = rest_.substr(0, max_digits);
        std::uint32_t value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (error != std::errc()) fail_damaged("PNM", "a number is missing or too large");
        take(std::size_t(end - digits.data()));
        return value;
    }

    /// One blank ends the header. Windows' text mode makes that two, which the file's length tells from a sample.
    void end_header(std::size_t raster_bytes) {
        skip_comment();
        take(rest_.starts_with("\r\n") && rest_.size() == raster_bytes + 2 ? 2 : 1);
    }

private:
    static constexpr std::string_view blanks = " \t\n\v\f\r";

    [[nodiscard]] char peek() const {
        if (rest_.empty()) fail_truncated("PNM");
        return rest_.front();
    }

    void skip_comment() {
        if (peek() == '#') take(rest_.find_first_of("\r\n"));
    }

    std::string_view rest_;
};

struct Header {
    bool is_text = false;
    bool is_bitmap = false; ///< A set bit is black.
    std::size_t channels = 1;
    std::uint32_t max_value = 1;

    [[nodiscard]] std::size_t row_bytes(std::size_t samples) const {
        return is_bitmap ? (samples + 7) / 8 : samples * (max_value > 255 ? 2 : 1);
    }
};

void read_row(Reader& reader, const Header& header, std::span<std::uint32_t> row) {
    if (header.is_text) {
        for (std::uint32_t& sample : row) sample = header.is_bitmap ? reader.number(1) ^ 1U : reader.number();
        return;
    }
    const auto* data = reinterpret_cast<const unsigned char*>(reader.take(header.row_bytes(row.size())).data());
    for (std::size_t i = 0; i < row.size(); ++i) {
        if (header.is_bitmap) {
            row[i] = (data[i / 8] >> (7 - i % 8) & 1U) ^ 1U;
        } else {
            row[i] = header.max_value > 255 ? std::uint32_t(data[2 * i] << 8 | data[2 * i + 1]) : data[i];
        }
    }
}

template <class Sample> void read_rows(Reader& reader, const Header& header, Pixels& pixels) {
    constexpr std::uint32_t white = std::numeric_limits<Sample>::max();
    std::vector<Sample> scaled(header.max_value + 1);
    for (std::uint32_t value = 0; value <= header.max_value; ++value)
        scaled[value] = Sample((value * white + header.max_value / 2) / header.max_value);

    const auto width = std::size_t(pixels.size.x);
    const auto channels = std::size_t(format_info(pixels.format).channels);
    const std::size_t colours = std::min<std::size_t>(channels, 3);
    std::vector<std::uint32_t> stored(width * header.channels);
    std::vector<Sample> row(width * channels, white);
    for (int y = 0; y < pixels.size.y; ++y) {
        read_row(reader, header, stored);
        if (*std::max_element(stored.begin(), stored.end()) > header.max_value)
            fail_damaged("PNM", detail::concat("a sample is above the maximum of ", header.max_value));
        for (std::size_t x = 0; x < width; ++x) {
            for (std::size_t c = 0; c < colours; ++c)
                row[x * channels + c] = scaled[stored[header.channels == 1 ? x : 3 * x + c]];
        }
        std::memcpy(grow_to_row(pixels, y), row.data(), row.size() * sizeof(Sample));
    }
}

} // namespace

Pixels decode_pnm(ByteSpan file, const LoadOptions& options) {
    Reader reader(as_text(file));
    const int kind = reader.take(2)[1] - '0';
    Header header{.is_text = kind <= 3, .is_bitmap = kind % 3 == 1, .channels = kind % 3 == 0 ? 3U : 1U};
    const std::uint32_t width = reader.number();
    const std::uint32_t height = reader.number();
    if (!header.is_bitmap) header.max_value = reader.number();
    if (header.max_value == 0 || header.max_value > 65535)
        fail_damaged("PNM", detail::concat("its maximum value is ", header.max_value, ", not 1 to 65535"));

    const bool is_wide = header.max_value > 255;
    Pixels pixels{checked_size(width, height, options), loaded_format(int(header.channels), is_wide ? 16 : 8, options)};
    if (!header.is_text) reader.end_header(header.row_bytes(width * header.channels) * height);
    is_wide ? read_rows<std::uint16_t>(reader, header, pixels) : read_rows<std::uint8_t>(reader, header, pixels);
    return pixels;
}

} // namespace glisk::io
