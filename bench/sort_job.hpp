#pragma once

// The sorts that glisk and its peers are timed on. It needs the standard library alone.

#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

namespace bench {

enum class KeyPattern { random, sorted, equal, two_distinct, sixteen_distinct };

/// Sorts `size` unsigned keys into a second array; with `has_values`, each takes its 32-bit position along.
struct SortJob {
    std::string input;
    std::size_t size;
    KeyPattern pattern;
    bool has_values;
    bool has_wide_keys = false;

    [[nodiscard]] std::string name(const std::string& implementation) const {
        return std::string(has_values ? "sort_pairs/" : "sort_keys/") + input + '/' + implementation;
    }

    [[nodiscard]] bool has_cpu_peers() const { return !has_values && (input == "2^20" || input == "2^24"); }

    template <class Key> [[nodiscard]] std::vector<Key> keys() const {
        std::vector<Key> all(size);
        for (std::size_t i = 0; i < size; ++i) all[i] = Key(key_at(i));
        return all;
    }

    [[nodiscard]] std::vector<std::uint32_t> values() const {
        std::vector<std::uint32_t> all(has_values ? size : 0);
        std::iota(all.begin(), all.end(), 0U);
        return all;
    }

    /// What is wrong with a result, or nothing.
    template <class Key>
    [[nodiscard]] std::string check(const std::vector<Key>& sorted, const std::vector<std::uint32_t>& origins) const {
        std::uint64_t balance = 0;
        for (std::size_t i = 0; i < size; ++i) {
            balance += mix(sorted[i]) - mix(Key(key_at(i)));
            if (i > 0 && sorted[i - 1] > sorted[i]) return "key " + std::to_string(i) + " is out of order";
            if (!has_values) continue;
            if (origins[i] >= size || Key(key_at(origins[i])) != sorted[i]) return "a value has left its key";
            if (i > 0 && sorted[i - 1] == sorted[i] && origins[i - 1] >= origins[i]) return "the sort is not stable";
        }
        return balance == 0 ? "" : "the keys have changed";
    }

private:
    static std::uint64_t mix(std::uint64_t bits) {
        for (int round = 0; round < 2; ++round) {
            bits = (bits + 1) * 0x9E3779B97F4A7C15;
            bits ^= bits >> 32;
        }
        return bits;
    }

    [[nodiscard]] std::uint64_t key_at(std::size_t i) const {
        switch (pattern) {
        case KeyPattern::sorted: return (std::uint64_t{i} << 32) / size;
        case KeyPattern::equal: return mix(0);
        case KeyPattern::two_distinct: return mix(mix(i) % 2);
        case KeyPattern::sixteen_distinct: return mix(mix(i) % 16);
        default: return mix(i);
        }
    }
};

inline std::vector<SortJob> sort_jobs() {
    std::vector<SortJob> jobs;
    for (const bool has_values : {false, true}) {
        for (const int log : {10, 16, 20, 24, 28})
            jobs.push_back({"2^" + std::to_string(log), std::size_t{1} << log, KeyPattern::random, has_values});
        for (const std::size_t size : {1'000'003, 12'345'679})
            jobs.push_back({std::to_string(size), size, KeyPattern::random, has_values});
        jobs.push_back({"2^24 sorted", 1 << 24, KeyPattern::sorted, has_values});
        jobs.push_back({"2^24 all equal", 1 << 24, KeyPattern::equal, has_values});
        jobs.push_back({"2^24 of 2 distinct", 1 << 24, KeyPattern::two_distinct, has_values});
        jobs.push_back({"2^24 of 16 distinct", 1 << 24, KeyPattern::sixteen_distinct, has_values});
        jobs.push_back({"2^24 of 64 bits", 1 << 24, KeyPattern::random, has_values, true});
    }
    return jobs;
}

} // namespace bench
