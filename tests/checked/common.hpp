#pragma once

#include "support/support.hpp"

#include <glisk/glisk.hpp>

#include <algorithm>
#include <numeric>

namespace test {

inline glisk::Context& checked_gpu() {
    static glisk::Context context({.checked = true});
    return context;
}

/// One group of 64 runs `body`, which knows its index `i`, with `data` holding 0 to 63 and `zero` as a uniform.
struct Sample {
    std::string name;
    std::string globals;
    std::string body;
    std::string message{}; ///< A part of the error.

    [[nodiscard]] std::string text() const {
        return "layout(local_size_x = 64) in;\nbuffer Data { int data[]; };\nuniform int zero;\n" + globals +
               "\nvoid main() {\nint i = getGlobalId().x;\n" + body + "\n}\n";
    }

    /// "sample:LINE" for the line that holds `mark`.
    [[nodiscard]] std::string place_of(std::string_view mark) const {
        const std::string before = text().substr(0, text().find(mark));
        return "sample:" + std::to_string(std::count(before.begin(), before.end(), '\n') + 1);
    }

    void run(const glisk::Buffer<int>& data) const {
        const glisk::Program program(data.context(), text(), {.label = "sample"});
        program.dispatch(64, {{"data", data}, {"zero", 0}});
    }
};

inline std::vector<int> ramp(std::size_t count = 64) {
    std::vector<int> values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

} // namespace test
