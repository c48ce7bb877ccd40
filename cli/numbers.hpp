#pragma once

#include <glisk/type_info.hpp>

#include <string>
#include <vector>

namespace glisk::cli {

/// An array of one scalar type, last axis fastest.
struct Numbers {
    Scalar scalar = Scalar::float64;
    std::vector<std::size_t> shape{};
    std::vector<std::byte> bytes{};

    [[nodiscard]] std::size_t size() const { return bytes.size() / size_of(scalar); }
    [[nodiscard]] const std::byte* at(std::size_t index) const { return &bytes[index * size_of(scalar)]; }
};

/// "1,2.5,true": 64-bit integers if all are whole, else doubles. Throws UsageError, which names `what`.
Numbers parse_numbers(std::string_view text, const std::string& what);

/// "640x480" as its one to three sizes. Throws UsageError.
std::vector<std::size_t> parse_sizes(std::string_view text, const std::string& what);

/// Stores number `index` as `scalar`. Throws, naming `what`, if it does not fit. A whole float fits an integer.
void store_number(const Numbers& numbers, std::size_t index, Scalar scalar, std::byte* to, const std::string& what);
Numbers converted(const Numbers& numbers, Scalar scalar, const std::string& what);

/// Each number with as many digits as tell it from its neighbours, and brackets around each row of a matrix.
std::string to_text(const Numbers& numbers);

const TypeInfo& type_of(Scalar scalar);

} // namespace glisk::cli
