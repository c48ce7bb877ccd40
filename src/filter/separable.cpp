#include "filter/separable.hpp"

namespace glisk::filter {
namespace {

/// The pixels of a row that an invocation convolves in registers.
constexpr int run = 8;

struct GroupShape {
    std::string_view kernel;
    int width = 0;
    int height = 0;
};

GroupShape group_shape(Tuning tuning, int radius) {
    // One run for each of the eight invocations that llvmpipe executes together.
    if (tuning == Tuning::cpu) return {"filter/separable_cpu.comp", 8 * run, 256};
    // 127 rows take just under 16 KiB. Larger tiles have less margin, but fewer fit on a core at once, and are slower.
    return {"filter/separable_gpu.comp", run, 127 - 2 * radius};
}

} // namespace

void convolve_separable(const SampledImage& source, const ImageView& target, const PixelCoding& coding,
                        std::span<const float> weights) {
    const Context& gpu = target.context();
    const int radius = int(weights.size()) - 1;
    const GroupShape shape = group_shape(gpu.info().tuning, radius);
    const auto program =
        pass_program(gpu, shape.kernel, coding, {{"RADIUS", radius}, {"RUN", run}, {"HEIGHT", shape.height}});
    const Extent groups((target.width() + shape.width - 1) / shape.width,
                        (target.height() + shape.height - 1) / shape.height);
    write_target(source.image, target, [&](const ImageView& output) {
        program->dispatch_groups(groups, {{"source", source}, {"target", output}, {"weights", weights}});
    });
}

} // namespace glisk::filter
