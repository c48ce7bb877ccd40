#include "algorithm/fold.hpp"

#include "algorithm/device.hpp"
#include "support/text.hpp"

#include <bit>

namespace glisk::algo {
namespace {

using detail::divide_up;

constexpr std::size_t most_element_bytes = 256;
// A larger value makes the tree slow to read, and leaves too few subgroups for its levels.
constexpr std::size_t most_look_back_words = 4;
constexpr std::size_t carry_slots = 4;

void set_partials(Pass& pass, const View<std::uint32_t>& partials, const Tiling& tiling, Piece piece) {
    pass.set("partials", partials);
    pass.set("carry_slot", std::uint32_t(piece.first / tiling.piece_length % 2 * 2));
}

std::string macro(std::string_view name, std::size_t value) {
    return std::string(name) + '=' + std::to_string(value) + ' ';
}

} // namespace

Fold::Fold(Job& job, const Monoid& monoid, Tag tag)
    : job_(job), value_words_(monoid.type->size / 4 + (tag != Tag::none ? 1 : 0)),
      is_commutative_(monoid.kind != detail::OperatorKind::custom && tag != Tag::segments) {
    constexpr std::string_view kinds[] = {"PLUS ",    "MULTIPLIES ", "MINIMUM ", "MAXIMUM ",
                                          "BIT_AND ", "BIT_OR ",     "BIT_XOR ", "CUSTOM "};
    constexpr std::string_view tags[] = {"", "EXTREMUM ", "SEGMENTED "};
    if (monoid.type->size > most_element_bytes)
        detail::fail(Errc::limit_exceeded, job.name, ": a ", monoid.type->name, " takes ", monoid.type->size,
                     " bytes, but the limit for an operator's type is ", most_element_bytes);
    job.monoid = &monoid;
    job.macros.append(kinds[std::size_t(monoid.kind)])
        .append(tags[std::size_t(tag)])
        .append(number_macros(*monoid.type));
    if (is_commutative_) job.macros += "COMMUTATIVE ";
}

Team Fold::team() const { return strategy(job_.gpu) == Strategy::serial ? Team::invocation : Team::workgroup; }

Buffer<std::uint32_t> Fold::partials(std::size_t teams) const {
    return Buffer<std::uint32_t>::scratch(job_.gpu, (carry_slots + teams) * value_words_);
}

Pass Fold::reduction(const Tiling& tiling, std::string macros) const {
    if (!is_commutative_) macros += "ORDERED ";
    if (tiling.team == Team::workgroup) macros += macro("TEAMS_EACH", divide_up(tiling.most_teams, tiling.threads));
    return {job_, tiling, "reduce.comp", Stores::nothing, macros};
}

template <class Visit>
void Fold::for_each_window(const Sweep& sweep, const Tiling& tiling, Piece piece, const Visit& visit) const {
    if (sweep.stores != Stores::anywhere) return visit(Piece{});
    // No element that is kept moves forward.
    const bool is_bounded = sweep.count != nullptr && !sweep.is_partition;
    for_each_piece(is_bounded ? piece.first + piece.length : job_.output->size(), tiling.window_length, visit);
}

void Fold::reduce(const BufferRange& result) const {
    const Tiling tiling(job_, tuning_of(job_.gpu).reduce, team(), Stores::nothing);
    Pass pass = reduction(tiling, "RESULT ");
    const auto carries = partials(0);
    Workspace::with(job_.gpu, [&](Workspace& workspace) {
        for_each_piece(job_.size(), tiling.piece_length, [&](Piece piece) {
            set_partials(pass, carries, tiling, piece);
            workspace.lend_mailbox(pass, tiling.most_teams * value_words_);
            pass.set_words("result", result);
            pass.run(piece);
        });
    });
}

void Fold::scan(const Sweep& sweep) const {
    const bool looks_back = strategy(job_.gpu) == Strategy::single_pass && value_words_ <= most_look_back_words;
    looks_back ? scan_in_one_pass(sweep) : scan_in_two_passes(sweep);
}

void Fold::scan_in_two_passes(const Sweep& sweep) const {
    const bool counts = sweep.count != nullptr && !sweep.is_partition;
    const Tiling tiling(job_, tuning_of(job_.gpu).rescan, team(), sweep.stores);
    Pass first = reduction(tiling, counts ? "PREFIXES RESULT " : "PREFIXES ");
    Pass second(job_, tiling, "rescan.comp", sweep.stores, sweep.is_partition ? "ORDERED PARTITION " : "ORDERED ");
    const auto prefixes = partials(tiling.most_teams);
    Workspace::with(job_.gpu, [&](Workspace& workspace) {
        for_each_piece(job_.size(), tiling.piece_length, [&](Piece piece) {
            set_partials(first, prefixes, tiling, piece);
            workspace.lend_mailbox(first, tiling.most_teams * value_words_);
            if (counts) first.set_words("result", *sweep.count);
            first.run(piece);
            for_each_window(sweep, tiling, piece, [&](Piece window) {
                set_partials(second, prefixes, tiling, piece);
                if (sweep.is_partition) second.set_words("result", *sweep.count);
                second.run(piece, window);
            });
        });
    });
}

void Fold::scan_in_one_pass(const Sweep& sweep) const {
    const AlgorithmTuning& tuning = tuning_of(job_.gpu);
    const bool selects = sweep.count != nullptr;
    const KernelTuning& select = job_.size() < tuning.long_input ? tuning.select : tuning.long_select;
    // With an element for each lane, a ballot scans a row, and the lanes store side by side.
    Tiling tiling(job_, selects ? select : tuning.scan, Team::workgroup, sweep.stores, selects ? 1 : 0);
    const auto lanes = std::size_t(detail::lane_count(job_.gpu));
    const auto radix_bits = std::size_t(std::min(tuning.radix_bits, std::countr_zero(lanes)));
    const auto tree_bits = std::size_t(std::bit_width(tiling.most_teams - 1));
    const std::size_t levels = std::min(divide_up(tree_bits, radix_bits), tiling.threads / lanes);
    if (levels < 2) return scan_in_two_passes(sweep);
    tiling.most_teams = std::min(tiling.most_teams, std::size_t{1} << levels * radix_bits);
    tiling.piece_length = std::min(tiling.piece_length, tiling.most_teams * tiling.tile());

    std::string macros = "ORDERED " + macro("LEVELS", levels) + macro("RADIX_BITS", radix_bits);
    if (selects) macros += sweep.is_partition ? "PARTITION " : "RESULT ";
    if (tuning.scrambles) macros += "SCRAMBLE ";
    Pass pass(job_, tiling, "look_back.comp", sweep.stores, macros);
    const auto carries = partials(0);
    Workspace::with(job_.gpu, [&](Workspace& workspace) {
        for_each_piece(job_.size(), tiling.piece_length, [&](Piece piece) {
            const std::size_t leaves = std::bit_ceil(std::max(tiling.teams_for(piece), std::size_t{1} << levels));
            for_each_window(sweep, tiling, piece, [&](Piece window) {
                workspace.lend_mailbox(pass, 2 * leaves * value_words_);
                pass.set("starts_in_order", tuning.starts_in_order);
                pass.set("leaves", std::uint32_t(leaves));
                pass.set("patience", tuning.patience);
                set_partials(pass, carries, tiling, piece);
                if (selects) pass.set_words("result", *sweep.count);
                pass.run(piece, window);
            });
        });
    });
}

} // namespace glisk::algo
