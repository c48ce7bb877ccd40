#include "filter/median_network.hpp"
#include "filter/separable.hpp"
#include "support/text.hpp"

#include <glisk/filter/rank.hpp>

#include <map>

namespace glisk {
namespace {

/// The search of a larger window could meet llvmpipe's cap on loops.
constexpr int max_median_radius = 32;

/// A context's networks by radius, written on first use.
struct MedianNetworks {
    explicit MedianNetworks(const Context& /*gpu*/) {}

    std::map<int, filter::MedianNetwork> by_radius;
};

void median_by_network(const filter::Ends& ends, int radius) {
    filter::MedianNetwork& network = ends.gpu().local<MedianNetworks>().by_radius[radius];
    if (network.kept_count == 0) network = filter::median_network(radius);
    const bool by_channel = ends.coding.channels > 1 && radius > 3;
    filter::KernelCall call{"filter/median_network.comp",
                            {{"BY_CHANNEL", by_channel ? 1 : 0},
                             {"KEPT_COUNT", network.kept_count},
                             {"START", radius, network.start},
                             {"EVEN_ROW", radius, network.even_row},
                             {"ODD_ROW", radius, network.odd_row}}};
    const glm::ivec2 window(2 * radius + 1);
    filter::Strip strip = tuned_strip(ends, window, radius == 1 ? 4 : 1, 2);
    if (radius > 3) strip.width = 1;
    const Extent threads = use_strips(ends, call, window, strip);
    run_kernel(ends, std::move(call), threads);
}

void median_by_search(const filter::Ends& ends, int radius) {
    filter::KernelCall call{.file = "filter/median_search.comp",
                            .arguments = {{"window_size", glm::ivec2(2 * radius + 1)}}};
    const Extent threads = use_strips(ends, call, {0, 0}, {.height = 4, .group = {16, 4}});
    run_kernel(ends, std::move(call), threads);
}

} // namespace

void median(const ImageView& source, const ImageView& target, const MedianOptions& options) {
    constexpr std::string_view name = "median";
    filter::require_radius(name, options.radius);
    if (options.radius > max_median_radius)
        detail::fail(Errc::limit_exceeded, name, ": radius is ", options.radius, ", but may be ", max_median_radius,
                     " at most, as the time grows with its square; shrink the image first");
    const filter::Ends ends = filter::checked_ends(name, source, target, options);

    const Batch batch(ends.gpu());
    if (options.radius == 0) return fold_fused(ends, filter::Fold::least, {1, 1});
    if (options.radius <= 5) return median_by_network(ends, options.radius);
    median_by_search(ends, options.radius);
}

} // namespace glisk
