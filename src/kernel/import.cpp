// Reads the GLSL that glsl() and intrinsic() are given.

#include "kernel/import.hpp"

#include "kernel/names.hpp"
#include "kernel/trace.hpp"
#include "kernel/types.hpp"
#include "source/lexer.hpp"

#include <algorithm>
#include <charconv>

namespace glisk::tracer {
namespace {

using source::is_one_of;
using source::Token;

constexpr std::size_t max_import_parameters = 31;

int index_of(const std::vector<std::string>& names, std::string_view name) {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? none : int(found - names.begin());
}

int add_once(std::vector<std::string>& names, std::string_view name) {
    if (index_of(names, name) == none) names.emplace_back(name);
    return index_of(names, name);
}

int depth_change(const Token& token) {
    return is_one_of(token.text, {"(", "[", "{"}) ? 1 : is_one_of(token.text, {")", "]", "}"}) ? -1 : 0;
}

// Built-in functions that make invocations cooperate, and so must stay where they are.
bool is_ordered(std::string_view name) {
    static constexpr std::string_view parts[] = {"arrier", "atomic", "ubgroup", "allot",  "Invocation",
                                                 "huffle", "Thread", "clock",   "printf", "assert"};
    return std::any_of(std::begin(parts), std::end(parts), [&](auto part) { return name.contains(part); });
}

class TextReader {
public:
    TextReader(std::string_view text, Import& imported)
        : tokens_(source::lex_file(text, "glsl()", sources_)), import_(imported) {
        import_.is_pure = true;
        scan();
        if (import_.entry == none)
            refuse("glsl() needs the definition of a function, such as \"float twice(float x) { return 2.0 * x; }\"");
        read_signature();
        cut();
    }

private:
    [[nodiscard]] std::string_view at(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }
    [[nodiscard]] bool is_directive(std::size_t i) const {
        return tokens_[i] == "#" && (i == 0 || tokens_[i].starts_line);
    }

    [[nodiscard]] std::size_t line_end(std::size_t i) const {
        std::size_t end = i + 1;
        while (end < tokens_.size() && !tokens_[end].starts_line) ++end;
        return end;
    }

    // Finds what is declared outside any bracket.
    void scan() {
        int depth = 0;
        bool is_const = false;
        bool is_initialiser = false;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            if (is_directive(i)) {
                if (at(i + 1) == "define") add_once(import_.own_names, at(i + 2));
                if (at(i + 1) == "include") import_.is_pure = false;
                i = line_end(i) - 1;
                continue;
            }
            if (token.kind == source::TokenKind::invalid) sources_.fail(token.where, "GLSL has no such character");
            if (at(i + 1) == "(" && is_ordered(token.text)) import_.is_pure = false;
            depth += depth_change(token);
            if (depth != 0) continue;
            if (is_one_of(token.text, {"uniform", "buffer"}))
                refuse("glsl() cannot declare a ", token.text, "; pass values to the function as arguments");
            is_const = token == "const" || (is_const && token != ";" && token != "}");
            is_initialiser = token == "=" || (is_initialiser && token != "," && token != ";");
            const bool follows_type =
                i > 0 && (tokens_[i - 1].is_identifier() || is_one_of(at(i - 1), {"]", ",", "}"}));
            if (is_initialiser || !token.is_identifier() || !follows_type || shape_named(token.text) != nullptr)
                continue;
            if (at(i + 1) == "(") {
                import_.entry = add_once(import_.own_names, token.text);
                entry_ = i;
            } else if (at(i - 1) == "struct") {
                add_once(import_.own_names, import_.structs.emplace_back(token.text));
            } else if (is_one_of(at(i + 1), {"=", ";", ","}) ||
                       (at(i + 1) == "[" && !is_one_of(at(i - 1), {"const", "}"}))) {
                add_once(import_.own_names, token.text);
                import_.is_pure = import_.is_pure && is_const;
            }
        }
    }

    void read_signature() {
        const std::string_view returned = at(entry_ - 1);
        const std::string wanted = import_.result != nullptr ? type_text(*import_.result) : "void";
        const TypeInfo* shape = shape_named(returned);
        if (shape != nullptr ? shape->name != wanted : returned == "void" && import_.result != nullptr)
            detail::fail(Errc::wrong_type, '\'', at(entry_), "' returns ", returned,
                         " in its GLSL, but glsl<R>() says ", wanted);
        if (import_.result == nullptr) import_.is_pure = false;

        bool is_new = true;
        int depth = 0;
        for (std::size_t i = entry_ + 2; i < tokens_.size() && (depth += depth_change(tokens_[i])) >= 0; ++i) {
            if (at(i) == "void") continue;
            if (std::exchange(is_new, depth == 0 && at(i) == ",")) import_.parameters.push_back(nullptr);
            if (import_.parameters.size() > max_import_parameters) refuse("glsl() takes up to 31 parameters");
            if (is_one_of(at(i), {"out", "inout"})) import_.outputs |= 1U << (import_.parameters.size() - 1);
            if (at(i) == "[") import_.parameters.back() = nullptr;
            if (const TypeInfo* type = depth == 0 ? shape_named(at(i)) : nullptr) import_.parameters.back() = type;
        }
    }

    void cut() {
        import_.pieces.emplace_back();
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            if (is_directive(i) && at(i + 1) == "version") {
                i = line_end(i) - 1;
                continue;
            }
            Import::Piece& piece = import_.pieces.back();
            const std::size_t margin = token.starts_line ? std::min(token.spaces, tokens_[0].spaces) : 0;
            if (i > 0) piece.text.append(token.starts_line ? 1 : 0, '\n').append(token.spaces - margin, ' ');
            if (i > 0 && token.spaces == 0 && !token.starts_line && source::needs_space(tokens_[i - 1], token))
                piece.text += ' ';
            if (token.is_identifier() && at(i - 1) != ".") piece.slot = index_of(import_.own_names, token.text);
            if (piece.slot != none) {
                import_.pieces.emplace_back();
                continue;
            }
            piece.text += token.text;
            if (token.is_identifier() && at(i + 1) == "(") add_once(import_.called_names, token.text);
        }
    }

    source::Sources sources_;
    source::Tokens tokens_;
    Import& import_;
    std::size_t entry_ = 0;
};

void add_directives(Import& imported, const IntrinsicOptions& options) {
    if (!options.extension.empty()) {
        require_identifier(options.extension, "an extension");
        imported.directives.push_back("#extension " + options.extension + " : require");
    }
    const auto is_unfit = [](char c) { return c == '>' || static_cast<unsigned char>(c) < ' '; };
    if (std::any_of(options.include.begin(), options.include.end(), is_unfit))
        refuse('\'', options.include, "' cannot name a module; give the path alone, with no brackets");
    if (!options.include.empty()) imported.directives.push_back("#include <" + options.include + '>');
}

} // namespace

std::shared_ptr<const Import> import_text(std::string_view text, const TypeInfo* result) {
    auto imported = std::make_shared<Import>();
    imported->source = text;
    imported->result = result;
    const TextReader reader(text, *imported);
    return imported;
}

std::shared_ptr<const Import> import_format(std::string_view format, const TypeInfo* result,
                                            std::span<const Parameter> parameters, const IntrinsicOptions& options) {
    auto imported = std::make_shared<Import>();
    imported->result = result;
    imported->is_pure = options.is_pure && result != nullptr;
    add_directives(*imported, options);
    if (parameters.size() > max_import_parameters) refuse("an intrinsic takes up to 31 parameters");
    for (const Parameter& parameter : parameters) {
        if (parameter.role == Parameter::Role::reference) imported->outputs |= 1U << imported->parameters.size();
        imported->parameters.push_back(parameter.role <= Parameter::Role::reference ? parameter.type : nullptr);
    }

    const source::Sources sources;
    const source::Tokens tokens = source::lex_fragment(format, {}, sources);
    const auto refuse_format = [&](const auto&... reason) { refuse("the intrinsic \"", format, "\" ", reason...); };
    imported->pieces.emplace_back();
    imported->is_call = true;
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size() && depth >= 0; ++i) {
        const Token& token = tokens[i];
        Import::Piece& piece = imported->pieces.back();
        if (i > 0 && (token.spaces > 0 || source::needs_space(tokens[i - 1], token))) piece.text += ' ';
        if (token == "{" && i + 2 < tokens.size() && tokens[i + 2] == "}") {
            const std::string_view number = tokens[i + 1].text;
            const char* end = number.data() + number.size();
            if (std::from_chars(number.data(), end, piece.slot).ptr != end ||
                std::size_t(piece.slot) >= parameters.size())
                refuse_format("has {", number, "}, but takes ", parameters.size(), " arguments, numbered from 0");
            imported->pieces.emplace_back();
            i += 2;
            continue;
        }
        if (is_one_of(token.text, {"{", "}", ";", "#"}) || token.kind == source::TokenKind::invalid)
            refuse_format("is not one expression; use glsl() for statements");
        depth += depth_change(token);
        if (depth == 0 && token.kind == source::TokenKind::symbol && !is_one_of(token.text, {")", "]", "."}))
            imported->is_call = false;
        if (token.is_identifier()) add_once(imported->called_names, token.text);
        piece.text += token.text;
    }
    if (tokens.empty() || depth != 0) refuse_format("is empty, or its brackets do not pair");
    return imported;
}

} // namespace glisk::tracer
