// Turns calls of printf and assert into calls of functions that store their arguments.

#include "source/lexer.hpp"
#include "source/line_marks.hpp"
#include "source/passes.hpp"

namespace glisk::source {
namespace {

using detail::concat;

std::string vector_name(std::string_view scalar, std::string_view prefix, std::size_t components) {
    return components == 1 ? std::string(scalar) : concat(prefix, "vec", components);
}

/// The member that glsl/runtime/printing.glsl gives to the types that suit the conversion.
std::string wanted_member(const Conversion& conversion) {
    const std::size_t size = conversion.components;
    return concat(wanted_type_prefix, conversion.is_integer() ? vector_name("int", "i", size)
                                      : conversion.is_double  ? vector_name("double", "d", size)
                                                              : vector_name("float", "", size));
}

/// The parameters of a function that takes a format's arguments, and an expression for each of their words.
struct Payload {
    std::string parameters;
    std::vector<std::string> words;

    explicit Payload(const PrintFormat& format) {
        for (const Conversion& conversion : format.conversions) {
            const std::size_t size = conversion.components;
            const std::string name = concat("value", words.size());
            parameters += concat(", ",
                                 conversion.is_integer() ? vector_name("uint", "u", size)
                                 : conversion.is_double  ? vector_name("double", "d", size)
                                                         : vector_name("float", "", size),
                                 ' ', name);
            for (std::size_t i = 0; i < size; ++i) add(conversion, size == 1 ? name : concat(name, '[', i, ']'));
        }
    }

    void add(const Conversion& conversion, const std::string& component) {
        if (conversion.is_double) {
            for (const char half : {'x', 'y'}) words.push_back(concat("unpackDouble2x32(", component, ").", half));
        } else {
            words.push_back(conversion.is_integer() ? component : "floatBitsToUint(" + component + ')');
        }
    }
};

std::string print_function(const Payload& payload) {
    std::string text = concat("void glisk_print(uint site", payload.parameters,
                              ") { uint at = glisk_begin_print(site, ", payload.words.size(), "u); if (at != 0u) { ");
    for (std::size_t i = 0; i < payload.words.size(); ++i)
        text += concat("glisk_words[at + ", i, "u] = ", payload.words[i], "; ");
    return text + "} }";
}

std::string assert_function(Payload payload) {
    payload.words.resize(Fault::max_details, "0u");
    std::string text =
        concat("void glisk_assert(uint site, bool holds", payload.parameters, ") { glisk_require(site, holds");
    for (std::size_t i = 0; i < payload.words.size(); ++i)
        text += concat(i % 4 == 0 ? ", uvec4(" : ", ", payload.words[i], i % 4 == 3 ? ")" : "");
    return text + "); }";
}

PrintFormat format_of(const Unit& unit, const Token& call, std::span<const Range> arguments) {
    const TokenSpan literals = arguments.empty() ? TokenSpan() : unit.syntax[arguments.front()];
    const auto is_literal = [](const Token& token) { return token.kind == TokenKind::string; };
    if (literals.empty() || !std::all_of(literals.begin(), literals.end(), is_literal))
        unit.sources.fail(call.where, "expected printf(\"format\", values...), assert(condition) or "
                                      "assert(condition, \"format\", values...)");
    PrintFormat format = PrintFormat::parse(literals, unit.sources);
    if (format.conversions.size() != arguments.size() - 1)
        unit.sources.fail(call.where, "the format asks for ", format.conversions.size(), " value",
                          format.conversions.size() == 1 ? "" : "s", ", but ", call.text, " was given ",
                          arguments.size() - 1);
    return format;
}

/// Returns the index of the call's last token.
std::size_t rewrite_call(Unit& unit, std::size_t name, bool is_reachable) {
    const Syntax& syntax = unit.syntax;
    const Token& call = syntax[name];
    const Range whole{name, syntax.partner(name + 1) + 1};
    std::vector<Range> values = syntax.list(name + 1);
    const bool is_assert = call == "assert" && !values.empty();
    Site site{is_assert ? Site::Kind::assertion : Site::Kind::print, call.where};
    std::vector<std::string> members;
    if (is_assert) {
        // Generated code puts the condition as its author wrote it first.
        const bool has_text = values.size() > 1 && syntax[values.front().begin].kind == TokenKind::string;
        site.subject = has_text ? string_value(syntax[values.front()], unit.sources) : spell(syntax[values.front()]);
        if (has_text) values.erase(values.begin());
        members.push_back(concat(wanted_type_prefix, "bool"));
    }
    if (!is_assert || values.size() > 1) {
        site.format = format_of(unit, call, std::span(values).subspan(members.size()));
        values.erase(values.begin() + static_cast<std::ptrdiff_t>(members.size()));
    }
    if (is_assert && site.format.words() > Fault::max_details)
        unit.sources.fail(Errc::limit_exceeded, call.where, "the message of an assert takes ", Fault::max_details,
                          " components, but this has ", site.format.words(), "; print the rest with printf");
    if (!is_reachable) {
        unit.edits.replace(whole, "false");
        return whole.end - 1;
    }

    for (const Conversion& conversion : site.format.conversions) members.push_back(wanted_member(conversion));
    const Payload payload(site.format);
    unit.debug_functions.insert(is_assert ? assert_function(payload) : print_function(payload));
    unit.shader.instrumentation.prints |= !is_assert;
    Splice splice(unit.edits, whole);
    splice << (is_assert ? "glisk_assert(" : "glisk_print(") << add_site(unit, std::move(site));
    for (std::size_t i = 0; i < values.size(); ++i) splice << ", glisk_printable(" << values[i] << ")." << members[i];
    splice.finish(")");
    return name;
}

} // namespace

void rewrite_printing(Unit& unit) {
    const Syntax& syntax = unit.syntax;
    std::vector<bool> is_reachable(syntax.size());
    for (const Code& code : unit.reachable)
        for (std::size_t i = code.tokens.begin; i < code.tokens.end; ++i) is_reachable[i] = true;
    for (std::size_t i = 0; i < syntax.size(); ++i)
        if (is_one_of(syntax[i].text, {"printf", "assert"}) && unit.calls_built_in(i))
            i = rewrite_call(unit, i, is_reachable[i]);
    if (!unit.debug_functions.empty()) unit.debug_defines.push_back({"PRINTS"});
}

} // namespace glisk::source
