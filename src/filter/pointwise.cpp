#include "filter/pointwise.hpp"

namespace glisk::filter {

ImageView stored_values(const ImageView& image) {
    return image.format() == Format::srgb8 ? image.as(Format::rgb8) : image.as(storage_format(image.format()));
}

void run_pointwise(const PointwisePass& pass, const ImageView& source, const ImageView& target,
                   std::initializer_list<NamedArgument> arguments) {
    constexpr int columns = 32;
    constexpr int rows = 4;
    constexpr int pixels_each = 4;
    const Context& gpu = source.context();
    const Batch batch(gpu);
    PixelCoding coding = pixel_coding(pass.file, source.format(), target.format(), Alpha::independent);
    const bool gives_srgb = pass.values == Values::stored && format_info(source.format()).is_srgb;
    const bool decodes = gives_srgb && !coding.encode_srgb;
    if (gives_srgb || pass.values == Values::light_to_stored) coding.encode_srgb = false;

    const ImageView input = gives_srgb ? stored_values(source.level(0)) : source.level(0);
    const auto program = pass_program(gpu, pass.file, coding,
                                      {{"DECODE_SRGB", decodes ? 1 : 0},
                                       {"COLUMNS", columns},
                                       {"ROWS", rows},
                                       {"PIXELS_EACH", pixels_each},
                                       pass.first,
                                       pass.second});
    write_target(input, target.level(0), [&](const ImageView& output) {
        std::vector<NamedArgument> all(arguments);
        all.emplace_back("source", bordered(input));
        all.emplace_back("target", output);
        program->dispatch_groups(
            {divide_rounding_up(output.width(), columns), divide_rounding_up(output.height(), rows * pixels_each)},
            all);
    });
}

void rearrange(const ImageView& source, const ImageView& target, glm::ivec2 origin, glm::ivec2 across,
               glm::ivec2 down) {
    run_pointwise({"filter/rearrange.comp", Values::stored, {"STRETCH", 0}}, source, target,
                  {{"origin", origin}, {"across", across}, {"down", down}});
}

} // namespace glisk::filter
