#include "filter/neighbourhood.hpp"

#include "support/text.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace glisk::filter {

Ends Ends::without_unweighing() const {
    Ends ends = *this;
    ends.coding.unweigh_by = 0;
    return ends;
}

Ends checked_ends(std::string_view filter, const ImageView& source, const ImageView& target, Border border,
                  glm::vec4 border_color, Alpha alpha) {
    check_images(filter, source, target);
    PixelCoding coding = pixel_coding(filter, source.format(), target.format(), alpha);
    coding.channels = channel_count(source.format());
    // NVIDIA rounds a border to the source's precision and Mesa does not. This way they agree, and so do two passes.
    if (const FormatInfo& format = format_info(source.format());
        format.type == ChannelType::unorm && format.channel_bits > 0 && !format.is_srgb) {
        const float levels = std::exp2(float(format.channel_bits)) - 1;
        border_color = glm::round(border_color * levels) / levels;
    }
    return {bordered(source.level(0), border, border_color), target.level(0), coding};
}

void require_finite(std::string_view filter, std::string_view name, float value) {
    if (!std::isfinite(value))
        detail::fail(Errc::invalid_value, filter, ": ", name, " is ", value, ", but must be finite");
}

void require_in_reach(std::string_view filter, std::string_view name, float level, float most, Format source) {
    if (level > most && source != Format::other && format_info(source).type == ChannelType::unorm)
        detail::fail(Errc::invalid_value, filter, ": ", name, " is ", level, ", which no pixel of ", source,
                     " can reach, since their values run from 0 to 1; divide a level of bytes by 255");
}

void require_non_negative(std::string_view filter, std::string_view name, float value) {
    if (!std::isfinite(value) || value < 0)
        detail::fail(Errc::invalid_value, filter, ": ", name, " is ", value,
                     ", but must be a finite number, 0 or more");
}

void require_radius(std::string_view filter, Radius radius) {
    for (const int pixels : {radius.x, radius.y})
        if (pixels < 0) detail::fail(Errc::invalid_value, filter, ": radius is ", pixels, ", but must be 0 or more");
}

SampledImage with_border_of(const Ends& ends, const ImageView& image, float gain) {
    constexpr float transparent_weight = 1e-20f; // As in <glisk/border.glsl>.
    Sampler sampler = ends.source.sampler;
    if (const int opacity = ends.coding.weigh_by; opacity != 0) {
        sampler.border[opacity] += transparent_weight;
        for (int channel = 0; channel < opacity; ++channel) sampler.border[channel] *= sampler.border[opacity];
    }
    sampler.border *= gain;
    return sampled(image, sampler);
}

Image scratch_floats(const Ends& ends, Extent size) {
    return Image::scratch(ends.gpu(), {.size = size, .format = ends.coding.to_intermediate().format});
}

TwoPasses::TwoPasses(const Ends& ends, float gain)
    : between(scratch_floats(ends, {ends.target.height(), ends.target.width()})),
      first{ends.source, between, ends.coding.to_intermediate(), true},
      second{with_border_of(ends, between, gain), ends.target, ends.coding.from_intermediate(), true} {}

KernelCall::KernelCall(std::string_view kernel, std::initializer_list<Constant> first_constants,
                       std::initializer_list<NamedArgument> first_arguments)
    : file(kernel) {
    // Room for all that is added later: growing these shows in the time of a small filter.
    constants.reserve(24);
    arguments.reserve(first_arguments.size() + 6);
    constants = first_constants;
    arguments = first_arguments;
}

void add_source(const Ends& ends, KernelCall& call) {
    const ImageView& image = ends.source.image;
    call.constants.insert(
        call.constants.end(),
        {{"TRANSPOSED", ends.is_transposed ? 1 : 0}, {"GIVEN_TEXEL", 1}, {"FOR_CPU", ends.is_for_cpu() ? 1 : 0}});
    call.arguments.emplace_back("source", ends.source);
    call.arguments.emplace_back("source_texel", 1.f / glm::vec2(image.width(), image.height()));
}

void run_kernel(const Ends& ends, KernelCall call, Extent threads) {
    const bool packs = ends.is_for_cpu() && ends.coding.format == Format::rgba8;
    add_source(ends, call);
    call.constants.push_back({"PACKED", packs ? 1 : 0});
    const auto program = pass_program(ends.gpu(), call.file, ends.coding, call.constants);
    write_target(ends.source.image, ends.target, [&](const ImageView& output) {
        call.arguments.emplace_back("target", packs ? output.as(Format::r32ui) : output);
        // Whole groups need no guard, as GL drops stores outside an image.
        program->dispatch_groups(program->groups_for(threads), call.arguments);
    });
}

void run_kernel(const Ends& ends, KernelCall call, Extent threads, const Result& result) {
    call.constants.push_back({"RESULT", int(result.kind)});
    call.constants.push_back({"OPACITY", ends.coding.unweigh_by});
    call.arguments.emplace_back("gain", result.gain);
    call.arguments.emplace_back("bias", result.bias);
    const bool unweighs = result.kind != Result::Kind::as_is && result.kind != Result::Kind::scaled;
    Ends adapted = unweighs ? ends.without_unweighing() : ends;
    if (result.kind != Result::Kind::signed_sum && result.kind != Result::Kind::sharpened)
        return run_kernel(adapted, std::move(call), threads);

    const SampledImage original = result.original.value_or(ends.source);
    call.arguments.emplace_back("original", original);
    write_target(original.image, ends.target, [&](const ImageView& output) {
        adapted.target = output;
        run_kernel(adapted, std::move(call), threads);
    });
}

Strip rolled_strip(const Ends& ends, glm::ivec2 window, int cpu_width, int rows_at_once) {
    // A strip for each of the eight invocations that llvmpipe executes together.
    if (ends.is_for_cpu()) return {.width = cpu_width, .height = 128, .unroll = rows_at_once, .group = {8, 1}};

    // Reads and stores that leave gaps of more than a few bytes between invocations take up to four times as long.
    const int width = ends.target_pixel_bytes() <= 2 && ends.coding.channels == 1 ? 2 : 1;
    return {.width = width, .height = ends.is_small() ? 4 : 32, .unroll = window.y % 2 == 1 ? 2 : 1};
}

Strip tuned_strip(const Ends& ends, glm::ivec2 window, int cpu_width, int rows_at_once) {
    if (ends.is_for_cpu() || std::max(window.x, window.y) > 5)
        return rolled_strip(ends, window, cpu_width, rows_at_once);

    const std::size_t bytes = ends.target_pixel_bytes();
    const bool is_grey = ends.coding.channels == 1;
    if (ends.is_small()) return {.width = is_grey && bytes == 1 ? 2 : 1, .height = 4, .unroll = 0, .group = {16, 8}};
    // A texture lies in blocks of 32 bytes by 4 rows, and a store takes time for each block that it touches.
    if (is_grey && bytes == 1) return {.width = 2, .height = 16, .unroll = 0};
    if (is_grey) return {.width = 2, .height = 8, .unroll = 0, .is_staged = true};
    if (bytes == 16) return {.width = window.x <= 3 ? 4 : 8, .height = 1, .unroll = 0, .group = {1, 128}};
    return {.height = 8, .unroll = 0, .group = {8, 16}};
}

Extent use_strips(const Ends& ends, KernelCall& call, glm::ivec2 window, Strip strip) {
    const bool reads_squares =
        ends.coding.channels == 1 && !ends.is_for_cpu() && !ends.is_transposed && strip.unroll % 2 == 0;
    call.constants.insert(call.constants.end(),
                          {{"WINDOW_WIDTH", window.x},
                           {"WINDOW_HEIGHT", window.y},
                           {"STRIP_WIDTH", strip.width},
                           {"STRIP_HEIGHT", strip.height},
                           {"STRIP_UNROLL", strip.unroll > 0 ? strip.unroll : strip.height + window.y - 1},
                           {"STRIP_READS_SQUARES", reads_squares ? 1 : 0},
                           {"STAGED", strip.is_staged ? 1 : 0},
                           {"GROUP_WIDTH", strip.group.x},
                           {"GROUP_HEIGHT", strip.group.y}});
    return {divide_rounding_up(ends.target.width(), strip.width),
            divide_rounding_up(ends.target.height(), strip.height)};
}

} // namespace glisk::filter
