// A variable is printed as its value if it is never assigned, nothing that the value reads changes before its last
// use, and either the value is as cheap as a name or there is one use, in the same block.

#include "kernel/trace.hpp"

#include <algorithm>

namespace glisk::tracer {
namespace {

// Operations in a value that is folded. It keeps lines readable, and bounds the depth of every recursion over nodes.
constexpr int max_weight = 9;

class Folder {
public:
    explicit Folder(Trace& trace) : trace_(trace) {}

    // Times each access. A statement reads at one tick, and writes at the next.
    void measure(int block) {
        for (Statement& statement : trace_.block_at(block).statements) {
            const int now = statement.begins_at = trace_.clock += 2;
            const auto note = [&](int variable, bool is_write) { note_access(variable, is_write, block, now); };
            if (statement.place != none) trace_.visit(statement.place, note);
            if (statement.value != none) trace_.visit(statement.value, note);
            if (statement.kind == Statement::Kind::assign) note(trace_.written_variable(statement.place), true);

            const bool is_loop = statement.kind == Statement::Kind::loop;
            if (is_loop) {
                open_loops_.push_back(int(loops_.size()));
                loops_.push_back(&statement);
            }
            for (const int inner : statement.blocks)
                if (inner != none) measure(inner);
            if (is_loop) open_loops_.pop_back();
            statement.ends_at = trace_.clock += 2;
            if (statement.kind == Statement::Kind::let || statement.kind == Statement::Kind::logic)
                trace_.variable(statement.variable).defined_at = statement.ends_at;
        }
    }

    // A variable that a loop uses lives to the end of that loop.
    void extend_lives(int first_variable) {
        for (Variable& variable : std::span(trace_.variables).subspan(std::size_t(first_variable))) {
            const int loop = std::exchange(variable.last_used_in_loop, none);
            if (loop != none)
                variable.last_used_at = std::max(variable.last_used_at, loops_[std::size_t(loop)]->ends_at);
        }
    }

    void fold(int block) {
        std::vector<Statement>& statements = trace_.block_at(block).statements;
        auto kept = statements.begin();
        for (Statement& statement : statements) {
            for (const int inner : statement.blocks)
                if (inner != none) fold(inner);
            if (statement.kind == Statement::Kind::logic) collapse(statement);
            if (statement.kind != Statement::Kind::let || !try_to_fold(statement)) *kept++ = statement;
        }
        statements.erase(kept, statements.end());
    }

private:
    void note_access(int index, bool is_write, int block, int now) {
        Variable& variable = trace_.variable(index);
        if (is_write) return variable.written_at.push_back(now + 1);
        ++variable.uses;
        variable.is_used_inside = variable.is_used_inside || variable.block != block;
        variable.last_used_at = now;
        if (index == memory) return;
        for (const int loop : open_loops_) {
            if (loops_[std::size_t(loop)]->begins_at < variable.defined_at) continue;
            variable.last_used_in_loop = loop;
            break;
        }
    }

    // A right side that has become one expression needs no `if`.
    void collapse(Statement& logic) {
        const std::vector<Statement>& right = trace_.block_at(logic.blocks[0]).statements;
        if (right.size() != 1) return;
        const Node node{.op = Op::binary, .type = trace_.variable(logic.variable).type, .text = logic.text};
        logic.value = trace_.add(node, {logic.value, right.front().value});
        logic.kind = Statement::Kind::let;
        logic.blocks[0] = none;
    }

    bool try_to_fold(const Statement& let) {
        Variable& variable = trace_.variable(let.variable);
        if (let.value == none || !variable.written_at.empty()) return false;
        const int value = variable.first_value = trace_.folded(let.value);
        if (!trace_.node(value).is_pure() || !variable.name.empty() || variable.is_precise) return false;
        const int weight = weight_of(let.value);
        const bool is_used_once = variable.uses == 1 && !variable.is_used_inside;
        if (weight > max_weight || !(is_used_once || trace_.node(value).op == Op::invocation || is_name(value)))
            return false;

        bool is_unchanged = true;
        trace_.visit(value, [&](int read, bool) {
            const std::vector<int>& writes = trace_.variable(read).written_at;
            const auto next = std::lower_bound(writes.begin(), writes.end(), variable.defined_at);
            is_unchanged = is_unchanged && (next == writes.end() || *next > variable.last_used_at);
        });
        if (!is_unchanged) return false;
        variable.value = value;
        variable.weight = weight;
        return true;
    }

    [[nodiscard]] int weight_of(int index) const {
        const Node& node = trace_.node(index);
        if (node.op == Op::variable) return trace_.variable(trace_.merged(node.index)).weight;
        int weight = node.operand_count == 0 || node.op == Op::member ? 0 : 1;
        for (const int inner : trace_.operands(node)) weight += weight_of(inner);
        return weight;
    }

    // A literal, a variable, a uniform, or a fixed part of one.
    [[nodiscard]] bool is_name(int index) const {
        index = trace_.folded(index);
        const Node& node = trace_.node(index);
        if (node.op == Op::element && trace_.node(trace_.folded(trace_.operand(index, 1))).op != Op::literal)
            return false;
        if (node.is_part()) return is_name(trace_.operand(index));
        return node.op == Op::literal || node.op == Op::variable || (node.op == Op::global && !node.reads_memory);
    }

    Trace& trace_;
    std::vector<const Statement*> loops_;
    std::vector<int> open_loops_;
};

} // namespace

void fold_variables(Trace& trace, const TracedFunction& function) {
    // Variables are numbered as they are made, so the function's own are among the last.
    int first = int(trace.variables.size());
    while (first > 1 && trace.variable(first - 1).block >= function.block) --first;
    Folder folder(trace);
    folder.measure(function.block);
    folder.extend_lives(first);
    folder.fold(function.block);
}

} // namespace glisk::tracer
