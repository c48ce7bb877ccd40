// Reductions and scans, whole and by segments.

#include "algorithm/fold.hpp"
#include "support/text.hpp"

#include <glisk/algorithm/histogram.hpp>
#include <glisk/algorithm/reduce.hpp>
#include <glisk/algorithm/segmented.hpp>

namespace glisk::detail {
namespace {

using algo::Aliasing;
using algo::Fold;
using algo::Job;
using algo::Tag;

void reduce_job(Job job, const Destination& result, const Monoid& monoid, Tag tag) {
    if (result.size() != 1)
        fail(Errc::size_mismatch, job.name, ": the result takes one element, but ", result.size(),
             " were given; pass slice(i, 1)");
    job.require_writable(result, "the result", Aliasing::forbidden);
    Fold(job, monoid, tag).reduce(result.range);
}

void prepare_scan(Job& job, ScanKind kind, const Destination& output) {
    job.require_input_size(output.size(), "the output");
    job.set_output(output, Aliasing::in_place);
    if (kind == ScanKind::exclusive) job.macros += "EXCLUSIVE ";
}

// A job over an input and, beside each of its elements, the number of segments that begin there.
struct Segmented {
    Segmented(const char* algorithm, const Source& input, const Source& offsets, const Destination& output)
        : heads(Buffer<std::uint32_t>::scratch(input.context(), input.size)), head_source(source_of(heads)),
          job(algorithm, {{"term", &input}, {"heads", &head_source}}) {
        job.require_context(offsets.context(), "the array of offsets");
        for (const algo::Leaf& leaf : algo::Inputs{{"", &offsets}}.leaves)
            job.require_apart(output.range, "the output", leaf.range, "the offsets");
    }

    Buffer<std::uint32_t> heads;
    Source head_source;
    Job job;
};

} // namespace

void reduce_source(const Source& input, const Destination& result, const Monoid& monoid,
                   const AlgorithmOptions& options) {
    reduce_job({"reduce", {{"term", &input}}, options.count}, result, monoid, Tag::none);
}

void find_extremum(const Source& input, const Destination& index, const Monoid& order,
                   const AlgorithmOptions& options) {
    const char* name = order.kind == OperatorKind::minimum ? "argmin" : "argmax";
    reduce_job({name, {{"term", &input}}, options.count}, index, order, Tag::index);
}

void scan_source(ScanKind kind, const Source& input, const Destination& output, const Monoid& monoid,
                 const AlgorithmOptions& options) {
    Job job(kind == ScanKind::inclusive ? "inclusive_scan" : "exclusive_scan", {{"term", &input}}, options.count);
    prepare_scan(job, kind, output);
    if (input.size > 0) Fold(job, monoid).scan({});
}

void reduce_segments(const Source& input, const Source& offsets, const Destination& totals, const Monoid& monoid) {
    if (offsets.size != totals.size() + 1)
        fail(Errc::size_mismatch, "segmented_reduce: ", totals.size(), " totals need ", totals.size() + 1,
             " offsets, but ", offsets.size, " were given; the last offset is where the last segment ends");
    Segmented segmented("segmented_reduce", input, offsets, totals);
    Job& job = segmented.job;
    job.set_output(totals, Aliasing::forbidden);
    job.macros += "SEGMENT_TOTALS ";
    const Fold fold(job, monoid, Tag::segments);
    if (totals.size() == 0) return;
    const Batch batch(job.gpu);
    if (input.size > 0) histogram_source(offsets, segmented.heads, {});
    // For the empty segments. Through a kernel, since the totals' bytes need not be those of the operator's type.
    const Source identity{.kind = Source::Kind::scalar,
                          .type = monoid.type,
                          .size = totals.size(),
                          .owner = job.gpu,
                          .text = monoid.identity};
    copy_source(identity, totals, {});
    if (input.size > 0) fold.scan({.stores = algo::Stores::anywhere});
}

void scan_segments(ScanKind kind, const Source& input, const Source& offsets, const Destination& output,
                   const Monoid& monoid) {
    Segmented segmented(kind == ScanKind::inclusive ? "segmented_inclusive_scan" : "segmented_exclusive_scan", input,
                        offsets, output);
    prepare_scan(segmented.job, kind, output);
    const Fold fold(segmented.job, monoid, Tag::segments);
    if (input.size == 0) return;
    const Batch batch(segmented.job.gpu);
    histogram_source(offsets, segmented.heads, {});
    fold.scan({});
}

} // namespace glisk::detail
