#pragma once

#include <glisk/shader/import.hpp>

#include <string>
#include <vector>

namespace glisk::tracer {

/// GLSL that traced code calls: an expression with places for arguments, or a text that defines a function.
struct Import {
    /// Text, and then argument or own name number `slot`, if that is not negative.
    struct Piece {
        std::string text;
        int slot = -1;
    };

    std::vector<Piece> pieces;
    std::string source;                      ///< What it was made from.
    std::vector<std::string> directives;     ///< The `#extension` and `#include` lines that an expression needs.
    std::vector<std::string> own_names;      ///< What a text defines. Each may be printed under another name.
    std::vector<std::string> called_names;   ///< What it uses and does not define, which nothing may hide.
    std::vector<std::string> structs;        ///< Those of own_names that are types.
    int entry = -1;                          ///< The own name to call. Negative for an expression.
    std::vector<const TypeInfo*> parameters; ///< Null where the type is for the driver to check.
    const TypeInfo* result = nullptr;
    unsigned outputs = 0;
    bool is_pure = false;
    bool is_call = false; ///< An expression that needs no brackets.
};

} // namespace glisk::tracer
