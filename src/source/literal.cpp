#include "source/literal.hpp"

#include <bit>
#include <cmath>
#include <format>
#include <limits>
#include <utility>

namespace glisk::source {
namespace {

template <class Real> std::string decimal(Real value) {
    const std::string text = std::format("{}", value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

// GLSL has no literal for infinity or NaN, and a compiler may flush a denormal one.
template <class Real> bool has_decimal(Real value) { return value == 0 || std::isnormal(value); }

std::string word(std::uint64_t bits) { return std::to_string(static_cast<std::uint32_t>(bits)) + 'u'; }

std::string spell(bool value) { return value ? "true" : "false"; }

std::string spell(float value) {
    return has_decimal(value) ? decimal(value) : "uintBitsToFloat(" + word(std::bit_cast<std::uint32_t>(value)) + ')';
}

std::string spell(double value) {
    // NVIDIA 580 reads 0.1lf one bit short, so only a decimal that needs no rounding is safe.
    const bool is_exact = std::abs(value) < 1e9 && value * 64 == std::trunc(value * 64);
    if (is_exact) return decimal(value) + "lf";
    const auto bits = std::bit_cast<std::uint64_t>(value);
    return "packDouble2x32(uvec2(" + word(bits) + ", " + word(bits >> 32) + "))";
}

template <std::integral Whole> std::string spell(Whole value) {
    // The minus is an operator, and the lowest value has no positive counterpart.
    if (std::cmp_equal(value, std::numeric_limits<std::int32_t>::min())) return "(-2147483647 - 1)";
    if (std::cmp_equal(value, std::numeric_limits<std::int64_t>::min())) return "(-9223372036854775807l - 1l)";
    std::string digits = std::to_string(value);
    if (std::in_range<std::int32_t>(value)) return digits;
    if (std::in_range<std::uint32_t>(value)) return digits + 'u';
    return digits + (std::is_signed_v<Whole> ? "l" : "ul");
}

} // namespace

std::string literal(const Number& number) {
    return std::visit([](auto value) { return spell(value); }, number.value());
}

std::string decimal_literal(const Number& number) {
    const double* real = std::get_if<double>(&number.value());
    return real != nullptr && has_decimal(*real) ? decimal(*real) + "lf" : literal(number);
}

std::optional<std::string> literal(const Number& number, std::string_view type) {
    if (std::holds_alternative<bool>(number.value()) && type != "bool") return std::nullopt;
    if (std::holds_alternative<float>(number.value()) && type == "float") return literal(number);
    const double value = std::visit([](auto held) { return static_cast<double>(held); }, number.value());
    const auto is_whole_within = [&](double lowest, double highest) {
        return value >= lowest && value <= highest && value == std::trunc(value);
    };
    if (type == "bool" && is_whole_within(0, 1)) return spell(value != 0);
    if (type == "int" && is_whole_within(-0x1p31, 0x1p31 - 1)) return spell(static_cast<std::int64_t>(value));
    if (type == "uint" && is_whole_within(0, 0x1p32 - 1)) return word(static_cast<std::uint64_t>(value));
    if (type == "float" && (!std::isfinite(value) || std::abs(value) <= std::numeric_limits<float>::max()))
        return spell(static_cast<float>(value));
    if (type == "double") return spell(value);
    return std::nullopt;
}

} // namespace glisk::source
