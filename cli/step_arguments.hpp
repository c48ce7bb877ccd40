#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace glisk::cli {

std::vector<std::string> split(std::string_view text, char separator);

/// All of `text` as a finite number from `least` up. Throws UsageError, which calls it `name`.
double parse_number(std::string_view text, std::string_view name, double least = -std::numeric_limits<float>::max());
int parse_integer(std::string_view text, std::string_view name, int least = std::numeric_limits<int>::min());

/// What follows a step's colon, taken from left to right. Throws UsageError.
class StepArguments {
public:
    explicit StepArguments(std::string_view text) : words_(split(text, ',')) {}

    [[nodiscard]] std::size_t left() const { return words_.size() - next_; }
    void require_no_more() const;

    std::string word(std::string_view name);
    /// Takes the next word if it is this one.
    bool accept(std::string_view word);

    // These give the fallback, if there is one, when nothing is left.
    float number(std::string_view name, std::optional<float> fallback = {});
    float non_negative(std::string_view name, std::optional<float> fallback = {});
    int count(std::string_view name, std::optional<int> fallback = {});
    /// The place of the next word among `choices`.
    std::size_t choice(std::string_view name, const std::vector<std::string>& choices,
                       std::optional<std::size_t> fallback = {});

private:
    std::vector<std::string> words_;
    std::size_t next_ = 0;
};

} // namespace glisk::cli
