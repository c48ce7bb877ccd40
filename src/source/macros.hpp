#pragma once

#include "source/sources.hpp"

#include <glisk/program_options.hpp>

#include <functional>
#include <optional>
#include <unordered_map>

namespace glisk::source {

/// The table of macros, and their expansion by the rules of C++.
class Macros {
public:
    /// Gives the next token, or nothing at the end.
    using Input = std::function<std::optional<Token>()>;

    explicit Macros(Sources& sources) : sources_(sources) {}

    /// From what follows `#define`.
    void define(TokenSpan line, Location where);
    void define(const Define& option);
    /// A macro that the shader may define again. `name` must outlive the table.
    void predefine(std::string_view name, int value);
    void undefine(std::string_view name) { table_.erase(name); }
    [[nodiscard]] bool is_defined(std::string_view name) const;

    Tokens expand(const Input& input);
    /// The operands of a directive, where `defined` is an operator.
    Tokens expand_operands(TokenSpan tokens);

private:
    enum class Author { shader, options, glisk };

    struct Macro {
        Author author = Author::shader;
        Location where{};
        Tokens body{};
        bool is_function = false;
        std::unordered_map<std::string_view, std::size_t> parameters{};
        bool is_expanding = false;
    };

    class Expansion;

    void add(std::string_view name, Macro macro);

    Sources& sources_;
    std::deque<Macro> macros_; // Never shrinks: an #undef may come among the macro's own arguments.
    std::unordered_map<std::string_view, Macro*> table_;
};

} // namespace glisk::source
