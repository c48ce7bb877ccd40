#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace glisk::source {

/// A line of one of the origins in Sources. Origin 0 is text that glisk wrote.
struct Location {
    std::uint32_t origin = 0;
    std::uint32_t line = 0;

    friend bool operator==(const Location&, const Location&) = default;
};

enum class TokenKind : std::uint8_t {
    identifier,
    number,
    symbol,
    string,  ///< With its quotes, or the angle brackets of an #include.
    invalid, ///< A character that GLSL lacks.
    snippet, ///< Any text within a line.
    line,    ///< Any text on a line of its own, such as a #pragma.
};

struct Token {
    std::string_view text{};
    Location where{};
    TokenKind kind = TokenKind::symbol;
    std::uint8_t spaces = 0; ///< Before it; the indentation, for the first on a line.
    bool starts_line = false;
    bool is_painted = false;     ///< It named a macro inside that macro, and so is never expanded.
    bool is_host_double = false; ///< The literal for a C++ double in a Define.

    [[nodiscard]] bool is_identifier() const { return kind == TokenKind::identifier; }
    friend bool operator==(const Token& token, std::string_view other) { return token.text == other; }
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// Indices of tokens, with `end` left out.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] bool empty() const { return begin == end; }
    [[nodiscard]] std::size_t size() const { return end - begin; }
};

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

} // namespace glisk::source
