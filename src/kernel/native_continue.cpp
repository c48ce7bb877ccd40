#include "kernel/native_continue.hpp"

#include "kernel/trace.hpp"
#include "source/lexer.hpp"
#include "source/shader.hpp"

#include <map>
#include <mutex>

namespace glisk::tracer {
namespace {

/// The line of a traced statement, and that of a stray `continue` in it.
using StrayContinues = std::map<std::uint32_t, std::uint32_t>;

/// Follows the statements of C++ in GLSL's tokens. It gives up at what could hide a bracket, and so never guesses.
class StatementWalk {
public:
    StatementWalk(source::TokenSpan tokens, std::size_t start) : tokens_(tokens), at_(start) {}

    /// The line of the first `continue` that would leave the statement, or 0.
    std::uint32_t find_continue() {
        statement(false, 0);
        return found_;
    }

    /// The line on which the macro's arguments end.
    std::uint32_t end_of_arguments() {
        ++at_;
        skip();
        return tokens_[std::min(at_, tokens_.size()) - 1].where.line;
    }

private:
    [[nodiscard]] std::string_view word() const { return at_ < tokens_.size() ? tokens_[at_].text : ""; }
    [[nodiscard]] bool is_before(std::string_view end) const { return at_ < tokens_.size() && word() != end; }
    void give_up() { at_ = tokens_.size(); }

    // One token, or a pair of brackets.
    void skip() {
        for (int depth = 0; at_ < tokens_.size();) {
            if (word() == "#" || tokens_[at_].kind == source::TokenKind::invalid) return give_up();
            depth += source::is_one_of(word(), {"(", "[", "{"})   ? 1
                     : source::is_one_of(word(), {")", "]", "}"}) ? -1
                                                                  : 0;
            ++at_;
            if (depth < 0) give_up();
            if (depth <= 0) return;
        }
    }

    void skip_past(std::string_view end) {
        while (is_before(end)) skip();
        skip();
    }

    void statement(bool is_in_loop, std::size_t depth) {
        const std::string_view first = word();
        if (first == "continue" && !is_in_loop) found_ = tokens_[at_].where.line;
        if (found_ != 0 || depth > source::max_nesting) return give_up();
        if (first == "{") {
            for (++at_; is_before("}");) statement(is_in_loop, depth + 1);
            ++at_;
        } else if (first == "case" || first == "default") {
            skip_past(":");
        } else if (first == "do" || first == "GLISK_DEFAULT") {
            ++at_;
            statement(is_in_loop || first == "do", depth + 1);
            if (first == "do") skip_past(";");
        } else {
            headed_statement(is_in_loop, depth);
        }
    }

    void headed_statement(bool is_in_loop, std::size_t depth) {
        const std::string_view first = word();
        if (first == ";") return skip();
        skip();
        if (word() == "constexpr") skip();
        if (word() != "(") return skip_past(";");
        skip();
        const bool is_branch = first == "if" || first == "GLISK_IF";
        if (is_branch || source::is_one_of(first, {"switch", "GLISK_SWITCH", "GLISK_CASE"})) {
            statement(is_in_loop, depth + 1);
            if (!is_branch || word() != "else") return;
            ++at_;
            statement(is_in_loop, depth + 1);
        } else {
            // A loop, which may be a macro of the user's; or a call, whose rest passes as a statement.
            statement(true, depth + 1);
        }
    }

    source::TokenSpan tokens_;
    std::size_t at_;
    std::uint32_t found_ = 0;
};

StrayContinues find_stray_continues(std::string_view file) {
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(file, unreadable)) return {};
    source::Sources sources;
    source::Tokens tokens;
    try {
        const std::string text = source::read_file(file);
        if (text.contains("continue")) tokens = source::lex_file(text, std::string(file), sources);
    } catch (const Error&) {
        return {}; // The kernel does not depend on the file.
    }
    StrayContinues strays;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] != "GLISK_IF" && tokens[i] != "GLISK_SWITCH") continue;
        const std::uint32_t stray = StatementWalk(tokens, i).find_continue();
        if (stray == 0) continue;
        // For __LINE__ in a macro, g++ gives the line of its name, and clang++ that of its last bracket.
        strays.emplace(tokens[i].where.line, stray);
        strays.emplace(StatementWalk(tokens, i).end_of_arguments(), stray);
    }
    return strays;
}

} // namespace

void refuse_native_continue(std::string_view file, int line) {
    static std::mutex mutex;
    static std::map<std::string, StrayContinues, std::less<>> files;
    const std::scoped_lock lock(mutex);
    auto known = files.find(file);
    if (known == files.end()) known = files.emplace(file, find_stray_continues(file)).first;
    if (const auto stray = known->second.find(std::uint32_t(line)); stray != known->second.end())
        refuse(file, ':', stray->second, ": this native continue would only end its traced block; use GLISK_CONTINUE");
}

} // namespace glisk::tracer
