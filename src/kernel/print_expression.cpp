#include "kernel/printer.hpp"
#include "source/literal.hpp"

#include <algorithm>

namespace glisk::tracer {
namespace {

Precedence precedence_of(std::string_view symbol) {
    using enum Precedence;
    static constexpr std::pair<std::string_view, Precedence> table[] = {
        {"+", sum},       {"*", product},   {"-", sum},     {"/", product}, {"%", product},
        {"<<", shift},    {">>", shift},    {"&", bit_and}, {"^", bit_xor}, {"|", bit_or},
        {"==", equality}, {"!=", equality}, {"&&", both},   {"^^", differ}, {"||", either}};
    for (const auto& [known, precedence] : table)
        if (known == symbol) return precedence;
    return order;
}

// The variable of GLSL behind a helper, where there is one.
std::string_view variable_behind(std::string_view helper) {
    static constexpr std::pair<std::string_view, std::string_view> table[] = {
        {"getGlobalId", "gl_GlobalInvocationID"}, {"getLocalId", "gl_LocalInvocationID"},
        {"getWorkGroupId", "gl_WorkGroupID"},     {"getWorkGroupCount", "gl_NumWorkGroups"},
        {"getWorkGroupSize", "gl_WorkGroupSize"}, {"getLocalIndex", "gl_LocalInvocationIndex"}};
    for (const auto& [known, variable] : table)
        if (known == helper) return variable;
    return {};
}

std::string letters_of(const Node& node) {
    if (node.op == Op::member) return {"xyzw"[node.index]};
    std::string letters;
    for (int i = 0; i < node.type->shape.rows; ++i) letters += node.text[std::size_t(node.component(i))];
    return letters;
}

} // namespace

Text binary_text(Text left, std::string_view symbol, Text right) {
    const Precedence own = precedence_of(symbol);
    // Few readers know how the operators on bits rank among the others.
    const bool is_on_bits = own == Precedence::shift || (own >= Precedence::bit_or && own <= Precedence::bit_and);
    const Precedence left_least = is_on_bits && left.precedence != own ? Precedence::unary : own;
    std::string text = std::move(left).within(left_least);
    text.append(1, ' ').append(symbol).append(1, ' ');
    return {text.append(std::move(right).within(is_on_bits ? Precedence::unary : Precedence(int(own) + 1))), own};
}

Text FunctionPrinter::expression(int index) {
    index = trace_.folded(index);
    const Node& node = trace_.node(index);
    const std::span<const int> operands = trace_.operands(node);
    switch (node.op) {
    case Op::literal: return literal(node);
    case Op::string: shader_.needs_glisk = true; return {std::string(node.text)};
    case Op::variable: return {shader_.variable_names[std::size_t(trace_.merged(node.index))]};
    case Op::global: {
        if (is_in_words(index)) return load(index);
        ShaderPrinter::Declared& global = shader_.global(node);
        if (std::exchange(written_root_, none) != index) global.is_read = true;
        return {global.name};
    }
    case Op::invocation: return invocation(node, node.type->shape.rows, "");
    case Op::member:
    case Op::swizzle:
    case Op::element: return part(index);
    case Op::texel: return {"imageLoad" + arguments(operands)};
    case Op::length: return length(trace_.node(operands[0]));
    case Op::unary:
        return {std::string(node.text) + expression(operands[0]).within(Precedence::primary), Precedence::unary};
    case Op::binary: return binary(index);
    case Op::choose: {
        std::string text = expression(operands[0]).within(Precedence::either) + " ? ";
        text += expression(operands[1]).within(Precedence::either) + " : ";
        return {text + expression(operands[2]).text, Precedence::choice};
    }
    case Op::construct: {
        const std::string type = shader_.type(*node.type);
        return {type + arguments(operands)};
    }
    case Op::builtin:
        if (node.writes_memory && operands.empty()) shader_.has_barrier = true;
        if (node.text == "imageSize") written_root_ = operands[0];
        return {std::string(node.text) + arguments(operands)};
    case Op::atomic: return atomic(index);
    case Op::function: {
        const std::string list = arguments(operands);
        return {shader_.function(node.index) + list};
    }
    case Op::import: break;
    }
    return import(node);
}

std::string FunctionPrinter::arguments(std::span<const int> nodes) {
    std::string text = "(";
    for (const int node : nodes) text.append(text.size() > 1 ? ", " : "").append(expression(node).text);
    return text + ')';
}

Text FunctionPrinter::literal(const Node& node) {
    const Scalar scalar = node.type->shape.scalar;
    std::string text = scalar == Scalar::uint32 ? std::to_string(std::get<std::uint64_t>(node.number.value())) + 'u'
                                                : source::literal(node.number);
    const Precedence precedence = text.front() == '-' ? Precedence::unary : Precedence::primary;
    const bool is_plain = scalar != Scalar::boolean && scalar != Scalar::float64 && text.back() != ')';
    if (shader_.marks_literals && is_plain && !node.is_fixed) text = mark::literal_begin + text + mark::literal_end;
    return {std::move(text), precedence};
}

Text FunctionPrinter::invocation(const Node& node, int size, std::string_view letters) {
    const std::string_view variable = variable_behind(node.text);
    if (node.text.ends_with("Id") && letters != "x") shader_.uses_rows = true;
    const std::string selection = letters.empty() ? "" : '.' + std::string(letters);
    if (!variable.empty())
        return {type_text(shape_type({Scalar::int32, size})) + '(' + std::string(variable) + selection + ')'};
    shader_.needs_glisk = true;
    return {std::string(node.text) + "()" + selection};
}

Text FunctionPrinter::part(int index) {
    const Node& node = trace_.node(index);
    const int base = trace_.folded(trace_.operand(index));
    const Node& whole = trace_.node(base);
    if (node.op != Op::swizzle && whole.op != Op::swizzle && is_in_words(index)) return load(index);
    if (whole.op == Op::invocation && node.op != Op::element)
        return invocation(whole, node.type->shape.rows, letters_of(node));
    if (whole.op == Op::global && trace_.global(whole.index).is(Parameter::Role::array)) return buffer_element(index);
    return part_of(expression(base), index);
}

Text FunctionPrinter::part_of(Text whole, int index) {
    const Node& node = trace_.node(index);
    const TypeInfo& type = *trace_.node(trace_.operand(index)).type;
    const std::string text = std::move(whole).within(Precedence::primary);
    if (node.op == Op::element) return {text + mark_of(node) + '[' + expression(trace_.operand(index, 1)).text + ']'};
    return {text + '.' + (type.has_shape() ? letters_of(node) : member_name(type.members[std::size_t(node.index)]))};
}

Text FunctionPrinter::binary(int index) {
    const Node& node = trace_.node(index);
    const std::span<const int> operands = trace_.operands(node);
    // GLSL leaves % undefined for a negative operand, and drivers differ. Division truncates everywhere.
    if (node.text == "%" && node.type->shape.scalar == Scalar::int32 &&
        !(is_never_negative(operands[0]) && is_never_negative(operands[1]))) {
        const std::string type = type_text(*node.type);
        const std::string list = arguments(operands);
        const auto define = [&](const std::string& name) {
            return type + ' ' + name + '(' + type + " a, " + type + " b) { return a - a / b * b; }\n";
        };
        return {shader_.helper(is_scalar(*node.type) ? "remainder" : "remainder_" + type, define) + list};
    }
    Text left = expression(operands[0]);
    return binary_text(std::move(left), node.text, expression(operands[1]));
}

bool FunctionPrinter::is_never_negative(int index, int depth) const {
    constexpr int max_depth = 6;
    const Node& node = trace_.node(trace_.folded(index));
    const std::span<const int> operands = trace_.operands(node);
    const auto holds = [&](int inner) {
        return inner != none && depth < max_depth && is_never_negative(inner, depth + 1);
    };
    const auto holds_for_all = [&] { return std::all_of(operands.begin(), operands.end(), holds); };
    if (node.type->shape.scalar != Scalar::int32) return false;
    switch (node.op) {
    case Op::literal: return std::get<std::int64_t>(node.number.value()) >= 0;
    case Op::invocation:
    case Op::length: return true;
    case Op::variable: return holds(trace_.variable(trace_.merged(node.index)).first_value);
    case Op::member:
    case Op::swizzle:
    case Op::construct: return holds_for_all();
    case Op::binary:
        if (node.text == "&") return holds(operands[0]) || holds(operands[1]);
        return (node.text == "/" || node.text == "%" || node.text == ">>") && holds_for_all();
    default: return false;
    }
}

Text FunctionPrinter::negation(int index) {
    index = trace_.folded(index);
    if (trace_.node(index).op == Op::unary) return expression(trace_.operand(index));
    return {'!' + expression(index).within(Precedence::primary), Precedence::unary};
}

Text FunctionPrinter::import(const Node& node) {
    const Import& imported = *trace_.imports[std::size_t(node.index)];
    const std::span<const int> operands = trace_.operands(node);
    for (const int operand : operands) shader_.structs.declare(*trace_.node(operand).type);
    if (imported.entry != none) {
        const std::string list = arguments(operands);
        return {shader_.imported(imported) + list};
    }

    // Nothing says which arguments must be constant, or what it does with a buffer or an image.
    shader_.imported(imported);
    const bool marked = std::exchange(shader_.marks_literals, false);
    std::string text;
    for (std::size_t i = 0; i < imported.pieces.size(); ++i) {
        const Import::Piece& piece = imported.pieces[i];
        text += piece.text;
        if (piece.slot == none) continue;
        const int operand = operands[std::size_t(piece.slot)];
        const bool is_resource = imported.parameters[std::size_t(piece.slot)] == nullptr;
        const bool is_output = (node.outputs >> piece.slot & 1U) != 0;
        if ((is_output || is_resource) && (is_in_words(operand) || trace_.node(trace_.root(operand)).op == Op::texel))
            refuse("an intrinsic cannot write a texel, or a buffer that is read as words; pass a variable");
        Text argument =
            is_output || (is_resource && !imported.is_pure) ? Text{written_place(operand, true)} : expression(operand);
        const std::string& after = imported.pieces[i + 1].text;
        const bool stands_alone =
            (text.ends_with('(') || text.ends_with(", ")) && (after.starts_with(')') || after.starts_with(','));
        text += std::move(argument).within(stands_alone ? Precedence::choice : Precedence::primary);
    }
    shader_.marks_literals = marked;
    return {imported.is_call ? text : '(' + text + ')'};
}

} // namespace glisk::tracer
