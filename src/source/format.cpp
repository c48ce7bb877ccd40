#include "source/format.hpp"

#include "source/line_marks.hpp"

#include <bit>
#include <cstdio>
#include <utility>

namespace glisk::source {
namespace {

constexpr std::size_t max_width_digits = 3;

/// Takes what follows a `%` from the front of `rest`.
bool take_conversion(std::string_view& rest, Conversion& conversion) {
    const auto take = [&](std::string_view characters, std::size_t most) {
        const std::string_view taken = rest.substr(0, std::min(rest.find_first_not_of(characters), most));
        rest.remove_prefix(taken.size());
        return taken;
    };
    constexpr std::string_view digits = "0123456789";
    conversion.options = take("-+ #0", rest.size());
    conversion.options += take(digits, max_width_digits);
    if (!take(".", 1).empty()) conversion.options.append(".").append(take(digits, max_width_digits));
    if (!take("v", 1).empty()) {
        const std::string_view size = take("234", 1);
        if (size.empty()) return false;
        conversion.components = static_cast<std::size_t>(size.front() - '0');
    }
    conversion.is_double = !take("l", 1).empty();
    const std::string_view letter = take("diuoxXfFeEgGaA", 1);
    if (letter.empty()) return false;
    conversion.letter = letter.front();
    return !(conversion.is_double && conversion.is_integer());
}

template <class T> std::string formatted(const Conversion& conversion, T value) {
    const std::string format = '%' + conversion.options + conversion.letter;
    std::string text(static_cast<std::size_t>(std::snprintf(nullptr, 0, format.c_str(), value)), '\0');
    (void)std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
    return text;
}

std::string render_component(const Conversion& conversion, std::span<const std::uint32_t> words) {
    if (conversion.is_double)
        return formatted(conversion, std::bit_cast<double>(std::uint64_t{words[1]} << 32 | words[0]));
    if (!conversion.is_integer()) return formatted(conversion, double{std::bit_cast<float>(words[0])});
    if (conversion.letter == 'd' || conversion.letter == 'i') return formatted(conversion, static_cast<int>(words[0]));
    return formatted(conversion, unsigned{words[0]});
}

} // namespace

PrintFormat PrintFormat::parse(TokenSpan literals, const Sources& sources) {
    const std::string text = string_value(literals, sources);
    PrintFormat format;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view start = rest;
        rest.remove_prefix(start.starts_with("%%") ? 2 : 1);
        if (start.front() != '%' || start.starts_with("%%")) {
            format.text_after += start.front();
            continue;
        }
        Conversion& conversion = format.conversions.emplace_back();
        conversion.text_before = std::exchange(format.text_after, "");
        if (!take_conversion(rest, conversion))
            sources.fail(literals.front().where, "'", start.substr(0, start.size() - rest.size() + 1),
                         "' is not a conversion that a kernel can print; use one such as %d, %u, %x, %.2f, %g, %lf for "
                         "a double, %v3f for a vector, or %% for the sign itself");
    }
    return format;
}

std::size_t PrintFormat::words() const {
    std::size_t count = 0;
    for (const Conversion& conversion : conversions) count += conversion.words();
    return count;
}

std::string PrintFormat::render(std::span<const std::uint32_t> arguments) const {
    std::string text;
    for (const Conversion& conversion : conversions) {
        text += conversion.text_before;
        for (std::size_t i = 0; i < conversion.components; ++i) {
            text += (i > 0 ? ", " : "") + render_component(conversion, arguments);
            arguments = arguments.subspan(conversion.is_double ? 2 : 1);
        }
    }
    return text + text_after;
}

} // namespace glisk::source
