#pragma once

#include <glisk/context.hpp>

#include <functional>
#include <string>

namespace bench {

/// The context that benchmarks share.
glisk::Context& gpu();

/// One way to do one job. Its functions own the data, which lives until the next case begins.
struct Case {
    /// Does the job once. It is called many times in a row, and need not wait.
    std::function<void()> run;
    /// Says what is wrong with the result of the last run, or returns an empty string.
    std::function<std::string()> check;
    /// Ends each timed batch.
    std::function<void()> finish = [] { gpu().finish(); };
    /// Empty: the name of gpu()'s device.
    std::string device{};
};

/// A case that has finished when `run` returns.
Case on_cpu(std::function<void()> run, std::function<std::string()> check);

/// Registers a case as `job/input/implementation`. `make` is called only if the filter selects that name.
/// The table sets the implementation `glisk` beside each other one of the same job and input.
void add(const std::string& name, std::function<Case()> make);

/// Holds a topic's add() calls: `const bench::Topic topic([] { bench::add(...); });` at namespace scope.
struct Topic {
    explicit Topic(void (*add_cases)());
};

} // namespace bench
