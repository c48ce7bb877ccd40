// C++ leaves the order of a call's arguments to the compiler, so the order in which statements were recorded must not
// show. Those that are visible outside their block keep their order. Every other one goes just before the first
// statement that needs it, or that changes what it reads.

#include "kernel/trace.hpp"

#include <algorithm>
#include <unordered_map>

namespace glisk::tracer {
namespace {

struct Access {
    int variable;
    bool is_write;
};

enum Jumps : unsigned { breaks = 1, continues = 2, returns = 4 };

// Lists that lie one after another in one vector.
template <class T> struct Lists {
    std::vector<T> items;
    std::vector<std::size_t> ends;

    void end_list() { ends.push_back(items.size()); }
    std::span<T> operator[](std::size_t i) { return std::span(items).first(ends[i]).subspan(i > 0 ? ends[i - 1] : 0); }
};

// The statements that `roots` need, each after its own needs. A chain may be as long as the kernel, so no recursion.
std::vector<std::size_t> in_order_of_need(const std::vector<std::size_t>& roots, Lists<std::size_t>& needs) {
    std::vector<std::size_t> order;
    std::vector<char> is_seen(needs.ends.size());
    std::vector<std::pair<std::size_t, std::size_t>> path;
    order.reserve(is_seen.size());
    for (const std::size_t root : roots) {
        is_seen[root] = 1;
        for (path.emplace_back(root, 0); !path.empty();) {
            const std::size_t statement = path.back().first;
            const std::span<std::size_t> own = needs[statement];
            if (path.back().second == own.size()) {
                order.push_back(statement);
                path.pop_back();
            } else if (const std::size_t next = own[path.back().second++]; std::exchange(is_seen[next], 1) == 0) {
                path.emplace_back(next, 0);
            }
        }
    }
    return order;
}

class Scheduler {
public:
    explicit Scheduler(Trace& trace) : trace_(trace) {}

    // Orders a block. Adds its accesses to outer variables to `outer`, and gives the jumps that leave it.
    unsigned order_block(int block, std::vector<Access>& outer) {
        merge_moves(block);
        std::vector<Statement>& statements = trace_.block_at(block).statements;
        Lists<Access> accesses;
        accesses.items.reserve(3 * statements.size());
        accesses.ends.reserve(statements.size());
        std::vector<std::size_t> roots;
        unsigned jumps = 0;
        const auto is_outer = [&](const Access& access) {
            const Variable& variable = trace_.variable(access.variable);
            return variable.block != block || variable.is_reference;
        };
        for (std::size_t i = 0; i < statements.size(); ++i) {
            const unsigned own_jumps = collect(statements[i], accesses.items);
            accesses.end_list();
            jumps |= own_jumps;
            const std::span<Access> own = accesses[i];
            const Statement::Kind kind = statements[i].kind;
            if (own_jumps != 0 || kind == Statement::Kind::yield || kind == Statement::Kind::option ||
                std::any_of(own.begin(), own.end(), [&](const Access& a) { return a.is_write && is_outer(a); }))
                roots.push_back(i);
        }

        const std::vector<std::size_t> order = order_of(statements, roots, accesses);
        std::vector<Statement> ordered;
        ordered.reserve(order.size());
        for (const std::size_t i : order) {
            ordered.push_back(statements[i]);
            std::copy_if(accesses[i].begin(), accesses[i].end(), std::back_inserter(outer), is_outer);
        }
        statements = std::move(ordered);
        return jumps;
    }

private:
    static constexpr std::size_t nothing = ~std::size_t{0};

    // One compiler elides a move where another makes it. A variable that ends in a move goes on as its target.
    void merge_moves(int block) {
        std::erase_if(trace_.block_at(block).statements, [&](const Statement& statement) {
            if (statement.moved_at == none || trace_.node(statement.value).op != Op::variable) return false;
            const int from = trace_.node(statement.value).index;
            const Variable& source = trace_.variable(from);
            if (source.block != block || source.is_reference || source.last_touch != statement.moved_at) return false;
            Variable& target = trace_.variable(statement.variable);
            target.merged_into = trace_.merged(from);
            if (!target.name.empty()) trace_.variable(target.merged_into).name = target.name;
            return true;
        });
    }

    unsigned collect(const Statement& statement, std::vector<Access>& accesses) {
        const std::size_t first = accesses.size();
        const auto note = [&](int variable, bool is_write) { accesses.push_back({variable, is_write}); };
        if (statement.place != none) trace_.visit(statement.place, note);
        if (statement.value != none) trace_.visit(statement.value, note);
        unsigned jumps = 0;
        for (const int inner : statement.blocks)
            if (inner != none) jumps |= order_block(inner, accesses);

        switch (statement.kind) {
        case Statement::Kind::let:
        case Statement::Kind::logic: note(statement.variable, true); break;
        case Statement::Kind::assign: note(trace_.written_variable(statement.place), true); break;
        case Statement::Kind::jump:
            return statement.text == "break" ? breaks : statement.text == "return" ? returns : continues;
        case Statement::Kind::choice: return jumps & ~breaks;
        case Statement::Kind::loop:
            // The counter comes last, so that it can be declared in the loop's header.
            if (statement.variable != none)
                std::stable_partition(
                    accesses.begin() + std::ptrdiff_t(first), accesses.end(),
                    [&](const Access& access) { return access.variable != trace_.merged(statement.variable); });
            return jumps & returns;
        default: break;
        }
        return jumps;
    }

    std::vector<std::size_t> order_of(const std::vector<Statement>& statements, const std::vector<std::size_t>& roots,
                                      Lists<Access>& accesses) {
        const std::size_t count = accesses.ends.size();
        int lowest = std::numeric_limits<int>::max();
        int highest = 0;
        for (const Access& access : accesses.items) {
            lowest = std::min(lowest, access.variable);
            highest = std::max(highest, access.variable);
        }
        // A table for a block that spans few variables, and a map for one that reaches far outside itself.
        std::unordered_map<int, History> far;
        std::vector<History> near(std::min(std::size_t(std::max(highest - lowest + 1, 0)), accesses.items.size()));
        const auto history_of = [&](int variable) -> History& {
            const auto from_end = std::size_t(highest - variable);
            return from_end < near.size() ? near[from_end] : far[variable];
        };

        Lists<std::size_t> writers; // What each statement needs the results of.
        Lists<std::size_t> readers; // What must read a variable before each statement changes it.
        std::vector<std::pair<std::size_t, std::size_t>> reads; // A statement, and the read before it of that variable.
        writers.items.reserve(accesses.items.size());
        reads.reserve(accesses.items.size());
        writers.ends.reserve(count);
        readers.ends.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            for (const Access& access : accesses[i]) {
                History& history = history_of(access.variable);
                if (history.writer != nothing && history.writer != i) writers.items.push_back(history.writer);
                if (!access.is_write) {
                    reads.emplace_back(i, std::exchange(history.last_read, reads.size()));
                    continue;
                }
                for (; history.last_read != nothing; history.last_read = reads[history.last_read].second)
                    if (reads[history.last_read].first != i) readers.items.push_back(reads[history.last_read].first);
                history.writer = i;
            }
            writers.end_list();
            readers.end_list();
        }

        // Following results alone finds what is alive, and ranks it by data flow.
        std::vector<std::size_t> alive = in_order_of_need(roots, writers);
        if (readers.items.empty()) return alive;
        std::vector<std::size_t> rank(count, nothing);
        for (std::size_t i = 0; i < alive.size(); ++i) rank[alive[i]] = i;
        Lists<std::size_t> needs;
        for (std::size_t i = 0; i < count; ++i) {
            std::sort(readers[i].begin(), readers[i].end(),
                      [&](std::size_t a, std::size_t b) { return rank[a] < rank[b]; });
            // The last writer for a loop declares its counter, and must stay next to it.
            const auto last =
                writers[i].end() - (statements[i].kind == Statement::Kind::loop && !writers[i].empty() ? 1 : 0);
            needs.items.insert(needs.items.end(), writers[i].begin(), last);
            std::copy_if(readers[i].begin(), readers[i].end(), std::back_inserter(needs.items),
                         [&](std::size_t reader) { return rank[reader] != nothing; });
            needs.items.insert(needs.items.end(), last, writers[i].end());
            needs.end_list();
        }
        return in_order_of_need(roots, needs);
    }

    struct History {
        std::size_t writer = nothing;
        std::size_t last_read = nothing;
    };

    Trace& trace_;
};

} // namespace

void schedule(Trace& trace, TracedFunction& function) {
    std::vector<Access> accesses;
    Scheduler(trace).order_block(function.block, accesses);
    for (const Access& access : accesses)
        if (access.variable == memory) (access.is_write ? function.writes_memory : function.reads_memory) = true;
}

} // namespace glisk::tracer
