#include "step_arguments.hpp"

#include "commands.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <charconv>

namespace glisk::cli {
namespace {

template <class T> std::optional<T> whole_text_as(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

} // namespace

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> words(text.empty() ? 0 : 1);
    for (const char letter : text) {
        if (letter == separator) {
            words.emplace_back();
        } else {
            words.back() += letter;
        }
    }
    return words;
}

double parse_number(std::string_view text, std::string_view name, double least) {
    const std::optional<double> value = whole_text_as<double>(text);
    if (value && *value >= least && *value <= std::numeric_limits<float>::max()) return *value;
    throw UsageError(detail::concat(name, " is '", text, "', but must be a number", least == 0 ? " from 0 up" : "",
                                    ", such as 2.5"));
}

int parse_integer(std::string_view text, std::string_view name, int least) {
    const std::optional<int> value = whole_text_as<int>(text);
    if (value && *value >= least) return *value;
    throw UsageError(detail::concat(name, " is '", text, "', but must be a whole number",
                                    least >= 0 ? detail::concat(" from ", least, " up") : ""));
}

void StepArguments::require_no_more() const {
    if (left() > 0) throw UsageError("'" + words_[next_] + "' is one argument too many");
}

std::string StepArguments::word(std::string_view name) {
    if (left() == 0) throw UsageError(detail::concat(name, " is missing"));
    return words_[next_++];
}

bool StepArguments::accept(std::string_view word) {
    const bool is_next = left() > 0 && words_[next_] == word;
    if (is_next) ++next_;
    return is_next;
}

float StepArguments::number(std::string_view name, std::optional<float> fallback) {
    return left() == 0 && fallback ? *fallback : float(parse_number(word(name), name));
}

float StepArguments::non_negative(std::string_view name, std::optional<float> fallback) {
    return left() == 0 && fallback ? *fallback : float(parse_number(word(name), name, 0));
}

int StepArguments::count(std::string_view name, std::optional<int> fallback) {
    return left() == 0 && fallback ? *fallback : parse_integer(word(name), name, 0);
}

std::size_t StepArguments::choice(std::string_view name, const std::vector<std::string>& choices,
                                  std::optional<std::size_t> fallback) {
    if (left() == 0 && fallback) return *fallback;
    const std::string given = word(name);
    const auto found = std::ranges::find(choices, given);
    if (found != choices.end()) return std::size_t(found - choices.begin());
    throw UsageError(detail::concat(name, " is '", given, "', but must be ", detail::quoted_list(choices, "or")));
}

} // namespace glisk::cli
