#include "support/scalars.hpp"
#include "support/text.hpp"
#include "testing/tally.hpp"

#include <bit>
#include <format>

namespace glisk::testing {
namespace {

using detail::concat;

// Maps a number to an unsigned one of the same order, in which neighbours differ by 1.
template <class T> std::uint64_t ordinal(T value) {
    constexpr std::uint64_t middle = std::uint64_t{1} << 63;
    if constexpr (std::is_floating_point_v<T>) {
        using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
        const std::uint64_t magnitude = std::bit_cast<Bits>(std::abs(value));
        return value < 0 ? middle - magnitude : middle + magnitude;
    } else if constexpr (std::is_signed_v<T>) {
        return std::uint64_t(std::int64_t{value}) + middle;
    } else {
        return value;
    }
}

// How far apart the two are, or nothing if they agree.
template <class T> std::optional<double> excess(T actual, T expected, const Tolerance& tolerance) {
    if (actual == expected) return std::nullopt;
    if constexpr (std::is_floating_point_v<T>) {
        if (std::isnan(actual) && std::isnan(expected)) return std::nullopt;
        if (!std::isfinite(actual) || !std::isfinite(expected)) return std::numeric_limits<double>::infinity();
    }
    const std::uint64_t steps = ordinal(std::max(actual, expected)) - ordinal(std::min(actual, expected));
    const double error = std::is_floating_point_v<T> ? std::abs(double(actual) - double(expected)) : double(steps);
    if (steps <= tolerance.ulps || error <= tolerance.absolute ||
        error <= tolerance.relative * std::abs(double(expected)))
        return std::nullopt;
    return error;
}

void list_fields(const TypeInfo& type, std::size_t offset, const std::string& name, std::vector<Field>& fields) {
    const auto [scalar, rows, columns] = type.shape;
    for (int i = 0; type.has_shape() && i < rows * columns; ++i)
        fields.push_back({offset + std::size_t(i / rows) * (type.size / std::size_t(columns)) +
                              std::size_t(i % rows) * size_of(scalar),
                          scalar,
                          concat(name, columns > 1 ? concat('[', i / rows, ']') : "",
                                 rows > 1 ? concat('.', "xyzw"[i % rows]) : "")});
    for (std::size_t i = 0; type.is_opaque() && i < type.size; ++i)
        fields.push_back({offset + i, Scalar::byte, concat(name, ", byte ", i)});
    for (std::size_t i = 0; i < type.count; ++i)
        list_fields(*type.element, offset + i * type.element->size, concat(name, '[', i, ']'), fields);
    for (const MemberInfo& member : type.members)
        list_fields(*member.type, offset + member.offset, concat(name, '.', member.name), fields);
}

} // namespace

std::string allowance_text(const Tolerance& tolerance) {
    if (!(tolerance.absolute >= 0 && tolerance.relative >= 0))
        detail::fail(Errc::invalid_value, "a tolerance must be 0 or more, not ",
                     tolerance.absolute >= 0 ? tolerance.relative : tolerance.absolute);
    std::string text;
    const auto add = [&](auto value, const char* kind) {
        if (value > 0) text += concat(text.empty() ? " by more than " : " and ", value, kind);
    };
    add(tolerance.absolute, " absolute");
    add(tolerance.relative, " relative");
    add(tolerance.ulps, " ulps");
    return text;
}

Comparison tally(std::span<const std::byte> actual, std::span<const std::byte> expected, const Elements& elements,
                 const Tolerance& tolerance, const std::function<void(std::size_t)>& on_difference) {
    struct Found {
        std::size_t index = 0;
        const Field* field = nullptr;
    };
    const auto visit = [&](Found at, auto with_both) {
        const std::size_t offset = at.index * elements.stride + at.field->offset;
        return detail::visit_scalar(at.field->scalar, &actual[offset], [&](auto ours) {
            auto theirs = ours;
            std::memcpy(&theirs, &expected[offset], sizeof theirs);
            return with_both(ours, theirs);
        });
    };

    Comparison result{false, actual.size() / elements.stride};
    Found first;
    Found worst;
    double worst_error = -1;
    const auto are_same = [&](std::size_t start, std::size_t count) {
        return std::memcmp(&actual[start * elements.stride], &expected[start * elements.stride],
                           count * elements.stride) == 0;
    };
    constexpr std::size_t run = 256;
    for (std::size_t i = 0; i < result.count; ++i) {
        while (i % run == 0 && i + run < result.count && are_same(i, run)) i += run;
        if (are_same(i, 1)) continue;
        bool differs = false;
        for (const Field& field : elements.fields) {
            const Tolerance allowed = field.scalar == Scalar::byte ? Tolerance{} : tolerance;
            const std::optional<double> error =
                visit({i, &field}, [&](auto a, auto b) { return excess(a, b, allowed); });
            if (!error) continue;
            differs = true;
            if (first.field == nullptr) first = {i, &field};
            if (*error > worst_error) worst = {i, &field};
            worst_error = std::max(worst_error, *error);
        }
        result.differing += differs ? 1 : 0;
        if (differs && on_difference) on_difference(i);
    }

    result.agrees = result.differing == 0;
    result.message = result.agrees ? concat("all ", result.count, ' ', elements.noun, " agree")
                                   : concat(result.differing, " of ", result.count, ' ', elements.noun, " differ",
                                            elements.allowance);
    const auto report = [&](const char* title, Found at) {
        return visit(at, [&](auto ours, auto theirs) {
            Difference difference{at.index, elements.name(at.index) + at.field->name, double(ours), double(theirs)};
            result.message += std::format("\n  {}: {} is {}, expected {}", title, difference.place, ours, theirs);
            return difference;
        });
    };
    if (result.agrees) return result;
    result.first = report("first", first);
    result.worst = report("worst", worst);
    return result;
}

Comparison compare_bytes(std::span<const std::byte> actual, std::span<const std::byte> expected, const TypeInfo& type,
                         const Tolerance& tolerance) {
    const std::string allowance = allowance_text(tolerance);
    if (type.is_opaque() && !allowance.empty())
        detail::fail(Errc::wrong_type, "a tolerance needs the members of ", type.name,
                     "; describe it with GLISK_STRUCT");
    if (actual.size() != expected.size())
        return {.count = actual.size() / type.size,
                .message = concat("there are ", actual.size() / type.size, " elements, but ",
                                  expected.size() / type.size, " were expected")};
    Elements elements{type.size, {}, "elements", [](std::size_t index) { return concat('[', index, ']'); }, allowance};
    list_fields(type, 0, "", elements.fields);
    return tally(actual, expected, elements, tolerance);
}

std::ostream& operator<<(std::ostream& out, const Comparison& comparison) { return out << comparison.message; }

} // namespace glisk::testing
