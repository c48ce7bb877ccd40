#pragma once

#include "source/sources.hpp"

namespace glisk::source {

/// The tokens of a file's bytes, which become a new origin. Throws if they are not text.
Tokens lex_file(std::string_view bytes, std::string name, Sources& sources);

/// The tokens of `text`, which must outlive them, all placed at `where`.
Tokens lex_fragment(std::string_view text, Location where, const Sources& sources);

/// Whether `right` must be set apart from `left` to be read as the same two tokens.
bool needs_space(const Token& left, const Token& right);

/// The tokens on one line.
std::string spell(TokenSpan tokens);

} // namespace glisk::source
