#pragma once

#include "source/syntax.hpp"

#include <map>

namespace glisk::source {

/// Changes to a shader's tokens. They are applied only in print(), so every pass sees the user's own tokens and
/// indices.
class Edits {
public:
    Edits(const Syntax& syntax, Sources& sources) : syntax_(syntax), sources_(sources), erased_(syntax.size()) {}

    /// Puts text before the token, on its line, and after what was inserted there earlier.
    void insert(std::size_t index, std::string text);
    /// The same for tokens that keep their own lines.
    void insert(std::size_t index, TokenSpan tokens);
    /// Puts a line of text before the token. Errors in it are reported at `where`.
    void insert_line(std::size_t index, std::string text, Location where = {});
    void erase(Range range);
    /// The text follows all that is inserted before the range, by any pass.
    void replace(Range range, std::string text);

    /// The text, with the user's lines and indentation. `lines` gets the location of each line.
    [[nodiscard]] std::string print(std::vector<Location>& lines) const;

    /// An index before all that is inserted at 0, for what must lead the shader.
    static constexpr std::size_t top = static_cast<std::size_t>(-1);

private:
    Token snippet(std::size_t index, std::string text);

    const Syntax& syntax_;
    Sources& sources_;
    std::vector<bool> erased_;
    std::map<std::size_t, Tokens> inserted_;
    std::map<std::size_t, Token> replacements_;
};

} // namespace glisk::source
