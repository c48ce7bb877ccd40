#include "filter/measure.hpp"

#include "filter/pointwise.hpp"
#include "support/text.hpp"

#include <glisk/filter/measure.hpp>

#include <algorithm>
#include <cmath>

namespace glisk {
namespace {

using filter::channel_count;
using filter::divide_rounding_up;

/// How glsl/filter/walk.glsl shares out an image.
struct Walk {
    explicit Walk(const ImageView& image) {
        const bool is_cpu = image.context().info().tuning == Tuning::cpu;
        columns = is_cpu ? 32 : 64;
        rows = is_cpu ? 1 : 4;
        // About as many groups as a large GPU holds at once: each costs a reduction of its own.
        const int wanted = is_cpu ? 64 : 1024;
        const int across = divide_rounding_up(image.width(), columns);
        const int step = 4 * rows;
        // A longer sum of floats would lose digits.
        const int tallest = 256 * rows;
        tile_height = std::min(
            divide_rounding_up(divide_rounding_up(image.height(), divide_rounding_up(wanted, across)), step) * step,
            tallest);
        groups = {across, divide_rounding_up(image.height(), tile_height)};
    }

    int columns = 0;
    int rows = 0;
    int tile_height = 0;
    Extent groups;
};

template <class T> void require_context_of(std::string_view name, const ImageView& source, const T& other) {
    if (source.context() != other.context())
        detail::fail(Errc::wrong_context, name, ": its arguments belong to different contexts");
}

/// Of `source`, or of its squared difference from `other`.
void summarize(const ImageView& source, const ImageView* other, const View<ImageStatistics>& result) {
    const Context& gpu = source.context();
    const Walk walk(source);
    const auto program = [&](bool of_tiles) {
        return filter::pass_program(gpu, "filter/image_statistics.comp", {},
                                    {{"COLUMNS", walk.columns},
                                     {"ROWS", walk.rows},
                                     {"DIFFERENCE", other != nullptr && !of_tiles ? 1 : 0},
                                     {"OF_TILES", of_tiles ? 1 : 0}});
    };
    const auto tiles = Buffer<ImageStatistics>::scratch(gpu, walk.groups.count());
    std::vector<NamedArgument> arguments{
        {"source", bordered(source.level(0))}, {"tile_height", walk.tile_height}, {"results", tiles}};
    if (other != nullptr) arguments.emplace_back("other", bordered(other->level(0)));
    program(false)->dispatch_groups(walk.groups, arguments);
    program(true)->dispatch_groups(1,
                                   {{"tiles", tiles}, {"results", result}, {"pixels", float(source.size().count())}});
}

ImageStatistics read_summary(const ImageView& source, const ImageView* other) {
    const Batch batch(source.context());
    const auto result = Buffer<ImageStatistics>::scratch(source.context(), 1);
    summarize(source, other, result);
    return result.read().front();
}

constexpr int max_image_bins = 4096;

struct Counting {
    int histograms = 1;
    bool for_levels = false;
    bool is_measured = false;
};

void count_pixels(const ImageView& source, const View<std::uint32_t>& counts, const Counting& how,
                  std::vector<NamedArgument> arguments) {
    constexpr int few_bins = 1024;
    const Walk walk(source);
    const int total = int(counts.size());
    const auto program = filter::pass_program(source.context(), "filter/image_histogram.comp", {},
                                              {{"COLUMNS", walk.columns},
                                               {"ROWS", walk.rows},
                                               {"DIFFERENCE", 0},
                                               {"HISTOGRAMS", how.histograms},
                                               {"CAPACITY", total <= few_bins ? few_bins : max_image_bins},
                                               {"FOR_LEVELS", how.for_levels ? 1 : 0},
                                               {"MEASURED", how.is_measured ? 1 : 0}});
    arguments.insert(arguments.end(), {{"source", bordered(filter::stored_values(source.level(0)))},
                                       {"tile_height", walk.tile_height},
                                       {"counts", counts},
                                       {"bins", total / how.histograms}});
    counts.fill(0);
    program->dispatch_groups(walk.groups, arguments);
}

/// Has `write` fill `view`, through a scratch buffer if a program cannot bind its offset.
template <class T, class Write> void write_view(const View<T>& view, const Write& write) {
    if (view.offset_bytes() % view.context().info().limits.storage_alignment == 0) return write(view);
    const auto aligned = Buffer<T>::scratch(view.context(), view.size());
    write(aligned);
    copy(aligned, view);
}

} // namespace

ImageStatistics statistics(const ImageView& source) {
    filter::check_source("statistics", source);
    return read_summary(source, nullptr);
}

void statistics_into(const ImageView& source, const View<ImageStatistics>& result) {
    filter::check_source("statistics_into", source);
    require_context_of("statistics_into", source, result);
    if (result.size() != 1)
        detail::fail(Errc::size_mismatch, "statistics_into: the result holds ", result.size(),
                     " elements; slice it to 1");
    const Batch batch(source.context());
    write_view(result, [&](const View<ImageStatistics>& output) { summarize(source, nullptr, output); });
}

double psnr(const ImageView& a, const ImageView& b, const PsnrOptions& options) {
    filter::check_source("psnr", a);
    filter::check_source("psnr", b);
    require_context_of("psnr", a, b);
    if (a.size() != b.size())
        detail::fail(Errc::size_mismatch, "psnr: one image is ", a.width(), 'x', a.height(), ", but the other is ",
                     b.width(), 'x', b.height());
    if (!std::isfinite(options.peak) || options.peak <= 0)
        detail::fail(Errc::invalid_value, "psnr: the peak is ", options.peak, ", but must be finite and above 0");

    const ImageView other = filter::stored_values(b);
    const glm::dvec4 squares = read_summary(filter::stored_values(a), &other).mean;
    int channels = std::min(channel_count(a.format()), channel_count(b.format()));
    if (channels == 4 && squares.a == 0) channels = 3;
    double error = 0;
    for (int channel = 0; channel < channels; ++channel) error += squares[channel] / channels;
    return 20 * std::log10(options.peak) - 10 * std::log10(error);
}

void histogram(const ImageView& source, const View<std::uint32_t>& bins, const ImageHistogramOptions& options) {
    filter::check_source("histogram", source);
    require_context_of("histogram", source, bins);
    const int channels = channel_count(source.format());
    const int histograms = options.channel == Channel::each ? channels : 1;
    if (bins.size() > max_image_bins)
        detail::fail(Errc::limit_exceeded, "histogram: there are ", bins.size(), " bins, but an image takes at most ",
                     max_image_bins);
    if (bins.empty() || int(bins.size()) % histograms != 0)
        detail::fail(Errc::size_mismatch, "histogram: there are ", bins.size(), " bins, but there must be ", histograms,
                     " or a multiple of that");
    if (!(options.lower < options.upper) || !std::isfinite(options.upper - options.lower))
        detail::fail(Errc::invalid_value, "histogram: lower is ", options.lower, " and upper is ", options.upper,
                     ", but both must be finite, and lower the less");

    const Batch batch(source.context());
    write_view(bins, [&](const View<std::uint32_t>& counts) {
        count_pixels(source, counts, {.histograms = histograms},
                     {{"has_colour", options.channel == Channel::grey && channels >= 3},
                      {"channel", options.channel <= Channel::alpha ? int(options.channel) : 0},
                      {"range", glm::vec2(options.lower, options.upper)}});
    });
}

Buffer<float> filter::find_levels(const ImageView& source, int opacity) {
    constexpr int header_floats = 3;
    const Context& gpu = source.context();
    const Format format = source.format();
    const bool is_bytes = format != Format::other && format_info(format).type == ChannelType::unorm &&
                          format_info(format).channel_bits == 8;
    const int bins = is_bytes ? 256 : max_image_bins;
    std::vector<NamedArgument> arguments{{"has_colour", channel_count(format) >= 3}};
    const auto range = Buffer<ImageStatistics>::scratch(gpu, 1);
    if (!is_bytes) {
        summarize(source, nullptr, range);
        arguments.emplace_back("Statistics", range.as<glm::vec4>());
    }
    const auto counts = Buffer<std::uint32_t>::scratch(gpu, std::size_t(bins));
    std::vector<NamedArgument> counting = arguments;
    counting.insert(counting.end(), {{"channel", 0}, {"opacity", opacity}, {"range", glm::vec2(0.f)}});
    count_pixels(source, counts, {.for_levels = true, .is_measured = !is_bytes}, std::move(counting));

    auto levels = Buffer<float>::scratch(gpu, std::size_t(bins) + header_floats);
    arguments.insert(arguments.end(), {{"counts", counts}, {"Levels", levels}});
    pass_program(gpu, "filter/levels.comp", {}, {{"BINS", bins}, {"MEASURED", is_bytes ? 0 : 1}})
        ->dispatch_groups(1, arguments);
    return levels;
}

} // namespace glisk
