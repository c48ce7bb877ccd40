#include "kernel/captured.hpp"

#include "kernel/printer.hpp"

#include <algorithm>
#include <charconv>

namespace glisk::tracer {
namespace {

constexpr std::size_t max_specialisations = 8;
constexpr std::size_t max_kernels_remembered = 512;
// Half of the 512 components that OpenGL 4.3 promises.
constexpr std::size_t max_promoted = 256;
constexpr std::size_t max_oversized_compiles = 64;

// Copies `marked`, with `replace(literal)` for each literal and `uniforms` at their place.
template <class Replace>
std::string filled(std::string_view marked, std::string_view uniforms, const Replace& replace) {
    std::string text;
    text.reserve(marked.size());
    for (auto at = marked.begin();; ++at) {
        const auto next = std::find_if(at, marked.end(), [](char c) { return c > 0 && c <= mark::constant; });
        text.append(at, next);
        if (next == marked.end()) return text;
        at = next;
        if (*at == mark::uniforms) text += uniforms;
        if (*at == mark::constant && uniforms.empty()) text += "const ";
        if (*at != mark::literal_begin) continue;
        at = std::find(next, marked.end(), mark::literal_end);
        text += replace(std::string_view(next + 1, at));
    }
}

std::string_view literal_type(std::string_view literal) {
    return literal.ends_with('u') ? "uint" : literal.find_first_of(".e") == std::string_view::npos ? "int" : "float";
}

template <class T> Argument parsed(std::string_view literal) {
    T value{};
    std::from_chars(literal.data(), literal.data() + literal.size(), value);
    return value;
}

} // namespace

std::string plain_text(std::string_view marked) {
    return filled(marked, "", [](std::string_view literal) { return literal; });
}

std::string CapturedValues::text_for(std::string_view marked, std::vector<Argument>& arguments) {
    std::vector<std::string> literals;
    std::string skeleton =
        filled(marked, "", [&](std::string_view literal) { return literal_type(literals.emplace_back(literal)); });
    if (literals.empty()) return skeleton;
    if (kernels_.size() >= max_kernels_remembered && !kernels_.contains(skeleton)) kernels_.clear();
    History& history = kernels_[skeleton];
    if (std::ranges::contains(history.compiled, literals)) return plain_text(marked);

    history.varies.resize(literals.size());
    for (std::size_t i = 0; !history.compiled.empty() && i < literals.size(); ++i)
        if (literals[i] != history.compiled.front()[i]) history.varies[i] = true;
    if (history.compiled.size() < max_specialisations) {
        history.compiled.push_back(std::move(literals));
        return plain_text(marked);
    }
    if (const auto count = std::size_t(std::count(history.varies.begin(), history.varies.end(), true));
        count > max_promoted) {
        if (++history.oversized <= max_oversized_compiles) return plain_text(marked);
        detail::fail(Errc::limit_exceeded, "a kernel is compiled again and again, because ", count,
                     " of the values that it captures keep changing; pass them in a buffer");
    }

    std::string uniforms;
    for (std::size_t i = 0; i < literals.size(); ++i) {
        if (!history.varies[i]) continue;
        const std::string_view type = literal_type(literals[i]);
        arguments.push_back((type == "float" ? parsed<float>
                             : type == "int" ? parsed<int>
                                             : parsed<unsigned>)(literals[i]));
        literals[i] = "captured_value_" + std::to_string(i);
        uniforms.append("uniform ").append(type).append(1, ' ').append(literals[i]).append(";\n");
    }
    std::size_t next = 0;
    return filled(marked, uniforms, [&](std::string_view) { return literals[next++]; });
}

} // namespace glisk::tracer
