#include "source/passes.hpp"

#include <charconv>

namespace glisk::source {
namespace {

constexpr int max_messages = 40;

/// Takes `pattern` from the front of `text`, where `#` is any number and `@` the line, and returns the line.
std::optional<std::size_t> take_place(std::string_view& text, std::string_view pattern) {
    std::string_view rest = text;
    std::size_t line = 0;
    for (const char c : pattern) {
        if (c != '#' && c != '@') {
            if (!rest.starts_with(c)) return std::nullopt;
            rest.remove_prefix(1);
            continue;
        }
        std::size_t number = 0;
        const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
        if (error != std::errc{}) return std::nullopt;
        rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
        if (c == '@') line = number;
    }
    text = rest;
    return line;
}

/// The user's line behind one of the driver's. Past the user's last, it is that one.
std::optional<Location> locate(std::optional<std::size_t> line, const LineMap& map) {
    for (std::size_t i = std::min(line.value_or(0), map.lines.size()); i > 0; --i)
        if (map.lines[i - 1].origin != 0) return map.lines[i - 1];
    return std::nullopt;
}

/// With the user's name for main, and the user's lines where NVIDIA says "at 0(12)".
std::string in_users_terms(std::string_view message, const LineMap& map) {
    std::string text;
    while (!message.empty()) {
        if (message.starts_with(renamed_main)) {
            text += "main";
            message.remove_prefix(renamed_main.size());
        } else if (const std::optional<std::size_t> line = take_place(message, " at #(@)")) {
            if (const std::optional<Location> where = locate(line, map)) text += " at " + map.sources.place(*where);
        } else {
            text += message.front();
            message.remove_prefix(1);
        }
    }
    return text;
}

/// What a message about the functions behind printf and assert means, or "" if it only follows from another.
std::optional<std::string> about_printing(std::string_view message) {
    if (const std::size_t at = message.find(wanted_type_prefix); at != std::string_view::npos) {
        std::string_view type = message.substr(at + wanted_type_prefix.size());
        type = type.substr(0, type.find_first_of("'\" "));
        if (type == "bool") return "error: the condition of an assert must be a bool";
        return detail::concat("error: the format asks for ", type == "int" ? "int, uint or bool" : type,
                              ", but the value has another type");
    }
    if (message.contains("glisk_Printable") || message.contains("glisk_printable(error") ||
        message.contains("glisk_print(") || message.contains("glisk_assert("))
        return "";
    if (message.contains("glisk_printable")) return "error: only scalars and vectors can be printed";
    return std::nullopt;
}

std::string explain(std::string_view message, const LineMap& map) {
    struct Style {
        std::string_view pattern;
        std::string_view severity;
    };
    static constexpr Style styles[] = {{"#:@(#): ", ""},            // Mesa
                                       {"#(@) : ", ""},             // NVIDIA
                                       {"(@) : ", ""},              // NVIDIA's linker
                                       {"ERROR: #:@: ", "error: "}, // AMD and Intel on Windows
                                       {"WARNING: #:@: ", "warning: "}};
    std::optional<std::size_t> line;
    std::string text;
    for (const Style& style : styles) {
        line = take_place(message, style.pattern);
        if (!line) continue;
        text = style.severity;
        break;
    }
    text = about_printing(message).value_or(text + in_users_terms(message, map));
    const std::optional<Location> where = locate(line, map);
    return where ? map.sources.describe(*where, text) : map.name + ": " + text;
}

} // namespace

std::string explain_log(std::string_view log, const Shader& shader) {
    std::string text;
    for (int count = 0; !log.empty();) {
        std::string_view message = log.substr(0, log.find('\n'));
        log.remove_prefix(std::min(message.size() + 1, log.size()));
        message = message.substr(0, message.find_last_not_of(std::string_view(" \r\0", 3)) + 1);
        // NVIDIA heads a link log with "Compute info", underlined.
        if (message.find_first_not_of('-') == std::string_view::npos || message == "Compute info") continue;
        if (about_printing(message) == "") continue;
        if (++count > max_messages) return text + "\n(and more)";
        text += (text.empty() ? "" : "\n") + explain(message, *shader.lines);
    }
    return text.empty() ? shader.lines->name + ": the driver gave no reason" : text;
}

} // namespace glisk::source
