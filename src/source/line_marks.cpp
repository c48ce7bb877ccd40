#include "source/line_marks.hpp"

#include "source/expression.hpp"

namespace glisk::source {
namespace {

constexpr std::string_view escape_letters = "ntr\\\"'";
constexpr std::string_view escape_meanings = "\n\t\r\\\"'";
constexpr std::size_t mark_tokens = 6;

bool starts_with_mark(TokenSpan tokens) {
    return tokens.size() > mark_tokens + 1 && tokens[0] == line_mark_name && tokens[1] == "(" &&
           tokens[2].kind == TokenKind::string && tokens[3] == "," && tokens[5] == ")";
}

} // namespace

void apply_line_marks(Tokens& tokens, Sources& sources) {
    struct Marked {
        Location where;
        int depth; ///< Of the parentheses around it.
    };
    std::vector<Marked> open;
    int depth = 0;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        bool opens_call = false;
        if (const TokenSpan rest = TokenSpan(tokens).subspan(i); starts_with_mark(rest)) {
            const std::int64_t line = evaluate_directive(rest.subspan(4, 1), rest[0].where, sources);
            const std::string_view file = sources.keep(string_value(rest.subspan(2, 1), sources));
            open.push_back({{sources.add({file, "", line - 1}), 1}, depth});
            i += mark_tokens;
            opens_call = tokens[i].is_identifier() && tokens[i + 1] == "(";
        }
        Token& token = tokens[kept++] = tokens[i];
        depth += token == "(" ? 1 : token == ")" ? -1 : 0;
        if (open.empty()) continue;
        token.where = open.back().where;
        if (!opens_call && depth <= open.back().depth) open.pop_back();
    }
    tokens.resize(kept);
}

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        if (const std::size_t escape = escape_meanings.find(c); escape != std::string_view::npos) {
            literal.append(1, '\\').append(1, escape_letters[escape]);
        } else {
            literal += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        }
    }
    return literal + '"';
}

std::string string_value(TokenSpan literals, const Sources& sources) {
    std::string text;
    for (const Token& literal : literals) {
        for (std::size_t i = 1; i + 1 < literal.text.size(); ++i) {
            if (literal.text[i] != '\\') {
                text += literal.text[i];
            } else if (const std::size_t escape = escape_letters.find(literal.text[++i]);
                       escape != std::string_view::npos) {
                text += escape_meanings[escape];
            } else {
                sources.fail(literal.where, "a string has no escape '\\", literal.text[i], "'");
            }
        }
    }
    return text;
}

} // namespace glisk::source
