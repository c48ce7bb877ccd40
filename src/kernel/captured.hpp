#pragma once

// A host value that a kernel captures is a literal in its text, so one that changes each frame would compile a program
// each frame. After a few texts that differ only in literals, those literals become uniforms.

#include <glisk/argument.hpp>

#include <string>
#include <unordered_map>
#include <vector>

namespace glisk::tracer {

/// The text without the printer's marks.
std::string plain_text(std::string_view marked);

/// The literals that one context has seen in each kernel.
class CapturedValues {
public:
    explicit CapturedValues(const Context&) {}

    /// The text to compile. It may declare more uniforms after all others, whose values are added to `arguments`.
    std::string text_for(std::string_view marked, std::vector<Argument>& arguments);

private:
    struct History {
        std::vector<std::vector<std::string>> compiled;
        std::vector<bool> varies;
        std::size_t oversized = 0;
    };

    std::unordered_map<std::string, History> kernels_; ///< By their text without the literals.
};

} // namespace glisk::tracer
