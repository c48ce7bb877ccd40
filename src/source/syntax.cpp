#include "source/syntax.hpp"

namespace glisk::source {
namespace {

constexpr std::size_t max_dimensions = 32;
// Mesa recurses once for each operator of a chain, and 16,000 overflow a stack of 8 MiB.
constexpr std::size_t max_operators = 8192;

bool is_qualifier(std::string_view word) {
    return is_one_of(word, {"const", "uniform", "buffer", "shared", "in", "out", "inout", "readonly", "writeonly",
                            "coherent", "volatile", "restrict", "highp", "mediump", "lowp", "precise", "invariant",
                            "precision", "subroutine"});
}

std::vector<std::uint32_t> pair_brackets(const Tokens& tokens, const Sources& sources) {
    constexpr std::string_view openers = "([{";
    constexpr std::string_view closers = ")]}";
    std::vector<std::uint32_t> partners(tokens.size());
    std::vector<std::uint32_t> open;
    for (std::uint32_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        partners[i] = i;
        if (openers.contains(token.text)) {
            if (open.size() == max_nesting)
                sources.fail(Errc::limit_exceeded, token.where, "brackets are nested past ", max_nesting);
            open.push_back(i);
        } else if (closers.contains(token.text)) {
            if (open.empty()) sources.fail(token.where, "this '", token.text, "' closes nothing");
            const Token& opener = tokens[open.back()];
            if (openers.find(opener.text) != closers.find(token.text)) {
                if (opener == "{") sources.fail(token.where, "this '", token.text, "' closes nothing");
                sources.fail(opener.where, "this '", opener.text, "' is not closed before the '", token.text, "' at ",
                             sources.place(token.where));
            }
            std::swap(partners[i], partners[open.back()]);
            open.pop_back();
        }
    }
    if (!open.empty()) sources.fail(tokens[open.back()].where, "this '", tokens[open.back()].text, "' is never closed");
    return partners;
}

// The operators of an expression, plus those of its deepest brackets, bound the depth of its tree.
void require_shallow_expressions(const Syntax& syntax, const Sources& sources) {
    struct Level {
        std::size_t operators = 0;
        std::size_t deepest_inside = 0;
        std::size_t deepest = 0; ///< Of all the expressions between these brackets.
    };
    std::vector<Level> levels(1);
    for (std::size_t i = 0; i < syntax.size(); ++i) {
        const Token& token = syntax[i];
        if (token.kind != TokenKind::symbol) continue;
        const bool opens = syntax.partner(i) > i;
        if (syntax.partner(i) < i) {
            const std::size_t inside = levels.back().deepest;
            levels.pop_back();
            levels.back().deepest_inside = std::max(levels.back().deepest_inside, inside);
        } else if (!opens || (i > 0 && syntax.partner(i - 1) < i - 1)) {
            ++levels.back().operators;
        }
        Level& level = levels.back();
        if (std::string_view(",;{}").contains(token.text)) level = {.deepest = level.deepest};
        level.deepest = std::max(level.deepest, level.operators + level.deepest_inside);
        if (level.deepest > max_operators)
            sources.fail(Errc::limit_exceeded, token.where, "this expression chains more than ", max_operators,
                         " operators; split it into statements, or use a loop");
        if (opens) levels.emplace_back();
    }
}

} // namespace

// It passes over what it does not understand, since the driver explains a syntax error better.
class Syntax::Parser {
public:
    Parser(const Syntax& syntax, Range range, std::optional<std::size_t>& first_problem)
        : syntax_(syntax), first_problem_(first_problem), at_(range.begin), end_(range.end) {}

    Item next() {
        Item item;
        item.tokens.begin = at_;
        item.kind = declaration(item);
        if (item.kind == Item::Kind::unknown) {
            if (!first_problem_) first_problem_ = std::min(at_, syntax_.size() - 1);
            if (at_ == item.tokens.begin) skip();
        }
        item.tokens.end = at_;
        return item;
    }

    std::vector<Item> items() {
        std::vector<Item> found;
        while (at_ < end_)
            if (Item item = next(); item.kind != Item::Kind::unknown) found.push_back(std::move(item));
        return found;
    }

private:
    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
        return at_ + ahead < end_ ? syntax_[at_ + ahead] : nothing_;
    }

    bool accept(std::string_view text) {
        if (peek() != text) return false;
        ++at_;
        return true;
    }

    /// Passes one token or one pair of brackets, and returns what the brackets hold.
    Range skip() {
        const Range inside{at_ + 1, std::max(syntax_.partner(at_), at_ + 1)};
        at_ = std::max(syntax_.partner(at_), at_) + 1;
        return inside;
    }

    void qualifiers(Item& item) {
        while (true) {
            if (peek() == "layout" && peek(1) == "(") {
                const std::size_t begin = at_++;
                for (const Range part : syntax_.list(at_)) {
                    const Range value = syntax_[part.begin + 1] == "=" && part.size() > 1
                                            ? Range{part.begin + 2, part.end}
                                            : Range{part.end, part.end};
                    item.layout.push_back({detail::lower_case(syntax_[part.begin].text), part, value});
                }
                skip();
                item.layout_groups.push_back({begin, at_});
            } else if (is_qualifier(peek().text)) {
                item.qualifiers.push_back(syntax_[at_++].text);
                if (item.qualifiers.back() == "subroutine" && peek() == "(") skip();
            } else if (peek() == "[" && peek(1) == "[") {
                skip();
            } else {
                return;
            }
        }
    }

    std::vector<Range> dimensions() {
        std::vector<Range> found;
        while (peek() == "[" && found.size() < max_dimensions) found.push_back(skip());
        return found;
    }

    void add_dimensions(Declarator& declarator, const std::vector<Range>& type_dimensions) {
        declarator.dimensions = dimensions();
        declarator.dimensions.insert(declarator.dimensions.end(), type_dimensions.begin(), type_dimensions.end());
    }

    Item::Kind declaration(Item& item) {
        qualifiers(item);
        if (accept(";")) return Item::Kind::defaults;
        if (!peek().is_identifier()) return Item::Kind::unknown;

        item.type_tokens.begin = at_;
        const bool is_struct = accept("struct");
        if (peek().is_identifier()) item.type = syntax_[at_++].text;
        const bool is_block = !is_struct && peek() == "{";
        if (peek() == "{") item.members = Parser(syntax_, skip(), first_problem_).items();
        const std::vector<Range> type_dimensions = dimensions();
        item.type_tokens.end = at_;

        while (peek().is_identifier()) {
            Declarator& declarator = item.declarators.emplace_back(Declarator{at_++});
            if (peek() == "(" && item.declarators.size() == 1) return function(item);
            add_dimensions(declarator, type_dimensions);
            if (accept("=")) {
                const std::size_t begin = at_;
                while (at_ < end_ && peek() != "," && peek() != ";" && !lacks_semicolon()) skip();
                declarator.initializer = {begin, at_};
            }
            if (!accept(",")) break;
        }
        if (!accept(";")) return Item::Kind::unknown;
        return is_block ? Item::Kind::block : Item::Kind::variables;
    }

    [[nodiscard]] bool lacks_semicolon() const { return peek().is_identifier() && peek(1).is_identifier(); }

    Item::Kind function(Item& item) {
        item.members.clear();
        for (const Range part : syntax_.list(at_)) {
            if (part.size() == 1 && syntax_[part.begin] == "void") continue;
            item.members.push_back(Parser(syntax_, part, first_problem_).parameter());
        }
        skip();
        if (accept(";")) return Item::Kind::function;
        if (peek() != "{") return Item::Kind::unknown;
        item.body.begin = at_;
        skip();
        item.body.end = at_;
        return Item::Kind::function;
    }

    Item parameter() {
        Item item;
        item.kind = Item::Kind::variables;
        item.tokens = {at_, end_};
        qualifiers(item);
        item.type = peek().text;
        skip();
        const std::vector<Range> type_dimensions = dimensions();
        if (peek().is_identifier()) add_dimensions(item.declarators.emplace_back(Declarator{at_++}), type_dimensions);
        return item;
    }

    const Syntax& syntax_;
    std::optional<std::size_t>& first_problem_;
    std::size_t at_;
    std::size_t end_;
};

bool Item::has(std::string_view qualifier) const { return std::ranges::contains(qualifiers, qualifier); }

const LayoutItem* Item::find_layout(std::string_view name) const {
    const auto found =
        std::find_if(layout.rbegin(), layout.rend(), [&](const auto& item) { return item.name == name; });
    return found != layout.rend() ? &*found : nullptr;
}

Syntax::Syntax(Tokens tokens, const Sources& sources)
    : tokens_(std::move(tokens)), partners_(pair_brackets(tokens_, sources)) {
    require_shallow_expressions(*this, sources);
    items_ = Parser(*this, {0, size()}, first_problem_).items();
}

std::vector<Range> Syntax::list(std::size_t open) const {
    std::vector<Range> parts;
    const std::size_t close = partner(open);
    std::size_t begin = open + 1;
    for (std::size_t i = begin; i < close; i = partner(i) + 1) {
        if (tokens_[i] != ",") continue;
        parts.push_back({begin, i});
        begin = i + 1;
    }
    if (begin < close) parts.push_back({begin, close});
    return parts;
}

std::optional<std::size_t> Syntax::list_size(Range initializer) const {
    const std::size_t open = partner(initializer.end - 1);
    const bool is_list = (*this)[open] == "{" || ((*this)[open] == "(" && (*this)[open - 1] == "]");
    return is_list ? std::optional(list(open).size()) : std::nullopt;
}

bool Syntax::is_name(std::size_t index) const { return (*this)[index].is_identifier() && (*this)[index - 1] != "."; }

bool Syntax::opens_arguments(std::size_t open) const {
    return (*this)[open] == "(" && (*this)[open - 1].is_identifier() && !leads_expression((*this)[open - 1].text);
}

std::optional<Item> Syntax::local_declaration(Range tokens) const {
    std::optional<std::size_t> problem;
    Item item = Parser(*this, tokens, problem).next();
    if (item.kind != Item::Kind::variables || (item.declarators.empty() && item.members.empty())) return std::nullopt;
    return item;
}

std::size_t Syntax::end_of_statement(std::size_t at) const {
    const Syntax& tokens = *this;
    const auto pass_semicolon = [&] {
        while (at < size() && partner(at) >= at && tokens[at] != ";") at = partner(at) + 1;
        ++at;
    };
    std::vector<std::string_view> open;
    do {
        while (is_one_of(tokens[at].text, {"if", "for", "while", "switch", "do", "["})) {
            open.push_back(tokens[at].text);
            at = std::max(at, partner(is_one_of(open.back(), {"do", "["}) ? at : at + 1)) + 1;
        }
        if (tokens[at] == "{") {
            at = partner(at) + 1;
        } else {
            pass_semicolon();
        }
        for (; !open.empty() && (open.back() != "if" || tokens[at] != "else"); open.pop_back())
            if (open.back() == "do") pass_semicolon();
        if (!open.empty()) open.back() = tokens[at++].text;
    } while (!open.empty());
    return at;
}

std::vector<std::string_view> Syntax::names(const Item& item) const {
    std::vector<std::string_view> found;
    const auto add_declarators = [&](const Item& owner) {
        for (const Declarator& declarator : owner.declarators) found.push_back(tokens_[declarator.name].text);
    };
    add_declarators(item);
    if (item.kind == Item::Kind::block && item.declarators.empty())
        for (const Item& member : item.members) add_declarators(member);
    if (item.kind != Item::Kind::function && !item.members.empty()) found.push_back(item.type);
    return found;
}

std::optional<std::string_view> opaque_shape(std::string_view type, std::string_view family) {
    const std::size_t at = type.find(family);
    if (at == std::string_view::npos || !is_one_of(type.substr(0, at), {"", "i", "u", "i64", "u64"}))
        return std::nullopt;
    const std::string_view shape = type.substr(at + family.size());
    for (const std::string_view start : {"1D", "2D", "3D", "Cube", "Buffer"})
        if (shape.starts_with(start) && is_one_of(shape.substr(start.size()), {"", "Array", "Shadow", "ArrayShadow",
                                                                               "Rect", "RectShadow", "MS", "MSArray"}))
            return shape;
    return std::nullopt;
}

} // namespace glisk::source
