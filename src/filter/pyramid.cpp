#include "filter/pointwise.hpp"

#include <glisk/filter/geometry.hpp>

#include <algorithm>

namespace glisk {
namespace {

/// Fills every level of `chain` but the first, which has the size of `source`.
void make_lower_levels(const ImageView& source, const ImageView& chain, filter::PixelCoding coding) {
    constexpr int levels_at_once = 4;
    constexpr int tile = 32;
    const Context& gpu = source.context();
    const int invocations = gpu.info().tuning == Tuning::cpu ? 8 : 256;
    std::optional<Image> above;
    for (int first = 1; first < chain.levels(); first += levels_at_once) {
        const int count = std::min(levels_at_once, chain.levels() - first);
        std::vector<ImageView> levels;
        for (int level = first; level < first + count; ++level) levels.push_back(chain.level(level));
        std::vector<NamedArgument> arguments{{"source", bordered(above ? *above : source)}, {"levels", levels}};
        std::optional<Image> carry;
        if (first + count < chain.levels()) {
            carry = Image::scratch(gpu, {.size = levels.back().size(), .format = Format::rgba32f});
            arguments.emplace_back("carry", *carry);
        }
        filter::pass_program(gpu, "filter/pyramid.comp", coding,
                             {{"LEVELS", count}, {"CARRY", carry ? 1 : 0}, {"INVOCATIONS", invocations}})
            ->dispatch_groups({filter::divide_rounding_up(levels[0].width(), tile),
                               filter::divide_rounding_up(levels[0].height(), tile)},
                              arguments);
        above = std::move(carry);
        coding = coding.from_intermediate();
    }
}

} // namespace

void mip_pyramid(const ImageView& source, const ImageView& target, const PyramidOptions& options) {
    filter::check_images("mip_pyramid", source, target);
    const auto coding = filter::pixel_coding("mip_pyramid", source.format(), target.format(), options.alpha);
    const Context& gpu = source.context();
    const Batch batch(gpu);
    const ImageView top = source.level(0);
    if (coding.format == target.format()) {
        make_lower_levels(top, target, coding);
    } else {
        const Image bytes =
            Image::scratch(gpu, {.size = target.size(), .format = coding.format, .levels = target.levels()});
        make_lower_levels(top, bytes, coding);
        for (int level = 1; level < target.levels(); ++level) copy(bytes.level(level), target.level(level));
    }
    if (!top.overlaps(target) || source.format() != target.format()) filter::rearrange(top, target);
}

} // namespace glisk
