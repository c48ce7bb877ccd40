#pragma once

// GLSL that reads and writes a value in its C++ layout from an array of `uint`.

#include <glisk/type_info.hpp>

#include <string>
#include <vector>

namespace glisk::tracer {

/// Where a value starts: at byte `4 * (word) + (bytes) + offset` of `array`.
struct WordAddress {
    std::string array;
    std::string word{};  ///< A sum of `int` terms, or empty.
    std::string bytes{}; ///< The same, for an index into something smaller than a word.
    std::size_t offset = 0;

    /// The index of the word that holds the byte `at` further on.
    [[nodiscard]] std::string index(std::size_t at = 0) const;
    [[nodiscard]] std::string element(std::size_t at = 0) const { return array + '[' + index(at) + ']'; }
    [[nodiscard]] bool is_aligned() const { return bytes.empty() && offset % 4 == 0; }
};

/// A `uint` as a 4-byte scalar, and back.
std::string from_word(Scalar scalar, const std::string& word);
std::string to_word(Scalar scalar, const std::string& value);

std::string load_words(const TypeInfo& type, const WordAddress& address);
/// The statements of a store. They may evaluate `value` and the address many times.
std::vector<std::string> store_words(const TypeInfo& type, const WordAddress& address, const std::string& value);

/// Functions whose first parameter, of `index_type`, is the value's first word.
std::string loader_text(const TypeInfo& type, std::string_view name, std::string_view array,
                        std::string_view index_type);
std::string storer_text(const TypeInfo& type, std::string_view name, std::string_view array,
                        std::string_view index_type);

} // namespace glisk::tracer
