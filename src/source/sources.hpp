#pragma once

#include "source/token.hpp"
#include "support/text.hpp"

#include <deque>

namespace glisk::source {

inline constexpr std::size_t max_source_bytes = std::size_t{16} << 20;
/// A token costs far more time and memory than its bytes do.
inline constexpr std::size_t max_tokens = 1'000'000;
/// For brackets, structs, macro arguments and constant expressions. It bounds our recursion, and the driver's.
inline constexpr std::size_t max_nesting = 256;

/// A file, or the part of one that follows a #line.
struct Origin {
    std::string_view name;
    std::string_view text;
    std::int64_t line_shift = 0;
    std::int64_t number = 0; ///< The value of __FILE__.
};

/// Owns all text that tokens point into, and turns their locations into messages.
class Sources {
public:
    Sources() = default;
    Sources(Sources&&) = default; // NOLINT(performance-noexcept-move-constructor): a deque's move allocates

    std::string_view keep(std::string text) { return kept_.emplace_back(std::move(text)); }
    std::uint32_t add(const Origin& origin);
    [[nodiscard]] const Origin& origin(Location where) const { return origins_[where.origin]; }
    [[nodiscard]] std::int64_t line(Location where) const { return where.line + origin(where).line_shift; }

    /// "file:line"
    [[nodiscard]] std::string place(Location where) const;
    /// "file:line: message", and the source line below it.
    [[nodiscard]] std::string describe(Location where, std::string_view message) const;

    template <class... Parts> [[noreturn]] void fail(Errc code, Location where, const Parts&... parts) const {
        throw Error(code, describe(where, detail::concat("error: ", parts...)));
    }
    template <class... Parts> [[noreturn]] void fail(Location where, const Parts&... parts) const {
        fail(Errc::compile_failed, where, parts...);
    }

    // Each of these two throws once its total is past max_source_bytes or max_tokens.
    /// Counts a token that is read or expanded, even if nothing comes of it.
    void spend(std::size_t bytes, Location where) { count(spent_, {bytes, 1}, where); }
    /// Counts what is lexed, though an #if may skip it.
    void count_lexed(std::size_t bytes, std::size_t tokens, Location where) { count(lexed_, {bytes, tokens}, where); }

private:
    struct Amount {
        std::size_t bytes = 0;
        std::size_t tokens = 0;
    };

    void count(Amount& total, Amount more, Location where) const;

    std::deque<std::string> kept_;
    std::vector<Origin> origins_{{"<glisk>", ""}};
    Amount spent_;
    Amount lexed_;
};

/// Where each line of the driver's text came from.
class LineMap {
public:
    std::string name;
    Sources sources;
    std::vector<Location> lines;
};

} // namespace glisk::source
