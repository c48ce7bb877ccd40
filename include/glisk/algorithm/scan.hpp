#pragma once

// A scan's output has the size of its input, and may be that input. It has the same bits on every run on one device.
// None of these waits.

#include <glisk/algorithm/operator.hpp>

namespace glisk {

namespace detail {

enum class ScanKind { inclusive, exclusive };

void scan_source(ScanKind kind, const Source& input, const Destination& output, const Monoid& monoid,
                 const AlgorithmOptions& options);

} // namespace detail

/// `output[i]` is the total of the elements up to and including i.
template <Input In, class Out>
void inclusive_scan(const In& input, const View<Out>& output, const Operator<Total<In>>& op = plus,
                    const AlgorithmOptions& options = {}) {
    detail::scan_source(detail::ScanKind::inclusive, detail::source_of(input), detail::target_for<Total<In>>(output),
                        op.monoid(), options);
}

/// `output[i]` is the total of the elements before i, and so `output[0]` is the identity.
template <Input In, class Out>
void exclusive_scan(const In& input, const View<Out>& output, const Operator<Total<In>>& op = plus,
                    const AlgorithmOptions& options = {}) {
    detail::scan_source(detail::ScanKind::exclusive, detail::source_of(input), detail::target_for<Total<In>>(output),
                        op.monoid(), options);
}

} // namespace glisk
