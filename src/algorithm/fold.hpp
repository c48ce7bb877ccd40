// The kernels of every reduction and scan, under each strategy.
#pragma once

#include "algorithm/pass.hpp"

namespace glisk::algo {

/// What the tag of a kernel's TValue is, if it has one. See value.glsl.
enum class Tag { none, index, segments };

class Fold {
public:
    /// Gives `job` its operator. Both must outlive this.
    Fold(Job& job, const Monoid& monoid, Tag tag = Tag::none);

    /// Writes the total to `result`.
    void reduce(const BufferRange& result) const;

    /// Scans into the job's output. A selection also has its count: it writes that, but a partition reads it.
    struct Sweep {
        Stores stores = Stores::packs;
        const BufferRange* count = nullptr;
        bool is_partition = false;
    };
    void scan(const Sweep& sweep) const;

private:
    void scan_in_two_passes(const Sweep& sweep) const;
    void scan_in_one_pass(const Sweep& sweep) const;
    [[nodiscard]] Pass reduction(const Tiling& tiling, std::string macros) const;
    [[nodiscard]] Buffer<std::uint32_t> partials(std::size_t teams) const;
    [[nodiscard]] Team team() const;
    template <class Visit>
    void for_each_window(const Sweep& sweep, const Tiling& tiling, Piece piece, const Visit& visit) const;

    const Job& job_;
    std::size_t value_words_;
    bool is_commutative_;
};

} // namespace glisk::algo
