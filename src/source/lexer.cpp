#include "source/lexer.hpp"

namespace glisk::source {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view operators = "+-*/%<>=!&|^#";
constexpr std::string_view punctuation = "()[]{}.,;:?~";
constexpr int tab_width = 4;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word(char c) { return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_operator(char c) { return operators.contains(c); }

class Lexer {
public:
    /// `joins` holds the offsets at which a line continuation was taken out.
    Lexer(std::string_view text, std::span<const std::size_t> joins, Location start, const Sources& sources)
        : text_(text), joins_(joins), where_(start), sources_(sources) {}

    Tokens run() {
        // One token past the limit is enough for the caller to refuse.
        while (tokens_.size() <= max_tokens && skip_blanks()) {
            const auto [kind, size] = measure(text_.substr(at_));
            tokens_.push_back({text_.substr(at_, size), here(), kind, static_cast<std::uint8_t>(std::min(spaces_, 255)),
                               starts_line_});
            at_ += size;
            spaces_ = 0;
            starts_line_ = false;
        }
        return std::move(tokens_);
    }

private:
    Location here() {
        for (; !joins_.empty() && joins_.front() <= at_; joins_ = joins_.subspan(1)) ++where_.line;
        return where_;
    }

    bool skip_blanks() {
        while (at_ < text_.size()) {
            const std::string_view rest = text_.substr(at_);
            const char c = rest.front();
            if (c == '\n') {
                ++where_.line;
                ++at_;
                spaces_ = 0;
                starts_line_ = true;
            } else if (c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == '\r') {
                spaces_ += c == '\t' ? tab_width : 1;
                ++at_;
            } else if (rest.starts_with(byte_order_mark)) { // Also left in the middle by joining files.
                at_ += byte_order_mark.size();
            } else if (rest.starts_with("//")) {
                at_ += std::min(rest.find('\n'), rest.size());
            } else if (rest.starts_with("/*")) {
                const std::size_t end = rest.find("*/", 2);
                if (end == std::string_view::npos) sources_.fail(here(), "this comment is never closed");
                const std::string_view comment = rest.substr(0, end + 2);
                where_.line += static_cast<std::uint32_t>(std::count(comment.begin(), comment.end(), '\n'));
                at_ += comment.size();
                spaces_ = std::max(spaces_, 1);
            } else {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool follows_include() const {
        const std::size_t count = tokens_.size();
        return count >= 2 && tokens_[count - 1] == "include" && tokens_[count - 2] == "#" &&
               tokens_[count - 2].starts_line;
    }

    [[nodiscard]] std::pair<TokenKind, std::size_t> measure(std::string_view rest) const {
        const char c = rest.front();
        const char second = rest.size() > 1 ? rest[1] : ' ';
        std::size_t size = 1;
        if (is_digit(c) || (c == '.' && is_digit(second))) {
            const bool is_hex = second == 'x' || second == 'X';
            const auto is_exponent_sign = [&] {
                return !is_hex && (rest[size] == '+' || rest[size] == '-') &&
                       (rest[size - 1] == 'e' || rest[size - 1] == 'E');
            };
            while (size < rest.size() && (is_word(rest[size]) || rest[size] == '.' || is_exponent_sign())) ++size;
            return {TokenKind::number, size};
        }
        if (is_word(c)) {
            while (size < rest.size() && is_word(rest[size])) ++size;
            return {TokenKind::identifier, size};
        }
        if (c == '"' || (c == '<' && follows_include())) {
            const char close = c == '"' ? '"' : '>';
            for (; size < rest.size() && rest[size] != '\n'; ++size) {
                if (rest[size] == close) return {TokenKind::string, size + 1};
                if (rest[size] == '\\' && size + 1 < rest.size() && rest[size + 1] != '\n') ++size;
            }
            return {TokenKind::invalid, size};
        }
        if (is_operator(c)) {
            if (rest.starts_with("<<=") || rest.starts_with(">>=")) return {TokenKind::symbol, 3};
            const bool is_pair =
                (second == '=' && c != '#') || (second == c && std::string_view("+-<>&|^#").contains(c));
            return {TokenKind::symbol, is_pair ? 2 : 1};
        }
        return {punctuation.contains(c) ? TokenKind::symbol : TokenKind::invalid, 1};
    }

    std::string_view text_;
    std::span<const std::size_t> joins_;
    Location where_;
    const Sources& sources_;
    Tokens tokens_;
    std::size_t at_ = 0;
    int spaces_ = 0;
    bool starts_line_ = true;
};

void require_text(std::string_view bytes, std::string_view name) {
    if (bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03"))
        detail::fail(Errc::bad_file, name, ": this is a SPIR-V binary; glisk takes the GLSL that it was made from");
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        detail::fail(Errc::bad_file, name, ": this is UTF-16 text; save it as UTF-8");
    if (bytes.contains('\0'))
        detail::fail(Errc::bad_file, name, ": this has zero bytes, so it is UTF-16 or not text; save it as UTF-8");
}

std::string with_plain_line_ends(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t at = 0; (at = bytes.find('\r')) != std::string_view::npos; bytes.remove_prefix(at + 1)) {
        text += bytes.substr(0, at);
        if (bytes.substr(at + 1, 1) != "\n") text += '\n';
    }
    text += bytes;
    return text;
}

} // namespace

Tokens lex_file(std::string_view bytes, std::string name, Sources& sources) {
    if (bytes.size() > max_source_bytes)
        detail::fail(Errc::limit_exceeded, name, ": the shader has ", bytes.size(), " bytes; the limit is 16 MiB");
    if (bytes.ends_with('\0')) bytes.remove_suffix(1); // An array that holds a C string.
    require_text(bytes, name);
    if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
    std::string_view text = sources.keep(with_plain_line_ends(bytes));
    const Location start{sources.add({sources.keep(std::move(name)), text}), 1};

    std::vector<std::size_t> joins;
    std::string joined;
    for (std::size_t at = 0; (at = text.find("\\\n")) != std::string_view::npos; text.remove_prefix(at + 2)) {
        joined += text.substr(0, at);
        joins.push_back(joined.size());
    }
    if (!joins.empty()) text = sources.keep(std::move(joined.append(text)));
    Tokens tokens = Lexer(text, joins, start, sources).run();
    sources.count_lexed(bytes.size(), tokens.size(), tokens.empty() ? start : tokens.back().where);
    return tokens;
}

Tokens lex_fragment(std::string_view text, Location where, const Sources& sources) {
    Tokens tokens = Lexer(text, {}, where, sources).run();
    for (Token& token : tokens) {
        token.where = where;
        token.starts_line = false;
    }
    return tokens;
}

bool needs_space(const Token& left, const Token& right) {
    if (left.text.empty() || right.text.empty()) return false;
    if (left.text.data() + left.text.size() == right.text.data()) return false; // The lexer parted them as they stand.
    const char a = left.text.back();
    const char b = right.text.front();
    if (left.kind == TokenKind::number && (b == '.' || is_word(b))) return true;
    return (is_word(a) && is_word(b)) || (is_operator(a) && is_operator(b)) || (a == '.' && is_digit(b));
}

std::string spell(TokenSpan tokens) {
    std::string text;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (i > 0 && (tokens[i].spaces > 0 || needs_space(tokens[i - 1], tokens[i]))) text += ' ';
        text += tokens[i].text;
    }
    return text;
}

} // namespace glisk::source
