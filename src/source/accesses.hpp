#pragma once

#include "source/passes.hpp"
#include "source/value_types.hpp"

#include <deque>

namespace glisk::source {

struct DeclaredVariable {
    std::string_view name;
    ValueType type;
    const Item* item = nullptr; ///< Its declaration, or its block.
    Range scope{};
    /// For a local: a place where its type can be spelled and a declaration can stand. Else 0.
    std::size_t home = 0;
    bool is_constant = false; ///< It is a constant expression.

    [[nodiscard]] bool is_shared() const { return item->has("shared"); }
};

/// One `[index]` or `.field`.
struct Step {
    ValueType of; ///< What it is applied to.
    Range tokens; ///< The index, or the field's name.
    bool is_index = false;
    bool is_checked = false; ///< The driver's compiler cannot tell whether the index is in range.
};

/// A variable with all the indices and fields that follow it, and what the code does with that.
struct Access {
    enum class Use {
        read,
        assign,         ///< With any assignment operator, which follows `tokens`.
        pre_increment,  ///< Or decrement.
        post_increment, ///< Or decrement.
        atomic,
        image, ///< A store or an atomic.
        out,
        inout,
    };

    const DeclaredVariable* variable = nullptr;
    const Item* owner = nullptr; ///< The function or the global that holds it.
    Range tokens{};              ///< With any parentheses around it.
    std::vector<Step> steps{};
    std::optional<ValueType> type{}; ///< Nothing if more follows that we cannot follow.
    Use use = Use::read;
    std::size_t call = 0;  ///< The name of the function that it is an argument of.
    bool is_guess = false; ///< A read that only feeds a later atomic on the same place.
};

/// Every use of a variable in the code that the entry point reaches, in the order of the text.
class Accesses {
public:
    explicit Accesses(const Unit& unit);
    Accesses(const Accesses&) = delete;
    Accesses& operator=(const Accesses&) = delete;

    ValueTypes types;
    std::vector<Access> all;

private:
    class Finder;

    std::deque<Item> local_items_;
    std::deque<DeclaredVariable> variables_;
};

} // namespace glisk::source
