#include "kernel/native_continue.hpp"
#include "kernel/trace.hpp"
#include "kernel/types.hpp"

#include <glisk/shader/control.hpp>

#include <algorithm>

namespace glisk::tracer {
namespace {

// The statement that the open block belongs to.
Statement& enclosing(Trace& trace) { return trace.block_at(trace.block_at(trace.block).parent).statements.back(); }

void begin_statement(Trace& trace, const Statement& statement, Block::Kind first) {
    trace.append(statement).blocks[0] = int(trace.blocks.size());
    trace.open(first);
}

void begin_next_block(Trace& trace, std::size_t slot, Block::Kind kind) {
    trace.close();
    const int block = trace.open(kind);
    enclosing(trace).blocks[slot] = block;
}

// "i" for "Int i = 0"; nothing for "i = 0".
std::string_view declared_name(std::string_view text) {
    text = text.substr(0, text.find_first_of("=({"));
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    const std::size_t gap = text.rfind(' ');
    if (gap == std::string_view::npos || text.contains('&')) return {};
    const std::string_view name = text.substr(gap + 1);
    const auto is_plain = [](char c) { return c >= '0' && c <= 'z' && !std::string_view(":<>[]").contains(c); };
    return std::all_of(name.begin(), name.end(), is_plain) ? name : std::string_view();
}

void jump(std::string_view keyword, const char* macro, bool leaves_switch) {
    Trace& trace = Trace::current();
    for (const Block* block = &trace.block_at(trace.block);; block = &trace.block_at(block->parent)) {
        if (block->kind == Block::Kind::loop_body || (leaves_switch && block->kind == Block::Kind::option)) break;
        if (block->kind == Block::Kind::function || block->kind == Block::Kind::expression)
            refuse(macro, " is outside any GLISK_FOR or GLISK_WHILE; a plain C++ loop is unrolled, and cannot be left "
                          "by a traced condition");
    }
    trace.append({.kind = Statement::Kind::jump, .text = keyword});
}

} // namespace

Scope::~Scope() {
    Trace* trace = Trace::running();
    if (is_open_ && trace != nullptr && trace->fault.empty())
        trace->fault =
            detail::concat(file_, ':', line_, ": a native return, break, goto or throw left this ", macro_,
                           " while it was traced; use GLISK_RETURN() or GLISK_BREAK, and no break after a case");
}

void Scope::close() {
    Trace::current().close();
    is_open_ = false;
}

Branch::Branch(Ref condition, const char* file, int line) : Scope("GLISK_IF", file, line) {
    refuse_native_continue(file, line);
    Trace& trace = Trace::current();
    begin_statement(trace, {.kind = Statement::Kind::branch, .value = trace.use(condition)}, Block::Kind::plain);
}

void Branch::next() {
    if (!is_then_) return close();
    Trace& trace = Trace::current();
    // Without the source, all that shows of a native `continue` is what it skipped.
    if (trace.block_at(trace.block).statements.empty())
        refuse(file_, ':', line_,
               ": this GLISK_IF traced nothing; in place of a native continue use GLISK_CONTINUE, "
               "and change traced variables, not the host's");
    begin_next_block(trace, 1, Block::Kind::plain);
    is_then_ = false;
}

Loop::Loop(const char* macro, const char* start, const char* file, int line) : Scope(macro, file, line) {
    Trace& trace = Trace::current();
    Statement loop{.kind = Statement::Kind::loop};
    const std::vector<Statement>& before = trace.block_at(trace.block).statements;
    const std::string_view name = declared_name(start);
    if (!name.empty() && !before.empty() && before.back().kind == Statement::Kind::let) {
        loop.variable = before.back().variable;
        trace.variable(loop.variable).name = name;
    }
    begin_statement(trace, loop, Block::Kind::expression);
}

bool Loop::enter_body(Ref condition) {
    Trace& trace = Trace::current();
    trace.append({.kind = Statement::Kind::yield, .value = trace.use(condition)});
    begin_next_block(trace, 1, Block::Kind::loop_body);
    return true;
}

void Loop::enter_step() { begin_next_block(Trace::current(), 2, Block::Kind::expression); }

Switch::Switch(Ref selector, const char* file, int line) : Scope("GLISK_SWITCH", file, line) {
    refuse_native_continue(file, line);
    Trace& trace = Trace::current();
    begin_statement(trace, {.kind = Statement::Kind::choice, .value = trace.use(selector)}, Block::Kind::choice);
}

Case::Case(Refs labels, const char* file, int line) : Scope("GLISK_CASE", file, line) {
    Trace& trace = Trace::current();
    if (trace.block_at(trace.block).kind != Block::Kind::choice)
        refuse(file, ':', line, ": GLISK_CASE and GLISK_DEFAULT stand directly inside GLISK_SWITCH");
    const Shape shape = trace.node(enclosing(trace).value).type->shape;
    std::vector<int> nodes;
    for (const Ref label : labels) {
        nodes.push_back(cast(trace, trace.use(label), shape));
        trace.nodes.back().is_fixed = true;
    }
    begin_statement(trace, {.kind = Statement::Kind::option, .value = trace.add({.op = Op::construct}, nodes)},
                    Block::Kind::option);
}

void break_out() { jump("break", "GLISK_BREAK", true); }
void continue_loop() { jump("continue", "GLISK_CONTINUE", false); }

void return_value(Ref value) {
    Trace& trace = Trace::current();
    const TracedFunction& function = trace.functions[std::size_t(trace.block_at(trace.block).function)];
    const bool has_value = value.trace != 0;
    if (has_value != (function.result != nullptr))
        refuse("GLISK_RETURN leaves '", function.name, "', which returns ",
               has_value ? "nothing" : type_text(*function.result),
               "; a plain C++ helper is inlined, so make it a Function to return from it");
    trace.append(
        {.kind = Statement::Kind::jump,
         .value = has_value ? coerce(trace, trace.use(value), *function.result, "the value of GLISK_RETURN") : none,
         .text = "return"});
}

} // namespace glisk::tracer
