#pragma once

// Algorithms that make or follow indices. An output overlaps no input. None of these waits.

#include <glisk/algorithm/map.hpp>

namespace glisk {

namespace detail {

void iota_into(const Destination& output, const Source& first, const Source& step);
void gather_source(const Source& values, const Source& places, const Destination& output,
                   const AlgorithmOptions& options);
void scatter_source(const Source& values, const Source& places, const Destination& output,
                    const AlgorithmOptions& options);
void search_source(const Source& sorted, const Source& needles, const Destination& places,
                   const AlgorithmOptions& options);

template <Input In> decltype(auto) places_of(const In& places) {
    using T = In::value_type;
    static_assert(std::is_integral_v<T> && sizeof(T) <= 4 && !std::is_same_v<T, bool>,
                  "indices are integers of up to 32 bits");
    return source_of(places);
}

} // namespace detail

/// `output[i] = first + i * step`.
template <class T>
void iota(const View<T>& output, std::type_identity_t<T> first = 0, std::type_identity_t<T> step = 1) {
    static_assert(std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) == 4),
                  "iota writes floats or 32-bit integers: for another type, map indices()");
    detail::iota_into(detail::target_for<T>(output), detail::argument_source(first), detail::argument_source(step));
}

/// `output[i] = values[places[i]]`. Where the index is out of range, `output[i]` stays as it was.
template <Input Values, Input Places, class Out>
void gather(const Values& values, const Places& places, const View<Out>& output, const AlgorithmOptions& options = {}) {
    detail::gather_source(detail::source_of(values), detail::places_of(places),
                          detail::target_for<typename Values::value_type>(output), options);
}

/// `output[places[i]] = values[i]`, skipping an index that is out of range. If two are equal, each word of that element
/// comes from either value.
template <Input Values, Input Places, class Out>
void scatter(const Values& values, const Places& places, const View<Out>& output,
             const AlgorithmOptions& options = {}) {
    detail::scatter_source(detail::source_of(values), detail::places_of(places),
                           detail::target_for<typename Values::value_type>(output), options);
}

/// `places[i]` is the number of elements of `sorted`, which ascends, that are less than `needles[i]`.
template <Input Sorted, Input Needles>
void lower_bound(const Sorted& sorted, const Needles& needles, const View<std::uint32_t>& places,
                 const AlgorithmOptions& options = {}) {
    static_assert(std::is_same_v<typename Sorted::value_type, typename Needles::value_type> &&
                      std::is_arithmetic_v<typename Sorted::value_type>,
                  "lower_bound compares numbers of one type: map the elements to that");
    detail::search_source(detail::source_of(sorted), detail::source_of(needles),
                          detail::target_for<std::uint32_t>(places), options);
}

} // namespace glisk
