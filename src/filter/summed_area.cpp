#include "filter/pointwise.hpp"
#include "support/text.hpp"

#include <glisk/filter/measure.hpp>

#include <cmath>

namespace glisk {
namespace {

constexpr std::string_view table_name = "summed_area_table";

/// SUM of running_sums.comp.
enum class Summing { floats, from_normalised, integers };

/// The stored value of each channel that a shader reads as 1.
glm::vec4 stored_white(Format format) {
    if (format == Format::rgb10_a2) return {1023.f, 1023.f, 1023.f, 3.f};
    if (format == Format::other || format_info(format).type != ChannelType::unorm || format_info(format).is_depth)
        detail::fail(Errc::format_mismatch, table_name,
                     ": an integer target needs a source such as r8 or rgba16, but "
                     "this is ",
                     format, "; give it a floating-point target");
    return glm::vec4(std::exp2(float(format_info(format).channel_bits)) - 1);
}

void running_sums(const ImageView& source, const ImageView& target, Summing summing, glm::ivec2 axis, glm::vec4 white) {
    const Context& gpu = source.context();
    const bool is_cpu = gpu.info().tuning == Tuning::cpu;
    const int lines = 8;
    const filter::PixelCoding coding{.channels = format_info(target.format()).channels, .format = target.format()};
    filter::pass_program(gpu, "filter/running_sums.comp", coding,
                         {{"SUM", int(summing)}, {"LINES", lines}, {"PIECES", is_cpu ? 1 : 32}})
        ->dispatch_groups(filter::divide_rounding_up(axis.x == 1 ? source.height() : source.width(), lines),
                          {{"source", bordered(source)}, {"target", target}, {"axis", axis}, {"white", white}});
}

} // namespace

void summed_area_table(const ImageView& source, const ImageView& target) {
    const Format format = target.format();
    if (format == Format::other || !format_info(format).is_storage || format_info(format).channel_bits != 32 ||
        format_info(format).type == ChannelType::sint)
        detail::fail(Errc::format_mismatch, table_name, ": the target is ", format,
                     ", but sums need a format such as r32f, rgba32f, r32ui or rgba32ui");
    const bool is_exact = format_info(format).is_integer();
    const filter::PixelCoding floats = filter::PixelCoding{.channels = format_info(format).channels}.to_intermediate();
    filter::check_images(table_name, source, target.as(floats.format));
    const glm::vec4 white = is_exact ? stored_white(source.format()) : glm::vec4(1.f);

    const Batch batch(source.context());
    const ImageView input = is_exact ? filter::stored_values(source.level(0)) : source.level(0);
    const Image rows = Image::scratch(source.context(), {.size = source.size(), .format = format});
    running_sums(input, rows, is_exact ? Summing::from_normalised : Summing::floats, {1, 0}, white);
    running_sums(rows, target.level(0), is_exact ? Summing::integers : Summing::floats, {0, 1}, white);
}

} // namespace glisk
