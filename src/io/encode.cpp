#include "io/encode.hpp"

#include "support/text.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace glisk::io {
namespace {

using detail::fail;

template <class Sample> constexpr Sample white = std::numeric_limits<Sample>::max();
template <> constexpr float white<float> = 1.f;

template <class Sample> Sample sample_at(const std::byte* samples, std::size_t index) {
    Sample sample;
    std::memcpy(&sample, samples + index * sizeof(Sample), sizeof(Sample));
    return sample;
}

float value_at(const std::byte* samples, std::size_t index, const FormatInfo& format) {
    if (format.channel_bits == 32) return sample_at<float>(samples, index);
    if (format.channel_bits == 8) return float(sample_at<std::uint8_t>(samples, index)) / white<std::uint8_t>;
    const auto word = sample_at<std::uint16_t>(samples, index);
    return format.type == ChannelType::floating ? glm::unpackHalf1x16(word) : float(word) / white<std::uint16_t>;
}

/// The nearest value that a file can hold. NaN gives 0.
template <class Sample> Sample to_sample(float value) {
    if (!(value > 0.f)) return 0;
    if constexpr (std::is_floating_point_v<Sample>) {
        constexpr float largest_rgbe = 0x1.fep126f;
        return std::min(value, largest_rgbe);
    } else {
        return Sample(std::lrint(std::min(value, 1.f) * white<Sample>));
    }
}

// IEC 61966-2-1.
float apply(Transfer transfer, float value) {
    if (transfer == Transfer::linear_to_srgb)
        return value <= 0.0031308f ? 12.92f * value : 1.055f * std::pow(value, 1.f / 2.4f) - 0.055f;
    if (transfer == Transfer::srgb_to_linear)
        return value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
    return value;
}

/// Grey or RGB, then alpha if there is one.
struct Channels {
    std::size_t colours = 1;
    bool has_alpha = false;

    [[nodiscard]] std::size_t count() const { return colours + (has_alpha ? 1 : 0); }
    friend bool operator==(const Channels&, const Channels&) = default;
};

template <class Sample> std::vector<Sample> convert(const Pixels& pixels, Channels channels, Transfer transfer) {
    const FormatInfo& format = format_info(pixels.format);
    std::vector<Sample> samples(pixels.size.count() * channels.count());
    for (std::size_t first = 0; first < samples.size(); first += channels.count()) {
        for (std::size_t c = 0; c < channels.count(); ++c) {
            const float value = value_at(pixels.bytes.data(), first + c, format);
            samples[first + c] = to_sample<Sample>(c < channels.colours ? apply(transfer, value) : value);
        }
    }
    return samples;
}

/// The fewest channels that lose nothing.
template <class Sample> Channels channels_in_use(std::span<const Sample> samples, Channels channels) {
    const auto any_pixel = [&](auto holds) {
        for (std::size_t first = 0; first < samples.size(); first += channels.count()) {
            if (holds(&samples[first])) return true;
        }
        return false;
    };
    const bool has_colour = channels.colours == 3 &&
                            any_pixel([](const Sample* pixel) { return pixel[0] != pixel[1] || pixel[0] != pixel[2]; });
    const bool has_alpha =
        channels.has_alpha && any_pixel([&](const Sample* pixel) { return pixel[channels.colours] != white<Sample>; });
    return {has_colour ? 3U : 1U, has_alpha};
}

template <class Sample> std::vector<Sample> repack(std::span<const Sample> samples, Channels from, Channels to) {
    std::vector<Sample> packed(samples.size() / from.count() * to.count());
    const Sample* source = samples.data();
    const std::size_t step = from.colours / 3; // 0 repeats grey.
    Sample* const end = packed.data() + packed.size();
    for (Sample* target = packed.data(); target != end; source += from.count()) {
        *target++ = source[0];
        if (to.colours == 3) {
            *target++ = source[step];
            *target++ = source[2 * step];
        }
        if (to.has_alpha) *target++ = source[from.colours];
    }
    return packed;
}

/// Blends RGBA pixels over `background`, which leaves them opaque.
template <class Sample> void flatten(std::span<Sample> rgba, glm::vec3 background) {
    for (std::size_t first = 0; first < rgba.size(); first += 4) {
        Sample* pixel = &rgba[first];
        const float cover = float(pixel[3]) / white<Sample>;
        for (int c = 0; c < 3; ++c)
            pixel[c] = to_sample<Sample>(std::lerp(background[c], float(pixel[c]) / white<Sample>, cover));
        pixel[3] = white<Sample>;
    }
}

/// 1 for a grey profile, 3 for an RGB one, else 0 (ICC.1, 7.2.6).
std::size_t colours_of_profile(ByteSpan profile) {
    const std::string_view space = profile.size() >= 20 ? as_text(profile.subspan(16, 4)) : "";
    return space == "GRAY" ? 1 : space == "RGB " ? 3 : 0;
}

template <class Sample> Bytes encode_as(const Pixels& pixels, FileType type, const SaveOptions& options) {
    const FormatInfo& format = format_info(pixels.format);
    const Transfer transfer = type == FileType::hdr && format.is_srgb ? Transfer::srgb_to_linear : options.transfer;
    Channels channels{format.channels >= 3 ? 3U : 1U, format.channels % 2 == 0};
    std::vector<Sample> changed;
    std::span<const Sample> samples;
    const auto replace = [&](std::vector<Sample> with, Channels layout) {
        samples = changed = std::move(with);
        channels = layout;
    };

    if (format.type != ChannelType::floating && format.channel_bits == 8 * sizeof(Sample) &&
        transfer == Transfer::keep) {
        samples = {reinterpret_cast<const Sample*>(pixels.bytes.data()), pixels.bytes.size() / sizeof(Sample)};
    } else {
        replace(convert<Sample>(pixels, channels, transfer), channels);
    }

    Channels kept = channels_in_use(samples, channels);
    if (kept.has_alpha && type == FileType::jpeg) {
        constexpr Channels rgba{3, true};
        replace(repack(samples, channels, rgba), rgba);
        flatten<Sample>(changed, options.background);
        kept = channels_in_use(samples, channels);
    }
    const std::size_t profile_colours = transfer == Transfer::keep ? colours_of_profile(pixels.icc_profile) : 0;
    if (type == FileType::hdr) kept.has_alpha = false;
    if (profile_colours == 3 || (type == FileType::bmp && kept.has_alpha)) kept.colours = 3;
    if (kept != channels) replace(repack(samples, channels, kept), kept);

    const Raster raster{pixels.size, int(kept.count()), 8 * sizeof(Sample), std::as_bytes(samples),
                        profile_colours == kept.colours ? ByteSpan(pixels.icc_profile) : ByteSpan()};
    if (type == FileType::png) return encode_png(raster, options.compression);
    return type == FileType::jpeg ? encode_jpeg(raster, options.quality) : encode_with_stb(raster, type);
}

void require_savable(const FormatInfo& format) {
    const bool is_unsigned = format.type == ChannelType::unorm || format.type == ChannelType::uint;
    const bool is_plain = format.pixel_bytes * 8 == std::size_t(format.channels) * std::size_t(format.channel_bits);
    const bool is_short = format.channel_bits == 8 || format.channel_bits == 16;
    if (!is_plain || !(format.type == ChannelType::floating || (is_unsigned && is_short)))
        fail(Errc::unsupported, "no image file holds ", format.format,
             " pixels; convert them to a format such as rgba8, rgba16 or rgba32f");
}

} // namespace

void require_whole(const Pixels& pixels) {
    if (pixels.size.empty() || pixels.size.z != 1)
        fail(Errc::invalid_value, "the size is ", pixels.size, ", but a 2D image with some pixels is needed");
    const std::size_t pixel_bytes = format_info(pixels.format).pixel_bytes;
    if (pixel_bytes == 0 || pixels.bytes.size() % pixel_bytes != 0 ||
        pixels.bytes.size() / pixel_bytes != pixels.size.count())
        fail(Errc::size_mismatch, pixels.size, " pixels of ", pixels.format, " take ",
             pixels.size.count() * pixel_bytes, " bytes, but there are ", pixels.bytes.size());
}

Bytes encode(const Pixels& pixels, FileType type, const SaveOptions& options) {
    if (options.quality < 1 || options.quality > 100)
        fail(Errc::invalid_value, "the quality is ", options.quality, ", but must be 1 to 100");
    if (options.compression < 0 || options.compression > 9)
        fail(Errc::invalid_value, "the compression is ", options.compression, ", but must be 0 to 9");
    const FormatInfo& format = format_info(pixels.format);
    require_savable(format);
    require_whole(pixels);
    if (type == FileType::hdr) return encode_as<float>(pixels, type, options);
    if (type == FileType::png && format.channel_bits > 8) return encode_as<std::uint16_t>(pixels, type, options);
    return encode_as<std::uint8_t>(pixels, type, options);
}

} // namespace glisk::io
