#include "filter/separable.hpp"

#include <algorithm>

namespace glisk::filter {
namespace {

void run_fused(const Ends& ends, KernelCall call, Fold fold, glm::ivec2 window, const Result& result) {
    call.constants.push_back({"FOLD", int(fold)});
    if (ends.is_for_cpu() || std::max(window.x, window.y) <= 3) {
        call.file = "filter/separable_strip.comp";
        const Extent threads = use_strips(ends, call, window, tuned_strip(ends, window, 8));
        return run_kernel(ends, std::move(call), threads, result);
    }
    // 127 rows take just under 16 KiB. Larger tiles have less margin, but fewer fit on a core at once, and are slower.
    constexpr int invocations = 128;
    constexpr int run = 8;
    const int height = invocations - window.y;
    call.file = "filter/separable_shared.comp";
    call.constants.insert(call.constants.end(),
                          {{"WINDOW_WIDTH", window.x}, {"WINDOW_HEIGHT", window.y}, {"RUN", run}, {"HEIGHT", height}});
    const Extent threads(divide_rounding_up(ends.target.width(), run) * invocations,
                         divide_rounding_up(ends.target.height(), height));
    run_kernel(ends, std::move(call), threads, result);
}

} // namespace

void convolve_fused(const Ends& ends, std::span<const float> horizontal, std::span<const float> vertical,
                    const Result& result) {
    const bool is_symmetric = horizontal.size() % 2 == 1 && std::ranges::equal(horizontal, vertical) &&
                              std::equal(horizontal.begin(), horizontal.end(), horizontal.rbegin());
    std::vector<float> weights(horizontal.begin(), horizontal.end());
    weights.insert(weights.end(), vertical.begin(), vertical.end());
    if (is_symmetric) weights.resize(horizontal.size() / 2 + 1);
    run_fused(ends, {{}, {{"SYMMETRIC", is_symmetric ? 1 : 0}}, {{"weights", weights}}}, Fold::weighted,
              {horizontal.size(), vertical.size()}, result);
}

void fold_fused(const Ends& ends, Fold fold, glm::ivec2 window) {
    const Result mean{.kind = Result::Kind::scaled, .gain = 1.f / float(window.x * window.y)};
    run_fused(ends, {{}, {{"SYMMETRIC", 0}}}, fold, window, fold == Fold::sum ? mean : Result{});
}

} // namespace glisk::filter
