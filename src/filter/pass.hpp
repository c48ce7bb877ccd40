#pragma once

// What every filter shares: the checks, the way to the target, and the programs built on glsl/filter/pixels.glsl.

#include <glisk/filter/common.hpp>
#include <glisk/program.hpp>

#include <functional>
#include <vector>

namespace glisk::filter {

/// Throws unless a filter can read `source` and write `target`. `filter` is its name, for the message.
void check_images(std::string_view filter, const ImageView& source, const ImageView& target);
void check_images_of_any_size(std::string_view filter, const ImageView& source, const ImageView& target);
void check_source(std::string_view filter, const ImageView& source);

/// sRGB cannot be bound as an image, so a shader encodes it and stores the bytes.
Format storage_format(Format format);
/// A format that we do not know may have all four.
int channel_count(Format format);

/// How a pass reads and writes pixels: the macros of glsl/filter/pixels.glsl.
struct PixelCoding {
    int channels = 4;
    Format format = Format::rgba8;
    int weigh_by = 0;
    int unweigh_by = 0;
    bool encode_srgb = false;

    /// This coding for a pass whose result goes to a later one, unrounded and still weighed.
    [[nodiscard]] PixelCoding to_intermediate() const;
    /// This coding for a pass that reads such a result.
    [[nodiscard]] PixelCoding from_intermediate() const;
};

/// The coding of a single pass from `source` to `target`.
PixelCoding pixel_coding(std::string_view filter, Format source, Format target, Alpha alpha);

/// `color` as a shader would read it from an image of `format`.
glm::vec4 as_read_from(Format format, glm::vec4 color);

struct Constant {
    std::string_view name;
    int value = 0;
    std::string_view text{}; ///< If there is any, the macro has it in place of `value`, which must tell texts apart.
};

/// The embedded kernel `file`, compiled once for each coding and set of constants.
std::shared_ptr<const Program> pass_program(const Context& gpu, std::string_view file, const PixelCoding& coding,
                                            const std::vector<Constant>& constants = {});

/// Has `write` fill `target`: directly if it can, else through a scratch image. `input` is what `write` reads
/// meanwhile.
void write_target(const ImageView& input, const ImageView& target, const std::function<void(const ImageView&)>& write);

} // namespace glisk::filter
