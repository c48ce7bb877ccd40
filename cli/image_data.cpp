#include "image_data.hpp"

#include "commands.hpp"
#include "npy.hpp"
#include "support/scalars.hpp"
#include "support/text.hpp"

#include <glisk/image_file.hpp>

#include <algorithm>

namespace glisk::cli {
namespace {

using detail::fail;

Format format_called(std::string_view name) {
    const std::span<const FormatInfo> all = formats();
    const auto found = std::find_if(all.begin(), all.end(), [&](const FormatInfo& info) { return info.name == name; });
    if (found == all.end()) throw UsageError("'" + std::string(name) + "' is no image format");
    return found->format;
}

ImageKind kind_taken_by(const Parameter& parameter) {
    for (const auto& [suffix, kind] : {std::pair{"1D", ImageKind::d1}, {"2D", ImageKind::d2}, {"3D", ImageKind::d3}})
        if (parameter.type.ends_with(suffix)) return kind;
    fail(Errc::unsupported, '\'', parameter.name, "' is a ", parameter.type,
         ", but the command line makes only 1D, 2D and 3D images");
}

// For a sampler, or an image with no qualifier.
Format wide_format(const Parameter& parameter, std::size_t channels) {
    const char* suffix = parameter.type.starts_with('u')                                        ? "32ui"
                         : parameter.type.starts_with("ii") || parameter.type.starts_with("is") ? "32i"
                                                                                                : "32f";
    return format_called(detail::concat(channels == 1 ? "r" : channels == 2 ? "rg" : "rgba", suffix));
}

Extent extent_of(std::vector<std::size_t> sizes) {
    sizes.resize(3, 1);
    return {sizes[0], sizes[1], sizes[2]};
}

// Calls `use` with a value of the type in which the format's channels are transferred.
template <class Use> void with_channel_type(const FormatInfo& format, Use use) {
    if (!format.is_integer()) return use(float{});
    if (format.channel_bits == 0) fail(Errc::unsupported, "the command line cannot transfer ", format.name);
    const bool is_signed = format.type == ChannelType::sint;
    if (format.channel_bits == 8) return is_signed ? use(std::int8_t{}) : use(std::uint8_t{});
    if (format.channel_bits == 16) return is_signed ? use(std::int16_t{}) : use(std::uint16_t{});
    return is_signed ? use(std::int32_t{}) : use(std::uint32_t{});
}

// Colour files and arrays of three channels get an alpha of 1; a format with fewer channels takes the first.
Image image_of(const Context& gpu, const ImageOptions& options, const Numbers& numbers, std::size_t channels) {
    const FormatInfo& format = format_info(options.format);
    // As in a picture file, 8- and 16-bit numbers span a normalised format's range.
    const bool spans_range =
        format.type == ChannelType::unorm && (numbers.scalar == Scalar::uint8 || numbers.scalar == Scalar::uint16);
    const double scale = !spans_range ? 1 : numbers.scalar == Scalar::uint8 ? 255 : 65535;
    Image image(gpu, options);
    with_channel_type(format, [&]<class T>(T) {
        const auto wanted = std::size_t(format.channels);
        std::vector<T> values(options.size.count() * wanted, T(1));
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (i % wanted >= channels) continue;
            const double value = detail::visit_scalar(numbers.scalar, numbers.at(i / wanted * channels + i % wanted),
                                                      [](auto number) { return double(number); }) /
                                 scale;
            const double lowest = format.type == ChannelType::unorm   ? 0
                                  : format.type == ChannelType::snorm ? -1
                                                                      : double(std::numeric_limits<T>::lowest());
            const double highest = format.type <= ChannelType::snorm ? 1 : double(std::numeric_limits<T>::max());
            const bool fits =
                value >= lowest && value <= highest && (!format.is_integer() || value == std::trunc(value));
            if (!fits && (format.type != ChannelType::floating || std::isfinite(value)))
                fail(Errc::out_of_range, '\'', options.label, "' is ", format.name, ", which cannot hold ", value);
            values[i] = T(value);
        }
        image.write(values);
    });
    return image;
}

Image image_from_npy(const Context& gpu, const Parameter& parameter, const std::string& file) {
    const Numbers numbers = load_npy(file);
    const ImageKind kind = kind_taken_by(parameter);
    const std::size_t axes = std::size_t(kind) + 1;
    const std::size_t channels = numbers.shape.size() == axes + 1 ? numbers.shape.back() : 1;
    if (numbers.shape.size() < axes || numbers.shape.size() > axes + 1 || channels < 1 || channels > 4)
        fail(Errc::size_mismatch, file, ": a ", parameter.type, " needs ", axes,
             " axes, and may have one more for 1 to 4 channels");
    const bool is_picture = numbers.scalar == Scalar::uint8 && parameter.type.starts_with("sampler") && channels > 2;
    const Format format = !parameter.format.empty() ? format_called(parameter.format)
                          : is_picture              ? Format::rgba8
                                                    : wide_format(parameter, channels);
    const auto wanted = std::size_t(format_info(format).channels);
    if (channels != wanted && !(channels == 3 && wanted == 4))
        fail(Errc::size_mismatch, file, ": it has ", channels, " channels, but '", parameter.name, "' is ", format);
    const Extent size = extent_of({numbers.shape.rend() - std::ptrdiff_t(axes), numbers.shape.rend()});
    return image_of(gpu, {.size = size, .format = format, .kind = kind, .label = parameter.name}, numbers, channels);
}

Image image_from_picture(const Context& gpu, const Parameter& parameter, const std::string& file) {
    Image picture = load_image(gpu, file);
    const Format format = !parameter.format.empty() ? format_called(parameter.format)
                          : parameter.type.starts_with("sampler") || parameter.type.starts_with("image")
                              ? picture.format()
                              : wide_format(parameter, 4);
    if (format == picture.format()) return picture;
    // An integer format takes the file's own numbers.
    const bool is_raw = format_info(format).is_integer() && picture.format() != Format::rgba32f;
    const Numbers numbers =
        read_image(!is_raw ? ImageView(picture)
                           : picture.as(picture.format() == Format::rgba8 ? Format::rgba8ui : Format::rgba16ui));
    return image_of(gpu, {.size = picture.size(), .format = format, .label = parameter.name}, numbers, 4);
}

} // namespace

bool is_npy(const std::string& file) { return detail::lower_case(file).ends_with(".npy"); }

Image make_image(const Context& gpu, const Parameter& parameter, const std::string& value) {
    if (value.starts_with('@'))
        return (is_npy(value) ? image_from_npy : image_from_picture)(gpu, parameter, value.substr(1));
    constexpr std::string_view zeros = "zeros:";
    if (!value.starts_with(zeros))
        throw UsageError("the image '" + parameter.name + "' takes @FILE or zeros:WIDTHxHEIGHT, not '" + value + "'");
    const std::size_t colon = value.find(':', zeros.size());
    const std::string name = colon != std::string::npos ? value.substr(colon + 1) : parameter.format;
    return {
        gpu,
        {.size = extent_of(parse_sizes(value.substr(zeros.size(), colon - zeros.size()), "'" + parameter.name + "'")),
         .format = name.empty() ? wide_format(parameter, 4) : format_called(name),
         .kind = kind_taken_by(parameter),
         .label = parameter.name}};
}

Numbers read_image(const ImageView& image) {
    const FormatInfo& format = format_info(image.format());
    Numbers numbers;
    for (int axis = int(image.kind()); axis >= 0; --axis) numbers.shape.push_back(std::size_t(image.size()[axis]));
    if (format.channels > 1) numbers.shape.push_back(std::size_t(format.channels));
    with_channel_type(format, [&]<class T>(T) {
        std::vector<T> values = image.read<T>();
        // Drivers convert by a rounded reciprocal, which turns 51 / 255 into 0.20000002.
        if (const double top = std::ldexp(1, format.channel_bits) - 1; format.type == ChannelType::unorm && top > 0)
            for (T& value : values) value = T(std::round(value * top) / top);
        const std::span<const std::byte> bytes = detail::bytes_of(values);
        numbers.scalar = type_info<T>().shape.scalar;
        numbers.bytes.assign(bytes.begin(), bytes.end());
    });
    return numbers;
}

} // namespace glisk::cli
