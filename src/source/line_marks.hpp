#pragma once

// How generated GLSL says which line of another language a piece of it came from.

#include "source/sources.hpp"

namespace glisk::source {

/// `glisk_at("file", 12)` gives its place to the next token, or to the whole of the call that starts there.
inline constexpr std::string_view line_mark_name = "glisk_at";
/// In checked mode, `glisk_element(name, index, length)` is the index if it is in range. If not, it reports that and
/// gives a number far below 0. It is for an array that lies somewhere within a larger one.
inline constexpr std::string_view element_check_name = "glisk_element";

/// Removes the marks, and moves the tokens that they are for.
void apply_line_marks(Tokens& tokens, Sources& sources);

/// A token that string_value() turns back into `text`. Control characters that have no escape become spaces.
std::string string_literal(std::string_view text);
/// The text of adjacent string literals. Throws for an unknown escape.
std::string string_value(TokenSpan literals, const Sources& sources);

} // namespace glisk::source
