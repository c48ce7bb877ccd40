#pragma once

// The method that glisk_bench and the CUDA programs share. It needs the standard library alone.

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <string_view>

namespace bench {

/// A figure is the median of this many samples, each of which runs batches for at least `sample_seconds`.
inline constexpr int samples = 5;
inline constexpr double sample_seconds = 0.05;

/// Returns the seconds that `count` runs and one finish took.
inline double run_batch(const std::function<void()>& run, const std::function<void()>& finish, int count) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < count; ++i) run();
    finish();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Compiles, fills caches and lets an idle GPU's clock rise. Returns a batch size at which the finish hardly counts.
inline int warm_up(const std::function<void()>& run, const std::function<void()>& finish) {
    constexpr double warm_seconds = 0.3;
    constexpr double batch_seconds = 0.005;
    constexpr int largest_batch = 1 << 20;
    run_batch(run, finish, 1);
    int batch = 1;
    for (double spent = 0; spent < warm_seconds;) {
        const double seconds = run_batch(run, finish, batch);
        if (seconds < batch_seconds) batch = std::min(2 * batch, largest_batch);
        spent += seconds;
    }
    return batch;
}

/// One line of table.awk's input.
inline void print_row(std::string_view name, double milliseconds, std::string_view device) {
    std::cout << name << '\t' << milliseconds << '\t' << device << '\n' << std::flush;
}

} // namespace bench
