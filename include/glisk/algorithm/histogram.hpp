#pragma once

#include <glisk/algorithm/map.hpp>

namespace glisk {

struct HistogramOptions {
    double lower = 0;
    std::optional<double> upper{}; ///< Empty: each bin is 1 wide.
    GpuCount count{};              ///< Use only this many elements of the input.
};

namespace detail {
void histogram_source(const Source& input, const View<std::uint32_t>& bins, const HistogramOptions& options);
}

/// Sets `bins` to the number of values in each of that many equal parts of [lower, upper). Values outside it, and NaN,
/// are not counted. For integers the bounds are whole numbers and the bins are exact. Does not wait.
template <Input In>
void histogram(const In& input, const View<std::uint32_t>& bins, const HistogramOptions& options = {}) {
    using T = In::value_type;
    static_assert(std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) <= 4 && !std::is_same_v<T, bool>),
                  "a histogram counts floats, or integers of up to 32 bits: map each element to one");
    detail::histogram_source(detail::source_of(input), bins, options);
}

} // namespace glisk
