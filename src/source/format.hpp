#pragma once

#include "source/sources.hpp"

namespace glisk::source {

/// One `%` of a format, with the text before it.
struct Conversion {
    std::string text_before;
    std::string options; ///< The flags, the width and the precision.
    char letter = 'd';
    std::size_t components = 1;
    bool is_double = false;

    [[nodiscard]] bool is_integer() const { return std::string_view("diuoxX").contains(letter); }
    [[nodiscard]] std::size_t words() const { return components * (is_double ? 2 : 1); }
};

/// The format of a kernel's printf: C's, with `v2` to `v4` before the letter for a vector.
struct PrintFormat {
    std::vector<Conversion> conversions;
    std::string text_after;

    /// From adjacent string literals. Throws if it is not valid.
    static PrintFormat parse(TokenSpan literals, const Sources& sources);

    /// How many words its arguments take.
    [[nodiscard]] std::size_t words() const;
    [[nodiscard]] std::string render(std::span<const std::uint32_t> arguments) const;
};

} // namespace glisk::source
