// The shapes of the sort's kernels. None of them changes a result.
#pragma once

#include <glisk/context.hpp>

#include <cstddef>

namespace glisk::detail {

struct SortShape {
    int threads;
    int items; ///< For each thread.

    [[nodiscard]] std::size_t size() const { return std::size_t(threads) * std::size_t(items); }
};

/// Tests change a context's through `gpu.local<SortTuning>()`.
struct SortTuning {
    explicit SortTuning(const Context& gpu);

    /// Inputs up to this size take one workgroup.
    SortShape small{256, 8};

    // Tiles, of at least 256 threads. These fit the 32 KiB of shared memory that OpenGL 4.3 promises.
    SortShape bare_keys{256, 16}; ///< 32-bit keys, sorted by all their bits, with no values.
    SortShape narrow_keys{256, 16};
    SortShape many_narrow_keys{256, 16}; ///< In place of both of those from `many` keys on.
    std::size_t many = std::size_t{1} << 26;
    SortShape wide_keys{256, 8};
    /// Whether shared atomics serve a subgroup's lanes in order. The kernel checks, so a wrong guess only costs time.
    bool guesses_order = false;

    SortShape histogram{256, 2}; ///< Its items have 16 bytes.
    int histogram_columns = 16;  ///< A power of two from 8 on, each of 1 KiB of shared memory.
    int histogram_groups = 256;

    /// Not needed where workgroups start in the order of their ids. Where they do not, looking back is slow without.
    bool takes_tickets = true;
    int window = 4;         ///< How many earlier tiles a look back reads at once.
    int patience = 1024;    ///< How often it finds a tile silent before it counts that tile itself.
    int withhold_every = 0; ///< For tests: every so many tiles stay silent, as if their workgroups had stalled.

    int serial_threads = 8;
    /// From this many keys on, the serial strategy takes 11 bits in a pass, which needs a larger table than 8 do.
    std::size_t serial_wide_digits_from = std::size_t{1} << 20;
    SortShape merge{64, 32};
};

} // namespace glisk::detail
