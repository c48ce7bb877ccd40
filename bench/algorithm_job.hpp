#pragma once

// The inputs and references that algorithms.cpp and cuda/cub.cu share. It needs the standard library alone.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <numeric>
#include <string>
#include <vector>

namespace bench {

using Words = std::vector<std::uint32_t>;

struct AlgorithmInput {
    enum class Pattern { random, sorted, equal, few };

    const char* label;
    std::size_t size;
    Pattern pattern = Pattern::random;

    [[nodiscard]] std::string name(const std::string& job, const std::string& implementation) const {
        return job + '/' + label + '/' + implementation;
    }

    [[nodiscard]] Words words(std::uint64_t seed = 1) const {
        Words values(size);
        for (std::size_t i = 0; i < size; ++i) {
            std::uint64_t bits = (i + (seed << 32)) * 0x9E3779B97F4A7C15;
            bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
            bits = (bits ^ bits >> 27) * 0x94D049BB133111EB >> 32;
            values[i] = std::uint32_t(pattern == Pattern::random   ? bits
                                      : pattern == Pattern::sorted ? (std::uint64_t{i} << 32) / size
                                      : pattern == Pattern::equal  ? 0x5A5A5A5A
                                                                   : (bits & 3) * 0x55555555);
        }
        return values;
    }

    /// In [0, 1).
    [[nodiscard]] std::vector<float> floats(std::uint64_t seed = 1) const {
        const Words bits = words(seed);
        std::vector<float> values(size);
        std::transform(bits.begin(), bits.end(), values.begin(), [](auto word) { return float(word >> 8) * 0x1p-24f; });
        return values;
    }
};

inline constexpr AlgorithmInput algorithm_sizes[] = {
    {"2^20 random", 1 << 20}, {"2^24 random", 1 << 24}, {"2^28 random", 1 << 28}, {"15000001 random", 15000001}};

/// For the algorithms whose speed depends on the data.
inline constexpr AlgorithmInput algorithm_patterns[] = {{"2^24 sorted", 1 << 24, AlgorithmInput::Pattern::sorted},
                                                        {"2^24 equal", 1 << 24, AlgorithmInput::Pattern::equal},
                                                        {"2^24 few", 1 << 24, AlgorithmInput::Pattern::few}};

inline constexpr AlgorithmInput float_scan_input{"2^24 floats", 1 << 24};
inline constexpr AlgorithmInput fused_input{"2^26 floats", 1 << 26};

/// copy_if keeps the words below this: half of the random ones.
inline constexpr std::uint32_t keep_below = 1U << 31;

inline std::string check_sum(const Words& input, std::uint32_t sum) {
    return sum == std::accumulate(input.begin(), input.end(), 0U) ? "" : "the sum differs";
}

inline std::string check_exclusive_scan(const Words& input, const Words& output) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < input.size(); sum += input[i++])
        if (output[i] != sum) return "element " + std::to_string(i) + " differs";
    return "";
}

inline std::string check_exclusive_scan(const std::vector<float>& input, const std::vector<float>& output) {
    double sum = 0;
    for (std::size_t i = 0; i < input.size(); sum += input[i++])
        if (!(std::abs(output[i] - sum) <= 1e-5 * sum)) return "element " + std::to_string(i) + " differs";
    return "";
}

inline std::string check_kept(const Words& input, const Words& output, std::uint32_t count) {
    std::size_t kept = 0;
    bool is_same = true;
    for (const std::uint32_t word : input) {
        is_same &= (word >= keep_below) | (output[kept] == word);
        kept += word < keep_below ? 1 : 0;
    }
    return is_same && kept == count ? "" : "the kept elements differ";
}

inline std::string check_byte_histogram(const Words& input, const Words& bins) {
    Words expected(256);
    for (const std::uint32_t word : input)
        for (int shift = 0; shift < 32; shift += 8) ++expected[word >> shift & 255];
    return bins == expected ? "" : "the bins differ";
}

/// Of sqrt(a * a + b * b) * c, where these are fused_input's floats with the seeds 1, 2 and 3.
inline std::string check_fused_sum(float sum) {
    const auto a = fused_input.floats(1);
    const auto b = fused_input.floats(2);
    const auto c = fused_input.floats(3);
    double expected = 0;
    for (std::size_t i = 0; i < a.size(); ++i) expected += std::sqrt(a[i] * a[i] + b[i] * b[i]) * c[i];
    return std::abs(sum - expected) <= 1e-5 * expected ? "" : "the sum differs";
}

} // namespace bench
