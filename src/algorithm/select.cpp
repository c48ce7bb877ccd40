#include "algorithm/fold.hpp"
#include "support/text.hpp"

#include <glisk/algorithm/select.hpp>

namespace glisk::detail {

void select_source(Selection selection, const Source& input, const Source* keep, const Destination& output,
                   const View<std::uint32_t>& count, const AlgorithmOptions& options) {
    using algo::Aliasing;
    const bool is_partition = selection == Selection::partition;
    const char* name = is_partition ? "partition" : keep != nullptr ? "copy_if" : "unique";
    const algo::Field test = keep != nullptr ? algo::Field{"keep", keep} : algo::Field{"previous", &input, true};
    algo::Job job(name, {{"value", &input}, test}, options.count);
    if (output.size() < input.size)
        fail(Errc::size_mismatch, name, ": the input holds ", input.size,
             " elements, and all may be kept, but the output holds ", output.size(), "; make it at least as long");
    if (count.empty()) fail(Errc::size_mismatch, name, ": the buffer for the count is empty; give it one element");
    const Destination kept = target_for<std::uint32_t>(count.slice(0, 1));
    const bool is_in_place = job.require_writable(output, "the output", Aliasing::in_place);
    job.require_apart(kept.range, "the count", output.range, "the output");

    // The new count may replace the old one, which kernels still read while it is written.
    std::optional<Buffer<std::uint32_t>> old_count;
    if (options.count && options.count.view().overlaps(count.slice(0, 1)))
        job.count = old_count.emplace(Buffer<std::uint32_t>::scratch(job.gpu, 1));
    job.require_writable(kept, "the count", Aliasing::forbidden);
    const Batch batch(job.gpu);
    if (old_count) copy(options.count.view(), *old_count);

    // A tile's output lands on earlier tiles, which may not have been read yet.
    const BufferRange written = output.range.slice(0, input.size, output.type->size);
    std::optional<Buffer<std::byte>> between;
    if (is_in_place) between = Buffer<std::byte>::scratch(job.gpu, written.bytes);
    job.output = Destination{between ? between->range() : written, output.type};

    job.macros += keep != nullptr ? "SELECT " : "SELECT UNIQUE ";
    const Monoid counting = builtin_monoid<OperatorKind::plus, std::uint32_t>();
    const algo::Fold fold(job, counting);
    if (is_partition) fold.reduce(kept.range);
    fold.scan({.stores = algo::Stores::anywhere, .count = &kept.range, .is_partition = is_partition});
    if (between)
        copy_source({.type = output.type, .size = input.size, .range = between->range()}, {written, output.type},
                    {is_partition ? job.count : GpuCount(count)});
}

} // namespace glisk::detail
