// Each row of a window is sorted once, and merged once with its neighbour. Two results, one above the other, share the
// merge of all their rows but one. The merges are Batcher's; the shader's compiler drops what the median does not need.

#include "filter/median_network.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <vector>

namespace glisk::filter {
namespace {

/// The GLSL names of some values.
using Wires = std::vector<std::string>;

/// What may be the median among `count` values of a window, in order. `below` more are known to lie under it.
struct Contenders {
    Wires wires;
    int count = 0;
    int below = 0;
};

Wires every_other(const Wires& wires, std::size_t first) {
    Wires picked;
    for (std::size_t i = first; i < wires.size(); i += 2) picked.push_back(wires[i]);
    return picked;
}

class NetworkWriter {
public:
    explicit NetworkWriter(int side) : side_(side) {}

    Contenders sorted_row() { return sort(0, side_); }

    Contenders merge(const Contenders& a, const Contenders& b) {
        const Wires wires = merge_wires(a.wires, b.wires);
        const int count = a.count + b.count;
        const int below = a.below + b.below;
        // The values that are not here can move a rank up by their number at most.
        const int rank = side_ * side_ / 2;
        const int first = std::max(rank - (side_ * side_ - count) - below, 0);
        const int last = std::min(rank - below, int(wires.size()) - 1);
        return {Wires(wires.begin() + first, wires.begin() + last + 1), count, below + first};
    }

    Contenders merge_all(std::span<const Contenders> lists) {
        if (lists.size() == 1) return lists[0];
        const Contenders first_half = merge_all(lists.first(lists.size() / 2));
        return merge(first_half, merge_all(lists.subspan(lists.size() / 2)));
    }

    std::string compute(std::string_view function, const Wires& arguments) {
        std::string name = "v" + std::to_string(values_++);
        text_.append("Key ").append(name).append(" = ").append(function);
        for (std::size_t i = 0; i < arguments.size(); ++i) text_.append(i == 0 ? "(" : ", ").append(arguments[i]);
        text_.append("); ");
        return name;
    }

    void assign(const Wires& to, const Wires& from) {
        for (std::size_t i = 0; i < to.size(); ++i) text_ += detail::concat(to[i], " = ", from.at(i), "; ");
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    Contenders sort(int first, int count) {
        const auto value = [&](int i) { return detail::concat("ROW(", first + i, ')'); };
        if (count == 1) return {{value(0)}, 1};
        if (count == 3) {
            const Wires three{value(0), value(1), value(2)};
            return {{compute("least", three), compute("remaining", three), compute("greatest", three)}, 3};
        }
        const Contenders first_half = sort(first, count / 2);
        return merge(first_half, sort(first + count / 2, count - count / 2));
    }

    Wires merge_wires(const Wires& a, const Wires& b) {
        if (a.empty() || b.empty()) return a.empty() ? b : a;
        if (a.size() == 1 && b.size() == 1) return {compute("min", {a[0], b[0]}), compute("max", {a[0], b[0]})};
        const Wires evens = merge_wires(every_other(a, 0), every_other(b, 0));
        const Wires odds = merge_wires(every_other(a, 1), every_other(b, 1));
        Wires merged{evens[0]};
        for (std::size_t i = 0; i < odds.size() || i + 1 < evens.size(); ++i) {
            const Wires pair = merge_wires(i < odds.size() ? Wires{odds[i]} : Wires{},
                                           i + 1 < evens.size() ? Wires{evens[i + 1]} : Wires{});
            merged.insert(merged.end(), pair.begin(), pair.end());
        }
        return merged;
    }

    int side_;
    int values_ = 0;
    std::string text_;
};

/// Of three sorted rows, the median is the middle one of the greatest low, the middle middle and the least high.
/// KEPT(0) to KEPT(2) are the last even row, and the next three the last odd one.
std::string three_by_three(int parity) {
    NetworkWriter writer(3);
    const Wires row = writer.sorted_row().wires;
    const auto kept = [](int of_row, int i) { return detail::concat("KEPT(", 3 * of_row + i, ')'); };
    // The two results that share a pair of middles take it first, so that the compiler orders it once.
    const Wires middles = parity == 0 ? Wires{kept(1, 1), row[1], kept(0, 1)} : Wires{kept(1, 1), kept(0, 1), row[1]};
    const Wires three{writer.compute("greatest", {kept(parity, 0), row[0], kept(1 - parity, 0)}),
                      writer.compute("middle", middles),
                      writer.compute("least", {kept(parity, 2), row[2], kept(1 - parity, 2)})};
    writer.assign({"median", kept(parity, 0), kept(parity, 1), kept(parity, 2)},
                  {writer.compute("middle", three), row[0], row[1], row[2]});
    return writer.text();
}

} // namespace

MedianNetwork median_network(int radius) {
    if (radius == 1) return {"for (int i = 0; i < 6; ++i) KEPT(i) = Key(0);", three_by_three(0), three_by_three(1), 6};
    const int side = 2 * radius + 1;
    MedianNetwork network;
    const auto kept_like = [&](Contenders list) {
        for (std::string& wire : list.wires) {
            wire = detail::concat("KEPT(", network.kept_count++, ')');
            network.start += wire + " = Key(0); ";
        }
        return list;
    };

    NetworkWriter even(side);
    const Contenders row = even.sorted_row();
    const Contenders odd_row = kept_like(row);
    const Contenders pair = even.merge(odd_row, row);
    // Both oldest first, and ending with this row.
    std::vector<Contenders> even_rows;
    std::vector<Contenders> pairs;
    for (int i = 0; i < radius; ++i) {
        even_rows.push_back(kept_like(row));
        if (i > 0) pairs.push_back(kept_like(pair));
    }
    even_rows.push_back(row);
    pairs.push_back(pair);

    const Contenders shared_rows = even.merge_all(pairs);
    const Contenders kept_shared_rows = kept_like(shared_rows);
    even.assign({"median"}, even.merge(shared_rows, even_rows[0]).wires);
    even.assign(kept_shared_rows.wires, shared_rows.wires);
    for (const std::vector<Contenders>& queue : {even_rows, pairs})
        for (std::size_t i = 1; i < queue.size(); ++i) even.assign(queue[i - 1].wires, queue[i].wires);
    network.even_row = even.text();

    NetworkWriter odd(side);
    const Contenders last_row = odd.sorted_row();
    odd.assign({"median"}, odd.merge(kept_shared_rows, last_row).wires);
    odd.assign(odd_row.wires, last_row.wires);
    network.odd_row = odd.text();
    return network;
}

} // namespace glisk::filter
