// Box blur, erosion and dilation: the filters that fold a rectangle with no weights.

#include "filter/separable.hpp"

#include <glisk/filter/blur.hpp>
#include <glisk/filter/rank.hpp>

#include <algorithm>

namespace glisk {
namespace {

using filter::Ends;
using filter::Fold;

/// The pixels of an invocation in long_window.comp, and of a cell.
constexpr int chunk_pixels = 16;
/// The same in a pass over cells, which are few.
constexpr int chunk_cells = 8;

/// What stands for the part of a box that is not read: BEYOND in long_window.comp.
enum class Beyond { nothing, border, totals };

/// The windows of one pass down the columns.
struct LongWindow {
    Fold fold = Fold::sum;
    int first = 0;
    int length = 0;
    int chunk = chunk_pixels;
    float scale = 1.f;
    Beyond beyond = Beyond::nothing;
    float repeats = 0.f;
    std::optional<Image> totals{};
};

/// What long_window.comp writes: each window, or what all those of a chunk share.
enum class Output { windows, middles };

/// The source of `ends` as a kernel reads it.
Extent source_size(const Ends& ends) {
    const Extent size = ends.source.image.size();
    return ends.is_transposed ? Extent(size.y, size.x) : size;
}

/// The source of `ends`, on its way to unrounded `floats`.
Ends into(const Ends& ends, const Image& floats) {
    return {ends.source, floats, ends.coding.to_intermediate(), ends.is_transposed};
}

void fold_long_windows(const Ends& ends, const LongWindow& window, Output output = Output::windows) {
    // Up to these lengths, reading the middle of a window costs less than another pass.
    const int most_pixels_read = window.chunk == chunk_pixels ? 32 : 64;
    constexpr int most_cells_read = 12;
    static_assert(most_cells_read >= chunk_cells, "a window of cells must fill a chunk");
    const int width = ends.target.width();
    const int chunks = filter::divide_rounding_up(ends.target.height(), output == Output::middles ? 1 : window.chunk);
    const int middle = window.length - window.chunk;
    const int cells_in_middle = middle > most_pixels_read ? middle / window.chunk : 0;
    const std::initializer_list<filter::Constant> constants{{"CHUNK", window.chunk}, {"FOLD", int(window.fold)}};

    std::optional<Image> cells;
    int cells_read = cells_in_middle;
    if (cells_in_middle > 0) {
        cells = scratch_floats(ends, {width, chunks + cells_in_middle - 1});
        filter::run_kernel(into(ends, *cells),
                           {"filter/long_window_cells.comp", constants, {{"first", window.first + window.chunk}}},
                           cells->size());
    }
    if (cells && cells_in_middle > most_cells_read) {
        Image middles = scratch_floats(ends, {width, chunks});
        fold_long_windows({bordered(*cells), middles, ends.coding.to_intermediate().from_intermediate()},
                          {.fold = window.fold, .length = cells_in_middle, .chunk = chunk_cells});
        cells = std::move(middles);
        cells_read = 1;
    }

    // A sampler that is not read still needs an image.
    filter::KernelCall call{"filter/long_window.comp",
                            constants,
                            {{"first", window.first},
                             {"window_length", window.length},
                             {"cells", cells ? bordered(*cells) : ends.source},
                             {"cell_count", cells_read},
                             {"cell_pixels", cells_in_middle * window.chunk},
                             {"scale", window.scale},
                             {"totals", window.totals ? bordered(*window.totals) : ends.source},
                             {"repeats", window.repeats},
                             {"column_length", source_size(ends).y}}};
    call.constants.push_back({"BEYOND", int(window.beyond)});
    call.constants.push_back({"MIDDLES_ONLY", output == Output::middles ? 1 : 0});
    filter::run_kernel(ends, std::move(call), {width, chunks});
}

/// The windows of `radius` down the columns of the source of `ends`, whose target plays no part.
LongWindow long_window(const Ends& ends, Fold fold, int radius) {
    // A window that reaches `whole` pixels to each side holds the whole column and its border, wherever it lies.
    const Extent size = source_size(ends);
    const int whole = size.y * filter::divide_rounding_up(chunk_pixels, size.y);
    const Wrap wrap = ends.source.sampler.wrap;
    LongWindow window{.fold = fold};
    int reach = std::min(radius, whole);
    if (fold == Fold::sum) window.scale = float(1 / (2.0 * radius + 1));
    if (fold == Fold::sum && radius > whole && (wrap == Wrap::clamp || wrap == Wrap::border)) {
        window.beyond = Beyond::border;
        window.repeats = float(radius - reach);
    } else if (fold == Fold::sum && radius > whole) {
        // Any 2 * whole pixels in a row add up to the same, wrapped or mirrored. Such periods come off both ends.
        const int period = 2 * whole;
        reach = chunk_pixels + (radius - chunk_pixels) % period;
        window.totals = scratch_floats(ends, {size.x, 1});
        fold_long_windows(into(ends, *window.totals), {.length = period});
        window.beyond = Beyond::totals;
        window.repeats = 2 * float(radius - reach) / float(period);
    }
    window.first = -reach;
    window.length = 2 * reach + 1;
    return window;
}

void fold_columns(const Ends& ends, Fold fold, int radius) {
    if (radius <= filter::max_fused_radius) return filter::fold_fused(ends, fold, {1, 2 * radius + 1});
    fold_long_windows(ends, long_window(ends, fold, radius));
}

/// What the windows of each chunk share, down the columns of a source.
struct Middles {
    Middles(const Ends& ends, Fold fold, int radius)
        : window(long_window(ends, fold, radius)),
          image(scratch_floats(ends,
                               {source_size(ends).x, filter::divide_rounding_up(source_size(ends).y, chunk_pixels)})),
          sampled(with_border_of(ends, image, fold == Fold::sum ? 2 * float(radius) + 1 - chunk_pixels : 1.f)) {
        fold_long_windows(into(ends, image), window, Output::middles);
    }

    LongWindow window;
    Image image;
    SampledImage sampled;
};

/// Between its passes, this keeps a sixteenth of the pixels. The last one folds the corners of each tile's windows
/// straight from the source, and adds the middles of their rows and columns.
void fold_by_tiles(const Ends& ends, Fold fold, Radius radius) {
    Ends transposed = ends;
    transposed.is_transposed = true;
    const Middles rows(transposed, fold, radius.x);
    const Middles columns(ends, fold, radius.y);
    const Image bands = scratch_floats(ends, {columns.image.height(), columns.image.width()});
    fold_columns({columns.sampled, bands, ends.coding.to_intermediate().from_intermediate(), true}, fold, radius.x);

    run_shared_tiles(ends,
                     {{},
                      {{"SYMMETRIC", 0}, {"FOLD", int(fold)}},
                      {{"first", glm::ivec2(rows.window.first, columns.window.first)},
                       {"gap", glm::ivec2(rows.window.length, columns.window.length) - chunk_pixels},
                       {"row_middles", rows.sampled},
                       {"bands", bordered(bands)},
                       {"row_scale", rows.window.scale}}},
                     {.window = glm::ivec2(chunk_pixels),
                      .size = glm::ivec2(chunk_pixels),
                      .invocations = 2 * chunk_pixels,
                      .parts = 4,
                      .has_long_windows = true},
                     {.kind = filter::Result::Kind::scaled, .gain = columns.window.scale});
}

template <class Options>
void fold_rectangle(std::string_view name, Fold fold, const ImageView& source, const ImageView& target,
                    const Options& options) {
    const Radius radius = options.radius;
    filter::require_radius(name, radius);
    const Ends ends = filter::checked_ends(name, source, target, options);
    const Batch batch(ends.gpu());
    if (std::max(radius.x, radius.y) <= filter::max_fused_radius)
        return filter::fold_fused(ends, fold, {2 * radius.x + 1, 2 * radius.y + 1});
    if (radius.x == 0) return fold_columns(ends, fold, radius.y);
    // Tiles take more passes but less memory. Their windows must fill a chunk.
    if (!ends.is_for_cpu() && !ends.is_small() && std::min(radius.x, radius.y) >= chunk_pixels / 2)
        return fold_by_tiles(ends, fold, radius);
    const filter::TwoPasses passes(ends);
    fold_columns(passes.first, fold, radius.x);
    fold_columns(passes.second, fold, radius.y);
}

} // namespace

void box_blur(const ImageView& source, const ImageView& target, const BoxOptions& options) {
    fold_rectangle("box_blur", Fold::sum, source, target, options);
}

void erode(const ImageView& source, const ImageView& target, const MorphologyOptions& options) {
    fold_rectangle("erode", Fold::least, source, target, options);
}

void dilate(const ImageView& source, const ImageView& target, const MorphologyOptions& options) {
    fold_rectangle("dilate", Fold::greatest, source, target, options);
}

} // namespace glisk
