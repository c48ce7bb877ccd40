#include "steps.hpp"

#include "commands.hpp"
#include "kernel_step.hpp"
#include "support/text.hpp"

#include <glisk/filter.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

namespace glisk::cli {
namespace {

using detail::concat;

template <class Options> using ImageFilter = void (*)(const ImageView&, const ImageView&, const Options&);

template <class Options>
void run_filter(Picture& picture, ImageFilter<Options> filter, const Options& options, Extent size) {
    Image target = Image::scratch(picture.image.context(), {.size = size, .format = picture.image.format()});
    filter(picture.image, target, options);
    picture.image = std::move(target);
    picture.size = size;
}

template <class Options> Step step_of(ImageFilter<Options> filter, const Options& options) {
    return {[=](Picture& picture) { run_filter(picture, filter, options, picture.size); }};
}

/// For a filter that judges colours as they are seen: HDR light becomes sRGB first.
Step on_srgb(const Step& step) {
    return {[=](Picture& picture) {
        if (std::exchange(picture.is_linear, false)) run_filter(picture, linear_to_srgb, {}, picture.size);
        step.apply(picture);
    }};
}

Interpolation interpolation(StepArguments& in, Interpolation fallback) {
    return Interpolation(
        in.choice("METHOD", {"nearest", "bilinear", "area", "bicubic", "lanczos"}, std::size_t(fallback)));
}

Extent scaled(Extent size, double factor) {
    const auto side = [&](int length) { return int(std::clamp(std::round(length * factor), 1.0, 1e9)); };
    return {side(size.x), side(size.y)};
}

/// "WIDTHxHEIGHT", with 0 for a side that is left out.
glm::ivec2 parse_sides(const std::string& text) {
    const std::vector<std::string> sides = split(text, 'x');
    if (sides.empty() || sides.size() > 2 || text == "x")
        throw UsageError("'" + text + "' is no size, such as 640x480");
    return {sides[0].empty() ? 0 : parse_integer(sides[0], "the width", 1),
            sides.size() == 1 || sides[1].empty() ? 0 : parse_integer(sides[1], "the height", 1)};
}

Step resize_step(const std::function<Extent(Extent)>& new_size, StepArguments& in) {
    const ResizeOptions options{interpolation(in, Interpolation::lanczos)};
    Step step{[=](Picture& picture) { run_filter(picture, resize, options, new_size(picture.size)); }};
    // With twice the pixels left on each axis, the decoder's own box filter does not show.
    if (options.method != Interpolation::nearest)
        step.least_input = [=](Extent size) { return scaled(new_size(size), 2); };
    return step;
}

Step parse_resize(StepArguments& in) {
    const std::string text = in.word("SIZE");
    if (text.ends_with('%')) {
        const double percent = parse_number(text.substr(0, text.size() - 1), "the percentage", 0);
        if (percent == 0) throw UsageError("0% leaves nothing");
        return resize_step([=](Extent size) { return scaled(size, percent / 100); }, in);
    }
    const glm::ivec2 sides = parse_sides(text);
    const auto new_size = [=](Extent size) {
        if (sides.x != 0 && sides.y != 0) return Extent(sides);
        return scaled(size, sides.x != 0 ? double(sides.x) / size.x : double(sides.y) / size.y);
    };
    return resize_step(new_size, in);
}

Extent both_sides(StepArguments& in) {
    const glm::ivec2 sides = parse_sides(in.word("WxH"));
    if (sides.x == 0 || sides.y == 0) throw UsageError("WxH needs both sides, such as 640x480");
    return sides;
}

Step parse_fit(StepArguments& in) {
    const Extent box = both_sides(in);
    return resize_step(
        [=](Extent size) { return scaled(size, std::min({double(box.x) / size.x, double(box.y) / size.y, 1.0})); }, in);
}

Step parse_crop(StepArguments& in) {
    const Extent size = both_sides(in);
    std::optional<glm::ivec2> corner;
    if (in.left() > 0) corner = glm::ivec2{in.count("X"), in.count("Y")};
    return {[=](Picture& picture) {
        const glm::ivec2 centred = glm::max((glm::ivec2(picture.size) - glm::ivec2(size)) / 2, 0);
        run_filter(picture, crop, {corner.value_or(centred)}, size);
    }};
}

Step parse_rotate(StepArguments& in) {
    const RotateOptions options{in.number("DEGREES"), interpolation(in, Interpolation::bicubic)};
    return {
        [=](Picture& picture) { run_filter(picture, rotate, options, rotated_size(picture.size, options.degrees)); }};
}

Step parse_warp(StepArguments& in) {
    WarpOptions options;
    for (int i = 0; i < 6; ++i) options.transform[i % 3][i / 3] = in.number(std::string(1, char('A' + i)));
    options.method = interpolation(in, Interpolation::bicubic);
    return step_of(warp_affine, options);
}

Step parse_mip(StepArguments& in) {
    const int wanted = in.count("LEVEL");
    return {[=](Picture& picture) {
        const Context& gpu = picture.image.context();
        const Format format = picture.image.format();
        const Image chain = Image::scratch(gpu, {.size = picture.size, .format = format, .levels = all_levels});
        mip_pyramid(picture.image, chain);
        const ImageView level = chain.level(std::min(wanted, chain.levels() - 1));
        picture.image = Image::scratch(gpu, {.size = level.size(), .format = format});
        picture.size = level.size();
        copy(level, picture.image);
    }};
}

std::vector<float> remaining_numbers(StepArguments& in) {
    std::vector<float> numbers{in.number("a weight")};
    while (in.left() > 0) numbers.push_back(in.number("a weight"));
    return numbers;
}

Radius parse_radius(StepArguments& in) {
    const int across = in.count("RADIUS");
    return {across, in.count("DOWN", across)};
}

Step parse_unsharp(StepArguments& in) {
    return step_of(unsharp_mask,
                   {in.non_negative("SIGMA", 1.f), in.number("AMOUNT", 1.f), in.non_negative("THRESHOLD", 0.f)});
}

Step parse_convolve(StepArguments& in) {
    const std::vector<float> weights = remaining_numbers(in);
    if (const double side = std::sqrt(double(weights.size())); side != std::floor(side))
        throw UsageError(concat(weights.size(), " weights make no square"));
    return step_of(convolve, {weights});
}

Step parse_separable(StepArguments& in) {
    const std::vector<float> weights = remaining_numbers(in);
    return step_of(convolve_separable, {weights, weights});
}

Step parse_sobel(StepArguments& in) {
    const Gradient gradient = in.accept("x") ? Gradient::x : in.accept("y") ? Gradient::y : Gradient::magnitude;
    // Mid grey stands for 0, where the result has a sign.
    return step_of(sobel, {gradient, in.number("SCALE", 1.f), gradient == Gradient::magnitude ? 0.f : 0.5f});
}

Step parse_canny(StepArguments& in) {
    CannyOptions options;
    if (in.left() > 0)
        options = {in.non_negative("LOW"), in.non_negative("HIGH"), in.non_negative("SIGMA", options.sigma)};
    if (options.low > options.high) throw UsageError("LOW is above HIGH");
    return on_srgb(step_of(canny, options));
}

Step parse_matrix(StepArguments& in) {
    const std::vector<float> numbers = remaining_numbers(in);
    if (numbers.size() != 9 && numbers.size() != 12)
        throw UsageError(concat("there are ", numbers.size(), " numbers, but there must be 9, or 12 with offsets"));
    ColorMatrixOptions options;
    const int columns = int(numbers.size()) / 3;
    for (int i = 0; i < 3 * columns; ++i)
        (i % columns == 3 ? options.offset : options.matrix[i % columns])[i / columns] = numbers[std::size_t(i)];
    return step_of(color_matrix, options);
}

Step parse_threshold(StepArguments& in) {
    const bool is_otsu = in.accept("otsu") || in.left() == 0;
    const ThresholdOptions options{is_otsu ? std::optional<float>(otsu) : in.number("LEVEL")};
    return on_srgb({[=](Picture& picture) {
        run_filter(picture, grey, {}, picture.size);
        run_filter(picture, threshold, options, picture.size);
    }});
}

void make_linear(Picture& picture) {
    if (std::exchange(picture.is_linear, true)) return;
    Image light = Image::scratch(picture.image.context(), {.size = picture.size, .format = Format::rgba32f});
    srgb_to_linear(picture.image, light);
    picture.image = std::move(light);
}

Step parse_tone_map(StepArguments& in) {
    const ToneMapOptions options{ToneCurve(in.choice("CURVE", {"aces", "reinhard", "clip"}, 0)),
                                 in.number("STOPS", 0.f)};
    return {[=](Picture& picture) {
        make_linear(picture);
        Image shown = Image::scratch(picture.image.context(), {.size = picture.size, .format = Format::rgba16});
        tone_map(picture.image, shown, options);
        picture.image = std::move(shown);
        picture.is_linear = false;
    }};
}

/// Over the number of pixels, so that a file can hold it.
void make_integral(Picture& picture) {
    Image sums = Image::scratch(picture.image.context(), {.size = picture.size, .format = Format::rgba32f});
    summed_area_table(picture.image, sums);
    ColorMatrixOptions shares{glm::mat4(1.f / float(picture.size.count())), {0.f, 0.f, 0.f, 1.f}};
    shares.matrix[3][3] = 0;
    color_matrix(sums, picture.image, shares);
}

Step parse_depth(StepArguments& in) {
    const Format format =
        std::array{Format::rgba8, Format::rgba16, Format::rgba32f}[in.choice("BITS", {"8", "16", "float"})];
    const Step step{[=](Picture& picture) {
        Image target = Image::scratch(picture.image.context(), {.size = picture.size, .format = format});
        convert(picture.image, target);
        picture.image = std::move(target);
    }};
    return format == Format::rgba32f ? step : on_srgb(step);
}

struct StepKind {
    std::string_view name;
    std::string_view arguments;
    std::string_view summary;
    Step (*parse)(StepArguments& in);

    [[nodiscard]] std::string usage() const {
        return concat(name, arguments.empty() || arguments.starts_with('[') ? "" : ":", arguments);
    }
};

// clang-format off
const auto step_kinds = std::to_array<StepKind>({
    {"resize", "SIZE[,METHOD]", "To 50%, 640x480, 640 wide or x480 high", parse_resize},
    {"fit", "WxH[,METHOD]", "Shrink into a box, keeping the shape", parse_fit},
    {"mip", "LEVEL", "A level of the mip pyramid: each is half the one before", parse_mip},
    {"crop", "WxH[,X,Y]", "From a corner, else from the middle", parse_crop},
    {"flip", "h|v", "Swap left and right, or top and bottom",
     [](StepArguments& in) { return step_of(flip, {Flip(in.choice("the direction", {"h", "v"}))}); }},
    {"rotate", "DEGREES[,METHOD]", "Clockwise, on a canvas that holds it all", parse_rotate},
    {"warp", "A,B,C,D,E,F[,METHOD]", "Move (x, y) to (Ax + By + C, Dx + Ey + F)", parse_warp},
    {"blur", "SIGMA", "Gaussian blur; SIGMA is in pixels",
     [](StepArguments& in) { return step_of(gaussian_blur, {in.non_negative("SIGMA")}); }},
    {"box", "RADIUS[,DOWN]", "The mean of a square, or of a rectangle",
     [](StepArguments& in) { return step_of(box_blur, {parse_radius(in)}); }},
    {"bilateral", "[:SIGMA[,COLOUR_SIGMA]]", "Blur, but not across edges",
     [](StepArguments& in) { return step_of(bilateral, {in.non_negative("SIGMA", 2.f), in.non_negative("COLOUR_SIGMA", 0.1f)}); }},
    {"median", "[:RADIUS]", "1 is 3x3", [](StepArguments& in) { return step_of(median, {in.count("RADIUS", 1)}); }},
    {"unsharp", "[:SIGMA[,AMOUNT[,THRESHOLD]]]", "Sharpen", parse_unsharp},
    {"convolve", "WEIGHT,...", "With a square of weights, row by row", parse_convolve},
    {"separable", "WEIGHT,...", "Convolve rows and columns with one list", parse_separable},
    {"sobel", "[:[x|y,]SCALE]", "The length of the gradient, or one part of it around mid grey", parse_sobel},
    {"canny", "[:LOW,HIGH[,SIGMA]]", "Thin white edges on black", parse_canny},
    {"erode", "RADIUS[,DOWN]", "The least of a square", [](StepArguments& in) { return step_of(erode, {parse_radius(in)}); }},
    {"dilate", "RADIUS[,DOWN]", "The greatest of a square",
     [](StepArguments& in) { return step_of(dilate, {parse_radius(in)}); }},
    {"grey", "", "Rec. 601", [](StepArguments&) { return on_srgb(step_of(grey, {})); }},
    {"matrix", "R,G,B[,OFFSET],...", "Mix the colours: a row for each of red, green and blue", parse_matrix},
    {"threshold", "[:LEVEL]", "Black and white, at a grey from 0 to 1, else at Otsu's level", parse_threshold},
    {"equalize", "", "Spread the greys evenly", [](StepArguments&) { return on_srgb(step_of(equalize, {})); }},
    {"integral", "", "The summed-area table, over the number of pixels", [](StepArguments&) { return Step{make_integral}; }},
    {"tonemap", "[:CURVE[,STOPS]]", "Fit light to a display: aces, reinhard or clip", parse_tone_map},
    {"linear", "", "Run the later steps on linear light, in floats", [](StepArguments&) { return Step{make_linear}; }},
    {"srgb", "", "Run the later steps on sRGB again", [](StepArguments&) { return on_srgb({[](Picture&) {}}); }},
    {"depth", "BITS", "8, 16 or float, for the later steps and a PNG", parse_depth},
});
// clang-format on

/// Where the name ends. A kernel's path may have colons of its own.
std::size_t name_length(std::string_view word) {
    constexpr std::string_view extension = ".comp";
    if (word.ends_with(extension)) return word.size();
    const std::size_t kernel = word.rfind(".comp:");
    return kernel != std::string_view::npos ? kernel + extension.size() : std::min(word.find(':'), word.size());
}

const StepKind* kind_named(std::string_view name) {
    const auto found = std::ranges::find(step_kinds, name, &StepKind::name);
    return found == step_kinds.end() ? nullptr : &*found;
}

} // namespace

bool is_step(std::string_view word) {
    const std::string_view name = word.substr(0, name_length(word));
    if (name.ends_with(".comp") || kind_named(word) != nullptr) return true;
    // What is neither a file nor like a file's name is a step, perhaps misspelt.
    std::error_code unreadable;
    return !std::filesystem::exists(word, unreadable) && name.size() != 1 &&
           name.find_first_of("./\\") == std::string_view::npos;
}

Step parse_step(std::string_view text) {
    const std::string_view name = text.substr(0, name_length(text));
    StepArguments arguments(text.substr(std::min(name.size() + 1, text.size())));
    if (name.ends_with(".comp")) return kernel_step(name, arguments);
    const StepKind* kind = kind_named(name);
    if (kind == nullptr) {
        std::vector<std::string> names;
        names.reserve(step_kinds.size());
        for (const StepKind& known : step_kinds) names.emplace_back(known.name);
        throw UsageError(concat('\'', text, "' is no step and no file", detail::did_you_mean(name, names)));
    }
    try {
        Step step = kind->parse(arguments);
        arguments.require_no_more();
        return step;
    } catch (const UsageError& error) {
        throw UsageError(concat(kind->usage(), ": ", error.what()));
    }
}

std::string describe_steps() {
    const auto line = [](const std::string& usage, std::string_view summary) {
        return std::format("  {:37} {}\n", usage, summary);
    };
    std::string text = "Steps:\n";
    for (const StepKind& kind : step_kinds) text += line(kind.usage(), kind.summary);
    return text + line("FILE.comp[:NAME=VALUE,...]", "Your own shader, with values for its uniforms") +
           "A METHOD is nearest, bilinear, area, bicubic or lanczos.\n";
}

} // namespace glisk::cli
