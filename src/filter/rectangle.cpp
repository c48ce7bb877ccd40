// Box blur, erosion and dilation: the filters that fold a rectangle with no weights.

#include "filter/separable.hpp"

#include <glisk/filter/blur.hpp>
#include <glisk/filter/rank.hpp>

#include <algorithm>

namespace glisk {
namespace {

using filter::Ends;
using filter::Fold;
using filter::PixelCoding;

/// The pixels of an invocation in long_window.comp, and of a cell.
constexpr int chunk_pixels = 16;

/// What stands for the part of a box that is not read: BEYOND in long_window.comp.
enum class Beyond { nothing, border, totals };

/// The windows of one pass down the columns.
struct LongWindow {
    Fold fold = Fold::sum;
    int first = 0;
    int length = 0;
    float scale = 1.f;
    Beyond beyond = Beyond::nothing;
    float repeats = 0.f;
    std::optional<SampledImage> totals{};
};

// NOLINTNEXTLINE(misc-no-recursion): each level has a sixteenth of the last one's length.
void fold_long_windows(const Ends& ends, const LongWindow& window) {
    // Up to these lengths, reading the middle of a window costs less than another pass.
    constexpr int most_pixels_read = 48;
    constexpr int most_cells_read = 24;
    static_assert(most_cells_read >= chunk_pixels, "a window of cells must fill a chunk");
    const PixelCoding coarse = ends.coding.to_intermediate();
    const int chunks = filter::divide_rounding_up(ends.target.height(), chunk_pixels);
    const int middle = window.length - chunk_pixels;
    const int cells_in_middle = middle > most_pixels_read ? middle / chunk_pixels : 0;
    const std::vector<filter::Constant> constants{{"CHUNK", chunk_pixels}, {"FOLD", int(window.fold)}};

    std::optional<Image> cells;
    int cells_read = cells_in_middle;
    if (cells_in_middle > 0) {
        cells = scratch_floats(ends, {ends.target.width(), chunks + cells_in_middle - 1});
        filter::run_kernel({ends.source, *cells, coarse, ends.is_transposed},
                           {"filter/long_window_cells.comp", constants, {{"first", window.first + chunk_pixels}}},
                           cells->size());
    }
    if (cells && cells_in_middle > most_cells_read) {
        Image middles = scratch_floats(ends, {ends.target.width(), chunks});
        fold_long_windows({bordered(*cells), middles, coarse.from_intermediate()},
                          {.fold = window.fold, .length = cells_in_middle});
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
                             {"cell_pixels", cells_in_middle * chunk_pixels},
                             {"scale", window.scale},
                             {"totals", window.totals.value_or(ends.source)},
                             {"repeats", window.repeats}}};
    call.constants.push_back({"BEYOND", int(window.beyond)});
    filter::run_kernel(ends, std::move(call), {ends.target.width(), chunks});
}

void fold_columns(const Ends& ends, Fold fold, int radius) {
    if (radius <= filter::max_fused_radius) return filter::fold_fused(ends, fold, {1, 2 * radius + 1});

    // A window that reaches `whole` pixels to each side holds the whole column and its border, wherever it lies.
    const int pixels = ends.target.height();
    const int whole = pixels * filter::divide_rounding_up(chunk_pixels, pixels);
    const Wrap wrap = ends.source.sampler.wrap;
    LongWindow window{.fold = fold};
    int reach = std::min(radius, whole);
    std::optional<Image> totals;
    if (fold == Fold::sum) window.scale = float(1 / (2.0 * radius + 1));
    if (fold == Fold::sum && radius > whole && (wrap == Wrap::clamp || wrap == Wrap::border)) {
        window.beyond = Beyond::border;
        window.repeats = float(radius - reach);
    } else if (fold == Fold::sum && radius > whole) {
        // Any 2 * whole pixels in a row add up to the same, wrapped or mirrored. Such periods come off both ends.
        const int period = 2 * whole;
        reach = chunk_pixels + (radius - chunk_pixels) % period;
        totals = scratch_floats(ends, {ends.target.width(), 1});
        fold_long_windows({ends.source, *totals, ends.coding.to_intermediate(), ends.is_transposed},
                          {.length = period});
        window.beyond = Beyond::totals;
        window.totals = bordered(*totals);
        window.repeats = 2 * float(radius - reach) / float(period);
    }
    window.first = -reach;
    window.length = 2 * reach + 1;
    fold_long_windows(ends, window);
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
