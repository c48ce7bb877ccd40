#include "source/preprocessor.hpp"

#include "source/dialect.hpp"
#include "source/expression.hpp"
#include "source/files.hpp"
#include "source/lexer.hpp"
#include "source/line_marks.hpp"
#include "source/macros.hpp"

#include <limits>

namespace glisk::source {
namespace {

constexpr std::size_t max_include_depth = 64;
// What an #include counts towards the limit on size, so that includes of nothing come to an end too.
constexpr std::size_t include_cost = 128;

std::string_view unquoted(const Token& string) { return string.text.substr(1, string.text.size() - 2); }

class Preprocessor {
public:
    Preprocessor(const Request& request, Sources& sources, std::vector<std::filesystem::path>& files)
        : dialect_(request.dialect), sources_(sources), files_(request, sources, files), macros_(sources) {
        macros_.predefine("__VERSION__", compiled_version(0, dialect_));
        macros_.predefine("GL_core_profile", 1);
        macros_.predefine("GL_COMPUTE_SHADER", 1);
        if (request.checks.bounds) macros_.predefine("GLISK_CHECKED", 1);
        for (const std::string& name : dialect_.extensions) macros_.predefine(name, 1);
        for (const std::string_view name : provided_extensions()) macros_.predefine(name, 1);
        for (const Define& define : request.options.defines) macros_.define(define);
        frames_.push_back({&files_.root()});
    }

    Preprocessed run() {
        Tokens& tokens = result_.tokens = macros_.expand([this] { return next(); });
        apply_line_marks(tokens, sources_);
        std::size_t kept = 0;
        for (const Token& token : tokens) {
            if (token.kind == TokenKind::line) {
                result_.pragmas.push_back({kept, token});
            } else {
                require_glsl(token);
                tokens[kept++] = token;
            }
        }
        tokens.resize(kept);
        return std::move(result_);
    }

private:
    struct Condition {
        Location where;
        bool is_live;
        bool is_settled; ///< No later branch can be taken.
        bool has_else = false;
    };

    struct Frame {
        File* file;
        std::size_t token = 0;
        std::size_t directive = 0;
        std::uint32_t origin = 0; ///< Of the last #line.
        std::vector<Condition> conditions{};

        [[nodiscard]] bool is_live() const { return conditions.empty() || conditions.back().is_live; }

        [[nodiscard]] Token at(std::size_t index) const {
            Token found = file->tokens[index];
            if (origin != 0) found.where.origin = origin;
            return found;
        }
    };

    // The driver preprocesses our text again, and must find nothing to do.
    void require_glsl(const Token& token) const {
        if (token.text.starts_with('#'))
            sources_.fail(token.where, "'#' is out of place: a directive starts its line, and no macro can make one");
        if (token.kind != TokenKind::invalid) return;
        if (token.text.front() < ' ' || token.text.front() > '~')
            sources_.fail(token.where, "only a comment may hold characters that are not printable ASCII; look for a "
                                       "no-break space, a curly quote or a long dash");
        if (token == "\\")
            sources_.fail(token.where, "'\\' continues a line only if nothing follows it, not even a space");
        sources_.fail(token.where, "'", token.text.front(), "' is not part of GLSL");
    }

    std::optional<Token> next() {
        while (!frames_.empty()) {
            Frame& frame = frames_.back();
            const File& file = *frame.file;
            const bool is_last = frame.directive == file.directives.size();
            const Range directive = is_last ? Range{file.tokens.size(), 0} : file.directives[frame.directive];
            if (frame.token < directive.begin && frame.is_live()) {
                const Token token = frame.at(frame.token++);
                sources_.spend(token.text.size(), token.where);
                return token;
            }
            if (is_last) {
                if (!frame.conditions.empty()) sources_.fail(frame.conditions.back().where, "this #if has no #endif");
                frames_.pop_back();
                continue;
            }
            frame.token = directive.end;
            ++frame.directive;
            if (const std::optional<Token> passed_on = obey(frame, directive)) return passed_on;
        }
        return std::nullopt;
    }

    std::optional<Token> obey(Frame& frame, Range directive) {
        const Location where = frame.at(directive.begin).where;
        sources_.spend(1, where);
        if (directive.size() == 1) return std::nullopt;
        const std::string_view name = frame.at(directive.begin + 1).text;
        const Range rest{directive.begin + 2, directive.end};
        if (branch(frame, name, rest, where) || !frame.is_live()) return std::nullopt;

        const Tokens operands = read(frame, rest);
        if (name == "define") {
            macros_.define(operands, where);
        } else if (name == "undef") {
            macros_.undefine(macro_name(operands, where));
        } else if (name == "include") {
            include(operands, where);
        } else if (name == "version") {
            version(operands, where);
        } else if (name == "extension") {
            if (operands.size() < 3 || !operands[0].is_identifier() || operands[1] != ":" ||
                !is_one_of(operands[2].text, {"require", "enable", "warn", "disable"}))
                sources_.fail(where, "expected '#extension NAME : require', or enable, warn or disable");
            result_.extensions.push_back({operands[0].text, operands[2].text, where});
        } else if (name == "line") {
            renumber(frame, macros_.expand_operands(operands), frame.at(directive.end - 1).where);
        } else if (name == "pragma") {
            return pragma(frame, operands, where);
        } else if (name == "error") {
            sources_.fail(where, "#error ", spell(operands));
        } else if (name != "warning") {
            const std::string known[] = {"define", "undef", "include", "version", "extension", "line", "pragma",
                                         "error",  "if",    "ifdef",   "ifndef",  "elif",      "else", "endif"};
            sources_.fail(where, "there is no directive '#", name, "'", detail::did_you_mean(name, known));
        }
        return std::nullopt;
    }

    Tokens read(const Frame& frame, Range range) {
        Tokens tokens;
        for (std::size_t i = range.begin; i < range.end; ++i) {
            tokens.push_back(frame.at(i));
            sources_.spend(tokens.back().text.size(), tokens.back().where);
        }
        return tokens;
    }

    [[nodiscard]] std::string_view macro_name(TokenSpan operands, Location where) const {
        if (operands.empty() || !operands.front().is_identifier()) sources_.fail(where, "expected the name of a macro");
        return operands.front().text;
    }

    /// False if the directive is not one of the #if family.
    bool branch(Frame& frame, std::string_view name, Range rest, Location where) {
        if (is_one_of(name, {"if", "ifdef", "ifndef"})) {
            frame.conditions.push_back({where, false, !frame.is_live()});
        } else if (!is_one_of(name, {"elif", "else", "endif"})) {
            return false;
        }
        if (frame.conditions.empty()) sources_.fail(where, "this #", name, " has no #if");
        if (name == "endif") {
            frame.conditions.pop_back();
            return true;
        }
        Condition& condition = frame.conditions.back();
        if (condition.has_else) sources_.fail(where, "this #", name, " follows an #else");
        condition.has_else = name == "else";
        condition.is_live = !condition.is_settled && (name == "else" || holds(name, read(frame, rest), where));
        condition.is_settled = condition.is_settled || condition.is_live;
        return true;
    }

    bool holds(std::string_view name, TokenSpan operands, Location where) {
        if (name.ends_with("def")) return macros_.is_defined(macro_name(operands, where)) == (name == "ifdef");
        return evaluate_directive(macros_.expand_operands(operands), where, sources_) != 0;
    }

    void include(TokenSpan operands, Location where) {
        const Tokens path = macros_.expand_operands(operands);
        if (path.empty() || path.front().kind != TokenKind::string)
            sources_.fail(Errc::include_failed, where, "expected #include \"file\" or #include <file>");
        sources_.spend(include_cost, where);
        File& file = files_.include(*frames_.back().file, unquoted(path.front()), where);
        if (file.is_finished) return;
        if (frames_.size() > max_include_depth) refuse_depth(file, where);
        frames_.push_back({&file});
    }

    // A file may include itself for as long as its conditions end that, so a cycle shows only at the limit.
    [[noreturn]] void refuse_depth(const File& file, Location where) const {
        const auto earlier =
            std::find_if(frames_.rbegin(), frames_.rend(), [&](const Frame& frame) { return frame.file == &file; });
        if (earlier == frames_.rend())
            sources_.fail(Errc::limit_exceeded, where, "includes are nested past ", max_include_depth);
        std::string cycle;
        for (auto frame = earlier.base() - 1; frame != frames_.end(); ++frame)
            cycle.append(frame->file->name) += " -> ";
        sources_.fail(Errc::include_failed, where, "the includes form a cycle: ", cycle, file.name,
                      "; add #pragma once");
    }

    // Included files often carry a #version of their own, for editors to check them.
    void version(TokenSpan operands, Location where) {
        const std::string_view profile = operands.size() > 1 ? operands[1].text : "core";
        const std::optional<Integer> number = evaluate_constant(operands.first(operands.empty() ? 0 : 1), {});
        if (!number || number->value < 100 || number->value > 460 || number->value % 10 != 0 || operands.size() > 2 ||
            !is_one_of(profile, {"core", "compatibility", "es"}))
            sources_.fail(where, "expected a GLSL version up to 460, such as '#version 430' or '#version 460 core'");
        result_.written_version = std::max(result_.written_version, static_cast<int>(number->value));
        macros_.predefine("__VERSION__", compiled_version(result_.written_version, dialect_));
        if (profile == "es") macros_.predefine("GL_ES", 1);
    }

    void renumber(Frame& frame, TokenSpan operands, Location where) {
        Origin origin = sources_.origin(where);
        const std::size_t count = operands.size();
        if (count > 1 && operands.back().kind == TokenKind::string) {
            origin.name = unquoted(operands.back());
            operands = operands.first(count - 1);
        } else if (count == 2) {
            origin.number = evaluate_directive(operands.last(1), where, sources_);
            operands = operands.first(1);
        }
        const std::int64_t line = evaluate_directive(operands, where, sources_);
        if (line < 0 || line > std::numeric_limits<int>::max()) sources_.fail(where, line, " is not a line number");
        origin.line_shift = line - (where.line + 1);
        frame.origin = sources_.add(origin);
    }

    std::optional<Token> pragma(const Frame& frame, TokenSpan operands, Location where) {
        if (operands.empty()) return std::nullopt;
        if (operands.front() == "once") {
            frame.file->is_finished = true;
            return std::nullopt;
        }
        // A driver ignores a pragma that it does not know, but might stumble over its characters.
        const auto is_foreign = [](const Token& token) {
            return token.kind == TokenKind::invalid || token.kind == TokenKind::string;
        };
        if (std::any_of(operands.begin(), operands.end(), is_foreign)) return std::nullopt;
        return Token{sources_.keep("#pragma " + spell(operands)), where, TokenKind::line};
    }

    const Dialect& dialect_;
    Sources& sources_;
    Files files_;
    Macros macros_;
    std::vector<Frame> frames_;
    Preprocessed result_;
};

} // namespace

Preprocessed preprocess(const Request& request, Sources& sources, std::vector<std::filesystem::path>& files) {
    return Preprocessor(request, sources, files).run();
}

} // namespace glisk::source
