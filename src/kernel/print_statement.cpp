#include "kernel/printer.hpp"

#include <algorithm>
#include <set>

namespace glisk::tracer {
namespace {

// Longer arrays are zeroed by a loop.
constexpr std::size_t max_listed_zeros = 8;

std::string_view usual_name(const Trace& trace, int value) {
    if (value == none) return {};
    const Node& whole = trace.node(trace.root(value));
    if (whole.op != Op::invocation) return {};
    const std::string_view helper = whole.text;
    return helper == "getGlobalId"          ? "id"
           : helper == "getWorkGroupId"     ? "group"
           : helper.starts_with("getLocal") ? "local"
                                            : "";
}

} // namespace

std::string assignment_text(const std::string& place, std::string_view symbol, const std::string& value) {
    if (symbol == "++" || symbol == "--") return place + std::string(symbol);
    return place + ' ' + std::string(symbol == "=" ? "" : symbol) + "= " + value;
}

std::string FunctionPrinter::print(const TracedFunction& function) {
    out_ = "(";
    for (const int parameter : function.parameters) {
        if (out_.size() > 1) out_ += ", ";
        if (trace_.variable(parameter).is_reference) out_ += "inout ";
        out_ += declare(parameter, none);
    }
    out_ += ") {\n";
    statements(function.block);
    return std::move(out_ += "}\n");
}

void FunctionPrinter::line(std::string_view text) { out_.append(4 * depth_, ' ').append(text).append(1, '\n'); }

void FunctionPrinter::statements(int block, std::size_t left_out) {
    const std::vector<Statement>& all = trace_.block_at(block).statements;
    for (std::size_t i = 0; i + left_out < all.size(); ++i) {
        const bool is_counter = i + 1 < all.size() && is_counter_of(all[i], all[i + 1]);
        const Statement* counter = is_counter ? &all[i++] : nullptr;
        statement(all[i], counter);
    }
}

void FunctionPrinter::nested(int block) {
    const std::size_t mark = locals_.mark();
    ++depth_;
    statements(block);
    --depth_;
    locals_.release(mark);
}

void FunctionPrinter::statement(const Statement& statement, const Statement* counter) {
    switch (statement.kind) {
    case Statement::Kind::let: return let(statement);
    case Statement::Kind::assign:
        for (const std::string& text : assignment(statement)) line(text);
        return;
    case Statement::Kind::logic: return logic(statement);
    case Statement::Kind::branch: return branch(statement);
    case Statement::Kind::loop: return loop(statement, counter);
    case Statement::Kind::choice: return choice(statement);
    default:
        return line(std::string(statement.text) +
                    (statement.value != none ? ' ' + expression(statement.value).text : "") + ';');
    }
}

std::string FunctionPrinter::declare(int index, int value) {
    const Variable& variable = trace_.variable(index);
    shader_.structs.declare(*variable.type);
    const std::string& name = shader_.variable_names[std::size_t(index)] =
        locals_.add(variable.name.empty() ? usual_name(trace_, value) : variable.name);
    return (variable.is_precise ? "precise " : "") + declaration_text(*variable.type, name);
}

std::string FunctionPrinter::definition(const Statement& let) {
    const std::string value =
        let.value != none ? expression(let.value).text : zero(*trace_.variable(let.variable).type);
    return declare(let.variable, let.value) + " = " + value;
}

std::string FunctionPrinter::zero(const TypeInfo& type) {
    if (type.has_shape()) {
        const Shape shape = glsl_shape(type.shape);
        const std::string number = shape.scalar == Scalar::boolean  ? "false"
                                   : shape.scalar == Scalar::int32  ? "0"
                                   : shape.scalar == Scalar::uint32 ? "0u"
                                                                    : "0.0";
        return shape.components() == 1 && shape.scalar != Scalar::float64 ? number
                                                                          : type_text(type) + '(' + number + ')';
    }
    std::string text = shader_.type(type) + '(';
    for_each_part(type,
                  [&](const TypeInfo& inner, std::size_t) { text += (text.back() == '(' ? "" : ", ") + zero(inner); });
    return text + ')';
}

void FunctionPrinter::let(const Statement& statement) {
    const Variable& variable = trace_.variable(statement.variable);
    if (variable.uses == 0 && statement.value != none) return line(expression(statement.value).text + ';');
    if (statement.value != none || variable.type->count <= max_listed_zeros) return line(definition(statement) + ';');

    line(declare(statement.variable, none) + ';');
    const std::size_t mark = locals_.mark();
    const std::string i = locals_.add("i");
    line(detail::concat("for (int ", i, " = 0; ", i, " < ", variable.type->count, "; ", i, "++) ",
                        shader_.variable_names[std::size_t(statement.variable)], '[', i,
                        "] = ", zero(*variable.type->element), ';'));
    locals_.release(mark);
}

std::vector<std::string> FunctionPrinter::assignment(const Statement& statement) {
    if (trace_.node(trace_.root(statement.place)).op == Op::texel) return store_texel(statement);
    const bool is_plain = statement.text == "=";
    if (is_in_words(statement.place)) {
        Text value = expression(statement.value);
        const bool is_step = statement.text == "++" || statement.text == "--";
        if (!is_plain)
            value = binary_text(expression(statement.place), statement.text.substr(is_step ? 1 : 0), std::move(value));
        return store(statement.place, value);
    }
    const std::string place = written_place(statement.place, !is_plain);
    return {assignment_text(place, statement.text, expression(statement.value).text) + ';'};
}

void FunctionPrinter::logic(const Statement& statement) {
    line(definition(statement) + ';');
    const std::string name = shader_.variable_names[std::size_t(statement.variable)];
    line((statement.text == "&&" ? "if (" : "if (!") + name + ") {");
    const std::size_t mark = locals_.mark();
    ++depth_;
    statements(statement.blocks[0], 1);
    line(name + " = " + expression(trace_.block_at(statement.blocks[0]).statements.back().value).text + ';');
    --depth_;
    locals_.release(mark);
    line("}");
}

// A head and its block, on one line if the block is a lone jump.
void FunctionPrinter::guarded(const std::string& head, int block) {
    const std::vector<Statement>& body = trace_.block_at(block).statements;
    if (body.size() == 1 && body[0].kind == Statement::Kind::jump && body[0].value == none)
        return line(head + ' ' + std::string(body[0].text) + ';');
    line(head + " {");
    nested(block);
    line("}");
}

void FunctionPrinter::branch(const Statement& statement) {
    const auto body_of = [&](const Statement& of, std::size_t slot) -> const auto& {
        return trace_.block_at(of.blocks[slot]).statements;
    };
    if (body_of(statement, 1).empty())
        return guarded("if (" + expression(statement.value).text + ')', statement.blocks[0]);
    std::string head = "if (";
    for (const Statement* at = &statement;; head = "} else if (") {
        line(head + expression(at->value).text + ") {");
        nested(at->blocks[0]);
        const std::vector<Statement>& rest = body_of(*at, 1);
        if (rest.size() == 1 && rest[0].kind == Statement::Kind::branch) {
            at = rest.data();
            continue;
        }
        if (!rest.empty()) line("} else {");
        nested(at->blocks[1]);
        return line("}");
    }
}

bool FunctionPrinter::is_counter_of(const Statement& let, const Statement& loop) const {
    if (let.kind != Statement::Kind::let || loop.kind != Statement::Kind::loop || loop.variable == none) return false;
    const Variable& counter = trace_.variable(let.variable);
    return let.variable == trace_.merged(loop.variable) && counter.last_used_at <= loop.ends_at &&
           counter.type->has_shape();
}

// In the test of a `for`, NVIDIA 580 gets a computed index into a vector wrong if the loop changes that vector.
bool FunctionPrinter::indexes_a_variable(int index) const {
    const Node& node = trace_.node(trace_.folded(index));
    if (node.op == Op::element && !trace_.node(trace_.root(index)).reads_memory) return true;
    const std::span<const int> operands = trace_.operands(node);
    return std::any_of(operands.begin(), operands.end(), [&](int inner) { return indexes_a_variable(inner); });
}

bool FunctionPrinter::is_simple_step(int block) {
    const std::vector<Statement>& step = trace_.block_at(block).statements;
    return std::all_of(step.begin(), step.end(), [&](const Statement& statement) {
        return statement.kind == Statement::Kind::assign && trace_.written_variable(statement.place) != memory &&
               !indexes_a_variable(statement.place) && !indexes_a_variable(statement.value);
    });
}

void FunctionPrinter::loop(const Statement& statement, const Statement* counter) {
    const auto [test_block, body_block, step_block] = statement.blocks;
    const std::vector<Statement>& test = trace_.block_at(test_block).statements;
    const std::vector<Statement>& step = trace_.block_at(step_block).statements;
    const bool has_simple_step = is_simple_step(step_block);
    if (counter != nullptr && !has_simple_step) let(*std::exchange(counter, nullptr));
    const std::size_t mark = locals_.mark();
    const bool has_simple_test = test.size() == 1 && has_simple_step && !indexes_a_variable(test.back().value);

    // A step that needs statements runs at the start of the next round, where a `continue` reaches it too.
    const std::string again = has_simple_step ? "" : locals_.add("again");
    const std::string start = counter != nullptr ? definition(*counter)
                              : has_simple_step  ? ""
                                                 : "bool " + again + " = false";
    const std::string condition = has_simple_test ? expression(test.back().value).text : "true";
    std::string steps = has_simple_step ? "" : again + " = true";
    for (const Statement& one : has_simple_step ? std::span(step) : std::span<const Statement>()) {
        steps += (steps.empty() ? "" : ", ") + assignment(one).front();
        steps.pop_back();
    }
    line(start.empty() && steps.empty() ? "while (" + condition + ") {"
                                        : "for (" + start + "; " + condition + "; " + steps + ") {");
    ++depth_;
    if (!has_simple_step) guarded("if (" + again + ')', step_block);
    if (!has_simple_test) {
        statements(test_block, 1);
        line("if (" + negation(test.back().value).text + ") break;");
    }
    statements(body_block);
    --depth_;
    locals_.release(mark);
    line("}");
}

void FunctionPrinter::choice(const Statement& statement) {
    const std::vector<Statement>& options = trace_.block_at(statement.blocks[0]).statements;
    if (options.empty()) return;
    line("switch (" + expression(statement.value).text + ") {");
    std::set<std::string> seen;
    for (const Statement& option : options) {
        std::vector<std::string> labels;
        for (const int label : trace_.operands(trace_.node(option.value)))
            labels.push_back("case " + expression(label).text);
        if (labels.empty()) labels.emplace_back("default");
        for (const std::string& label : labels) {
            if (!seen.insert(label).second) refuse("a GLISK_SWITCH has '", label, "' twice");
            line(label + (&label == &labels.back() ? ": {" : ":"));
        }
        nested(option.blocks[0]);
        const std::vector<Statement>& body = trace_.block_at(option.blocks[0]).statements;
        if (body.empty() || body.back().kind != Statement::Kind::jump) line("    break;");
        line("}");
    }
    line("}");
}

} // namespace glisk::tracer
