#include "steps.hpp"

#include "commands.hpp"
#include "support/text.hpp"

#include <glisk/filter.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <iomanip>

namespace glisk::cli {
namespace {

using detail::concat;

float non_negative(std::string_view text, std::string_view name) {
    if (text.empty()) throw UsageError(concat(name, " is missing"));
    float value = 0.f;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value) || value < 0.f)
        throw UsageError(concat(name, " is '", text, "', but must be a number from 0 up, such as 2.5"));
    return value;
}

Image image_like(const Image& source) { return {source.context(), {.size = source.size(), .format = source.format()}}; }

Step blur(std::string_view arguments) {
    return [sigma = non_negative(arguments, "SIGMA")](const Image& source) {
        Image target = image_like(source);
        gaussian_blur(source, target, {.sigma = sigma});
        return target;
    };
}

struct StepKind {
    std::string_view name;
    std::string_view arguments;
    std::string_view summary;
    Step (*parse)(std::string_view arguments);

    [[nodiscard]] std::string usage() const { return concat(name, arguments.empty() ? "" : ":", arguments); }
};

constexpr std::array step_kinds{
    StepKind{"blur", "SIGMA", "Gaussian blur; SIGMA is in pixels", blur},
};

} // namespace

Step parse_step(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::string_view name = text.substr(0, colon);
    std::vector<std::string> names;
    for (const StepKind& kind : step_kinds) {
        names.emplace_back(kind.name);
        if (kind.name != name) continue;
        try {
            return kind.parse(colon == std::string_view::npos ? "" : text.substr(colon + 1));
        } catch (const UsageError& error) {
            throw UsageError(concat(kind.usage(), ": ", error.what()));
        }
    }
    throw UsageError(concat('\'', text, "' is no step", detail::did_you_mean(name, names)));
}

std::string describe_steps() {
    constexpr int usage_width = 28; // As CLI11 prints the options.
    std::string text = "Steps:\n";
    for (const StepKind& kind : step_kinds)
        text += concat("  ", std::left, std::setw(usage_width), kind.usage(), kind.summary, '\n');
    return text;
}

} // namespace glisk::cli
