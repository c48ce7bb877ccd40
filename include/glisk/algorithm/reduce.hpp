#pragma once

// A reduction gives the same bits on every run on one device. Float sums are compensated.

#include <glisk/algorithm/operator.hpp>

namespace glisk {

/// What argmin_into() and argmax_into() write when there is no element to choose.
inline constexpr std::uint32_t no_index = 0xffffffff;

namespace detail {

void reduce_source(const Source& input, const Destination& result, const Monoid& monoid,
                   const AlgorithmOptions& options);
void find_extremum(const Source& input, const Destination& index, const Monoid& order, const AlgorithmOptions& options);

template <OperatorKind Kind, class In>
void extremum_into(const In& input, const View<std::uint32_t>& index, const AlgorithmOptions& options) {
    static_assert(std::is_arithmetic_v<Total<In>>, "argmin and argmax compare numbers: map each element to one");
    find_extremum(source_of(input), target_for<std::uint32_t>(index), builtin_monoid<Kind, Total<In>>(), options);
}

template <OperatorKind Kind, class In>
std::optional<std::size_t> extremum(const In& input, const AlgorithmOptions& options) {
    const auto index = Buffer<std::uint32_t>::scratch(input.context(), 1);
    extremum_into<Kind>(input, index, options);
    const std::uint32_t found = index.read()[0];
    return found == no_index ? std::nullopt : std::optional<std::size_t>(found);
}

} // namespace detail

/// Writes the total to `result`, which has one element. That of no elements is the identity. Does not wait.
template <Input In>
void reduce_into(const In& input, const View<Total<In>>& result, const Operator<Total<In>>& op = plus,
                 const AlgorithmOptions& options = {}) {
    detail::reduce_source(detail::source_of(input), detail::target_for<Total<In>>(result), op.monoid(), options);
}

/// The same, returned. Waits for the GPU.
template <Input In>
[[nodiscard]] Total<In> reduce(const In& input, const Operator<Total<In>>& op = plus,
                               const AlgorithmOptions& options = {}) {
    const auto result = Buffer<Total<In>>::scratch(input.context(), 1);
    reduce_into(input, result, op, options);
    return result.read()[0];
}

/// The index of the first least or greatest element, ignoring NaN; none if nothing else is there. Waits for the GPU.
template <Input In>
[[nodiscard]] std::optional<std::size_t> argmin(const In& input, const AlgorithmOptions& options = {}) {
    return detail::extremum<detail::OperatorKind::minimum>(input, options);
}
template <Input In>
[[nodiscard]] std::optional<std::size_t> argmax(const In& input, const AlgorithmOptions& options = {}) {
    return detail::extremum<detail::OperatorKind::maximum>(input, options);
}

/// The same, or no_index, written to the one element of `index`. Does not wait.
template <Input In>
void argmin_into(const In& input, const View<std::uint32_t>& index, const AlgorithmOptions& options = {}) {
    detail::extremum_into<detail::OperatorKind::minimum>(input, index, options);
}
template <Input In>
void argmax_into(const In& input, const View<std::uint32_t>& index, const AlgorithmOptions& options = {}) {
    detail::extremum_into<detail::OperatorKind::maximum>(input, index, options);
}

} // namespace glisk
