// Arrays that are longer than a storage block: each piece is sorted, then runs are merged in pairs.

#include "algorithm/device.hpp"
#include "algorithm/sort/job.hpp"

#include <glisk/bindable.hpp>

#include <algorithm>
#include <bit>

namespace glisk::detail {
namespace {

/// A piece of a sorted run, by places in the whole input.
struct RunPiece {
    std::size_t run_start;
    std::size_t run_end;
    std::size_t start;
    std::size_t size;

    /// The piece in `array`, with the element before it if its run has one.
    [[nodiscard]] Bindable in(const SortBytes& array, std::size_t unit) const {
        // An empty piece binds that element too, since a binding cannot be empty.
        const std::size_t before = start > run_start || size == 0 ? 1 : 0;
        Bindable bound(array.slice((start - before) * unit, (size + before) * unit), unit);
        bound.first += std::uint32_t(before);
        return bound;
    }
};

class RunMerger {
public:
    RunMerger(const SortJob& job, std::size_t piece, const SortArrays& source, const SortArrays& target)
        : job_(job), piece_(piece), source_(source), target_(target),
          kernel_(job, "merge.comp", job.tuning.merge, {{"HAS_VALUES", int(job.has_values)}}) {}

    /// The right run, from `middle` to `end`, may be empty.
    void merge(std::size_t begin, std::size_t middle, std::size_t end) {
        for (std::size_t left = begin; left < middle; left += piece_)
            for (std::size_t right = middle; right < std::max(end, middle + 1); right += piece_)
                merge_pieces({begin, middle, left, std::min(piece_, middle - left)},
                             {middle, end, right, std::min(piece_, end - right)});
    }

private:
    void merge_pieces(const RunPiece& left, const RunPiece& right) {
        const auto both = [&](std::size_t RunPiece::* member) { return glm::uvec2(left.*member, right.*member); };
        const std::size_t start = left.start + (right.start - right.run_start);
        const std::size_t size = left.size + right.size;
        for (std::size_t window = 0; window < size; window += piece_) {
            const std::size_t window_size = std::min(piece_, size - window);
            with_both("keys", left.in(source_.keys, job_.key_bytes), right.in(source_.keys, job_.key_bytes));
            if (source_.values) with_both("values", left.in(*source_.values, 4), right.in(*source_.values, 4));
            kernel_.with_count(source_.slice(0, 1).keys)
                .with_order()
                .with_target(target_.slice(start + window, window_size))
                .with("run_starts", both(&RunPiece::run_start))
                .with("run_ends", both(&RunPiece::run_end))
                .with("piece_starts", both(&RunPiece::start))
                .with("piece_sizes", both(&RunPiece::size))
                .with("window_start", std::uint32_t(window))
                .with("window_size", std::uint32_t(window_size))
                .dispatch_groups(divide_up(window_size, job_.tuning.merge.size()));
        }
    }

    void with_both(const std::string& name, const Bindable& left, const Bindable& right) {
        kernel_.with("left_" + name, left.view).with("right_" + name, right.view);
        kernel_.with(name + "_at", glm::ivec2(left.first, right.first));
    }

    const SortJob& job_;
    std::size_t piece_;
    const SortArrays& source_;
    const SortArrays& target_;
    SortKernel kernel_;
};

} // namespace

void sort_arrays(const SortJob& job, const SortArrays& source, const SortArrays& target) {
    const std::size_t size = source.size();
    const std::size_t piece = piece_length(job.gpu, job.key_bytes);
    if (size <= piece) return sort_piece(job, source, target, 0);

    const SpareArrays spare(target);
    const bool has_odd_rounds = std::bit_width(divide_up(size, piece) - 1) % 2 == 1;
    const SortArrays* runs = has_odd_rounds ? &spare.arrays() : &target;
    const SortArrays* merged = has_odd_rounds ? &target : &spare.arrays();
    for (std::size_t start = 0; start < size; start += piece) {
        const std::size_t length = std::min(piece, size - start);
        sort_piece(job, source.slice(start, length), runs->slice(start, length), start);
    }
    for (std::size_t run = piece; run < size; run *= 2) {
        RunMerger merger(job, piece, *runs, *merged);
        for (std::size_t begin = 0; begin < size; begin += 2 * run)
            merger.merge(begin, std::min(begin + run, size), std::min(begin + 2 * run, size));
        std::swap(runs, merged);
    }
}

} // namespace glisk::detail
