#pragma once

#include "source/sources.hpp"
#include "source/words.hpp"

#include <optional>

namespace glisk::source {

/// One `name` or `name = value` of a layout qualifier.
struct LayoutItem {
    std::string name; ///< In lower case, since GLSL ignores it here.
    Range tokens;
    Range value;
};

struct Declarator {
    std::size_t name = 0;
    std::vector<Range> dimensions{}; ///< What each pair of brackets holds, outermost first.
    Range initializer{};
};

/// A declaration at global scope, a member or a parameter.
struct Item {
    enum class Kind {
        variables, ///< Also a struct, which has members and may have declarators.
        block,     ///< `type` is its name, and the declarator its instance.
        function,  ///< Its members are its parameters.
        defaults,  ///< Qualifiers alone, such as `layout(local_size_x = 8) in;`.
        unknown,   ///< The driver will say what is wrong with it.
    };

    Kind kind = Kind::unknown;
    Range tokens;
    std::vector<Range> layout_groups; ///< Each `layout(...)`.
    std::vector<LayoutItem> layout;
    std::vector<std::string_view> qualifiers;
    std::string_view type;
    Range type_tokens; ///< With the dimensions that follow the type.
    std::vector<Item> members;
    std::vector<Declarator> declarators;
    Range body; ///< Of a function, with its braces. Empty for a prototype.

    [[nodiscard]] bool has(std::string_view qualifier) const;
    /// The last that has this name, as GLSL lets it override the others.
    [[nodiscard]] const LayoutItem* find_layout(std::string_view name) const;
};

/// Preprocessed tokens, with their brackets paired and their global declarations found. Statements stay as tokens.
class Syntax {
public:
    /// Throws if the brackets do not pair.
    Syntax(Tokens tokens, const Sources& sources);

    /// An empty token for an index out of range, so that neighbours can be looked at freely.
    const Token& operator[](std::size_t index) const { return index < tokens_.size() ? tokens_[index] : nothing_; }
    TokenSpan operator[](Range range) const { return TokenSpan(tokens_).subspan(range.begin, range.size()); }
    [[nodiscard]] std::size_t size() const { return tokens_.size(); }
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }

    /// The other bracket of a pair; any other token is its own partner.
    [[nodiscard]] std::size_t partner(std::size_t index) const { return index < size() ? partners_[index] : index; }
    /// The parts between the commas of the brackets that open at `open`.
    [[nodiscard]] std::vector<Range> list(std::size_t open) const;
    /// How many elements an initialiser has, if it is `{...}` or `type[](...)`.
    [[nodiscard]] std::optional<std::size_t> list_size(Range initializer) const;
    /// Whether the token is an identifier that is not a field.
    [[nodiscard]] bool is_name(std::size_t index) const;
    [[nodiscard]] bool is_call(std::size_t index) const { return is_name(index) && (*this)[index + 1] == "("; }
    /// Whether the token is the `(` of a call, or of a statement such as `if`.
    [[nodiscard]] bool opens_arguments(std::size_t open) const;
    /// The variables or the struct that the statement at the start of `tokens` declares, if it is a declaration.
    [[nodiscard]] std::optional<Item> local_declaration(Range tokens) const;
    /// The index after the statement that starts at `at`, with all the statements inside it.
    [[nodiscard]] std::size_t end_of_statement(std::size_t at) const;
    /// Each name that `item` brings into the global scope.
    [[nodiscard]] std::vector<std::string_view> names(const Item& item) const;
    /// The first token that made no sense at global scope.
    [[nodiscard]] std::optional<std::size_t> first_problem() const { return first_problem_; }

private:
    class Parser;

    static constexpr Token nothing_{};
    Tokens tokens_;
    std::vector<std::uint32_t> partners_;
    std::vector<Item> items_;
    std::optional<std::size_t> first_problem_;
};

/// Such as "2D" for `uimage2D` and the family "image", or nothing if the type is not of that family.
std::optional<std::string_view> opaque_shape(std::string_view type, std::string_view family);

} // namespace glisk::source
