#pragma once

// The sizes and inputs of the `each` rows, for glisk_bench and the CUDA peers. It needs the standard library alone.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace bench {

/// A size that nothing was tuned for. A buffer has as many words as an image has pixels, so both have one floor.
struct OperationSize {
    const char* label;
    int width;
    int height;

    [[nodiscard]] std::size_t count() const { return std::size_t(width) * std::size_t(height); }

    [[nodiscard]] std::string name(const std::string& job, const char* implementation = "glisk") const {
        return "each " + job + '/' + label + '/' + implementation;
    }
};

inline constexpr std::array operation_sizes{OperationSize{"tiny", 33, 31}, OperationSize{"large", 2999, 2003},
                                            OperationSize{"tenfold", 9497, 6329}};

using Word = std::uint32_t;
using HostWords = std::vector<Word>;

inline HostWords ramp(std::size_t size, Word step = 1) {
    HostWords words(size);
    for (std::size_t i = 0; i < size; ++i) words[i] = Word(i) * step;
    return words;
}

/// 0 to size - 1, with each far from its neighbours.
inline const HostWords& scattered(std::size_t size) {
    constexpr std::size_t prime = 2654435761;
    static HostWords words;
    if (words.size() == size) return words;
    words.resize(size);
    for (std::size_t i = 0; i < size; ++i) words[i] = Word(i * prime % size);
    return words;
}

} // namespace bench
