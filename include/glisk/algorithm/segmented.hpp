#pragma once

// Segment s holds the elements from `offsets[s]` up to but not including `offsets[s + 1]`. Offsets are std::uint32_t
// in ascending order; one past the input's end counts as its end. The time does not depend on the segments' lengths.
// None of these waits.

#include <glisk/algorithm/scan.hpp>

namespace glisk {

namespace detail {

void reduce_segments(const Source& input, const Source& offsets, const Destination& totals, const Monoid& monoid);
void scan_segments(ScanKind kind, const Source& input, const Source& offsets, const Destination& output,
                   const Monoid& monoid);

template <Input In> decltype(auto) offsets_of(const In& offsets) {
    static_assert(std::is_same_v<typename In::value_type, std::uint32_t>, "the offsets of segments are std::uint32_t");
    return source_of(offsets);
}

} // namespace detail

/// `totals[s]` is the total of segment s, or the identity if that is empty. There is one more offset than totals.
template <Input In, Input Offsets, class Out>
void segmented_reduce(const In& input, const Offsets& offsets, const View<Out>& totals,
                      const Operator<Total<In>>& op = plus) {
    detail::reduce_segments(detail::source_of(input), detail::offsets_of(offsets),
                            detail::target_for<Total<In>>(totals), op.monoid());
}

/// Scans that start afresh at each offset. `output` has the size of `input`, and may be that input.
template <Input In, Input Offsets, class Out>
void segmented_inclusive_scan(const In& input, const Offsets& offsets, const View<Out>& output,
                              const Operator<Total<In>>& op = plus) {
    detail::scan_segments(detail::ScanKind::inclusive, detail::source_of(input), detail::offsets_of(offsets),
                          detail::target_for<Total<In>>(output), op.monoid());
}

template <Input In, Input Offsets, class Out>
void segmented_exclusive_scan(const In& input, const Offsets& offsets, const View<Out>& output,
                              const Operator<Total<In>>& op = plus) {
    detail::scan_segments(detail::ScanKind::exclusive, detail::source_of(input), detail::offsets_of(offsets),
                          detail::target_for<Total<In>>(output), op.monoid());
}

} // namespace glisk
