#include "numbers.hpp"

#include "commands.hpp"
#include "support/scalars.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <optional>

namespace glisk::cli {
namespace {

std::vector<std::string_view> split_words(std::string_view text, char separator) {
    std::vector<std::string_view> words;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find(separator, begin), text.size());
        std::string_view word = text.substr(begin, end - begin);
        word.remove_prefix(std::min(word.find_first_not_of(' '), word.size()));
        words.push_back(word.substr(0, word.find_last_not_of(' ') + 1));
        begin = end + 1;
    }
    return words;
}

template <class T> std::optional<T> parse_word(std::string_view word) {
    if (word == "true" || word == "false") return T(word == "true");
    if (word.starts_with('+')) word.remove_prefix(1);
    T value{};
    const char* end = word.data() + word.size();
    std::from_chars_result result = std::from_chars(word.data(), end, value);
    if constexpr (std::is_integral_v<T>)
        if (word.starts_with("0x")) result = std::from_chars(word.data() + 2, end, value, 16);
    return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

template <class T> std::optional<Numbers> parse_all(const std::vector<std::string_view>& words) {
    Numbers numbers{type_info<T>().shape.scalar, {words.size()}, std::vector<std::byte>(words.size() * sizeof(T))};
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::optional<T> value = parse_word<T>(words[i]);
        if (!value) return std::nullopt;
        std::memcpy(&numbers.bytes[i * sizeof(T)], &*value, sizeof(T));
    }
    return numbers;
}

} // namespace

Numbers parse_numbers(std::string_view text, const std::string& what) {
    const std::vector<std::string_view> words = split_words(text, ',');
    for (const auto parse : {parse_all<std::int64_t>, parse_all<std::uint64_t>, parse_all<double>})
        if (std::optional<Numbers> numbers = parse(words)) return *numbers;
    const std::string_view bad =
        *std::find_if(words.begin(), words.end(), [](std::string_view word) { return !parse_word<double>(word); });
    throw UsageError(detail::concat("'", bad, "' in the value of '", what, "' is not a number",
                                    bad.contains('.') ? "; a file needs an @ before its name" : ""));
}

std::vector<std::size_t> parse_sizes(std::string_view text, const std::string& what) {
    std::vector<std::size_t> sizes;
    for (const std::string_view word : split_words(text, text.contains(',') ? ',' : 'x')) {
        const std::optional<std::size_t> size = parse_word<std::size_t>(word);
        if (!size || sizes.size() == 3)
            throw UsageError(detail::concat(what, " takes a size such as 1024 or 640x480, not '", text, "'"));
        sizes.push_back(*size);
    }
    return sizes;
}

void store_number(const Numbers& numbers, std::size_t index, Scalar scalar, std::byte* to, const std::string& what) {
    detail::visit_scalar(numbers.scalar, numbers.at(index), [&](auto value) {
        const auto real = double(value);
        const bool is_whole = real == std::trunc(real) && std::abs(real) < 0x1p63;
        // NumPy's default types are wider than GLSL's, so a float may round.
        if (detail::is_floating(scalar)
                ? detail::store_scalar(real, scalar, to)
                : detail::store_scalar(value, scalar, to) || (is_whole && detail::is_floating(numbers.scalar) &&
                                                              detail::store_scalar(std::int64_t(real), scalar, to)))
            return;
        detail::fail(Errc::out_of_range, "number ", index, " of '", what, "' is ", +value,
                     ", which does not fit its type, ", detail::shape_name({scalar}));
    });
}

Numbers converted(const Numbers& numbers, Scalar scalar, const std::string& what) {
    Numbers result{scalar, numbers.shape, std::vector<std::byte>(numbers.size() * size_of(scalar))};
    for (std::size_t i = 0; i < numbers.size(); ++i)
        store_number(numbers, i, scalar, &result.bytes[i * size_of(scalar)], what);
    return result;
}

std::string to_text(const Numbers& numbers) {
    const std::size_t row = numbers.shape.size() > 1 ? numbers.shape.back() : 0;
    std::string text;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (i > 0) text += ", ";
        if (row != 0 && i % row == 0) text += '(';
        detail::visit_scalar(numbers.scalar, numbers.at(i), [&](auto value) { text += std::format("{}", value); });
        if (row != 0 && i % row == row - 1) text += ')';
    }
    return text;
}

const TypeInfo& type_of(Scalar scalar) {
    constexpr std::array<std::byte, sizeof(double)> zero{};
    return *detail::visit_scalar(scalar, zero.data(), []<class T>(T) { return &type_info<T>(); });
}

} // namespace glisk::cli
