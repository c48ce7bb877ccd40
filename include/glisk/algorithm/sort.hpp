#pragma once

#include <glisk/algorithm/common.hpp>

namespace glisk {

struct SortOptions {
    GpuCount count{};        ///< Sort only this many elements, and leave the rest of every buffer alone.
    bool descending = false; ///< Equal keys keep their order in this direction too.
    /// Compare only the bits from `begin_bit` up to but not including `end_bit`; each eight bits take a pass.
    /// Those of signed and float keys are counted once the key is mapped to an unsigned number of the same order.
    int begin_bit = 0;
    std::optional<int> end_bit{}; ///< Empty: the size of the key.
};

namespace detail {

enum class KeyKind { unsigned_integer, signed_integer, floating };

/// The keys or the values of a sort.
struct SortColumn {
    template <class From, class To>
    SortColumn(const View<From>& from, const View<To>& to)
        : source(from.range()), target(to.range()), element(sizeof(To)) {
        static_assert(View<To>::is_writable, "a sort cannot write a View<const T>");
        static_assert(std::is_same_v<std::remove_const_t<From>, std::remove_const_t<To>>,
                      "the input and the output of a sort need one element type");
    }

    BufferRange source;
    BufferRange target;
    std::size_t element;
};

template <class Key> constexpr KeyKind key_kind() {
    static_assert(std::is_arithmetic_v<Key> && (sizeof(Key) == 4 || sizeof(Key) == 8),
                  "sort keys are integers or floats of 32 or 64 bits: put other data in the values of sort_by_key");
    if (std::is_floating_point_v<Key>) return KeyKind::floating;
    return std::is_signed_v<Key> ? KeyKind::signed_integer : KeyKind::unsigned_integer;
}

void sort_columns(KeyKind kind, const SortColumn& keys, const std::optional<SortColumn>& values,
                  const SortOptions& options);

} // namespace detail

/// A stable radix sort of 32- or 64-bit integers or floats. Floats are in IEEE 754's total order, and keep their bits:
/// NaN with the sign bit, -infinity, ..., -0, +0, ..., +infinity, other NaN. Does nothing when empty. Does not wait.
template <class Key> void sort(const View<Key>& keys, const SortOptions& options = {}) {
    detail::sort_columns(detail::key_kind<Key>(), {keys, keys}, std::nullopt, options);
}

/// As sort(), and each value, of any type, moves with its key. They must be equally many, and must not overlap.
template <class Key, class Value>
void sort_by_key(const View<Key>& keys, const View<Value>& values, const SortOptions& options = {}) {
    detail::sort_columns(detail::key_kind<Key>(), {keys, keys}, detail::SortColumn(values, values), options);
}

/// These leave the input as it is, at no extra cost. An output is either exactly its input or overlaps nothing.
template <class From, class Key>
void sort(const View<From>& keys, const View<Key>& sorted_keys, const SortOptions& options = {}) {
    detail::sort_columns(detail::key_kind<Key>(), {keys, sorted_keys}, std::nullopt, options);
}

template <class FromKey, class FromValue, class Key, class Value>
void sort_by_key(const View<FromKey>& keys, const View<FromValue>& values, const View<Key>& sorted_keys,
                 const View<Value>& sorted_values, const SortOptions& options = {}) {
    detail::sort_columns(detail::key_kind<Key>(), {keys, sorted_keys}, detail::SortColumn(values, sorted_values),
                         options);
}

} // namespace glisk
