#pragma once

#include <glisk/extent.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>

namespace glisk {

/// A number or a truth value for a macro or a constant. It reaches GLSL with every bit, in any locale.
class Number {
public:
    using Value = std::variant<bool, std::int64_t, std::uint64_t, float, double>;

    template <class T>
        requires std::is_arithmetic_v<T>
    Number(T value) {
        if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            value_ = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{value};
        } else {
            value_ = value;
        }
    }

    [[nodiscard]] const Value& value() const { return value_; }

private:
    Value value_;
};

/// `#define name value`. Text is taken as GLSL tokens on one line.
struct Define {
    std::string name;
    std::variant<std::string, Number> value = Number(1);
};

/// A file for `#include` that exists only in memory.
struct Module {
    std::string name;
    std::string text;
};

/// A value for a `layout(constant_id = N)` constant or a `local_size_x_id`, by name or by id.
struct Specialization {
    std::variant<std::string, int> constant;
    Number value;
};

struct ProgramOptions {
    std::vector<Define> defines{};
    std::vector<std::filesystem::path> include_paths{};
    std::vector<Module> modules{};
    std::string entry_point = "main";
    Extent local_size{}; ///< For a shader that declares none. Empty: 8x32 if it has 2D or 3D images, else 256.
    std::vector<Specialization> constants{};
    std::string label{}; ///< Names the program in errors and in graphics debuggers. Empty: the file's name.
};

} // namespace glisk
