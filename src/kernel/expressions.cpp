// Operators, constructors and built-in functions.

#include "kernel/trace.hpp"
#include "kernel/types.hpp"

#include <glisk/shader/operators.hpp>

namespace glisk::tracer {
namespace {

const TypeInfo* result_type(Shape shape) { return shape.scalar == Scalar::none ? nullptr : &shape_type(shape); }

// The function that GLSL has for an operator on vectors, or the operator that it has for one on bools.
std::string_view respelled(std::string_view symbol, Shape result) {
    using Spelling = std::pair<std::string_view, std::string_view>;
    static constexpr Spelling for_vectors[] = {
        {"<", "lessThan"}, {"<=", "lessThanEqual"}, {">", "greaterThan"}, {">=", "greaterThanEqual"}, {"!", "not"}};
    static constexpr Spelling for_scalars[] = {{"&", "&&"}, {"|", "||"}, {"^", "^^"}};
    if (result.scalar != Scalar::boolean) return symbol;
    for (const Spelling& spelling : result.rows > 1 ? std::span<const Spelling>(for_vectors) : for_scalars)
        if (spelling.first == symbol) return spelling.second;
    return symbol;
}

void fix_literals(Trace& trace, int index) {
    Node& node = trace.nodes[std::size_t(index)];
    node.is_fixed = true;
    if (node.op == Op::construct)
        for (const int inner : trace.operands(node)) fix_literals(trace, inner);
}

} // namespace

Ref construct(const TypeInfo& type, Refs parts) {
    Trace& trace = Trace::current();
    std::vector<int> operands;
    for (const Ref given : parts) {
        int node = trace.use(given);
        if (type.element != nullptr) {
            node = coerce(trace, node, *type.element, "an element");
        } else if (!type.has_shape()) {
            const MemberInfo& member = type.members[operands.size()];
            node = coerce(trace, node, *member.type, member.name);
        } else if (trace.node(node).op == Op::literal) {
            node = cast(trace, node, {type.shape.scalar});
        }
        operands.push_back(node);
    }
    return trace.let(trace.add({.op = Op::construct, .type = &type}, operands));
}

Ref operate(const char* symbol, const Overload& overload, Refs operands) {
    Trace& trace = Trace::current();
    const std::string_view text = respelled(symbol, overload.result);
    // The function that stands for a signed % takes two of one type.
    const bool is_remainder = text == "%" && overload.result.scalar == Scalar::int32;
    std::array<int, 2> nodes{};
    std::size_t count = 0;
    for (const Ref operand : operands) {
        nodes[count] = cast(trace, trace.use(operand), is_remainder ? overload.result : overload.parameters[count]);
        ++count;
    }
    if (count == 1 && text == "+") return trace.let(nodes[0]);
    const Op op = text.size() > 2 ? Op::builtin : count == 1 ? Op::unary : Op::binary;
    return trace.let(
        trace.add({.op = op, .type = &shape_type(overload.result), .text = text}, std::span(nodes).first(count)));
}

Ref call(const char* name, const Overload& overload, Refs arguments) {
    Trace& trace = Trace::current();
    std::vector<int> nodes;
    nodes.reserve(arguments.size());
    for (const Ref argument : arguments)
        nodes.push_back(cast(trace, trace.use(argument), overload.parameters[nodes.size()]));
    const Node node{.op = Op::builtin, .type = result_type(overload.result), .text = name, .outputs = overload.outputs};
    return call_with_outputs(trace, node, std::move(nodes));
}

Ref call(const char* name, Shape result, Refs arguments, Effect effect) {
    Trace& trace = Trace::current();
    std::vector<int> nodes;
    for (const Ref argument : arguments) fix_literals(trace, nodes.emplace_back(trace.use(argument)));
    const Node node{
        .op = Op::builtin, .type = result_type(result), .text = name, .writes_memory = effect == Effect::writes};
    return trace.let(trace.add(node, nodes));
}

Ref call_with_outputs(Trace& trace, const Node& call, std::vector<int> arguments) {
    std::vector<std::pair<int, int>> stores;
    for (std::size_t i = 0; call.outputs >> i != 0; ++i) {
        if ((call.outputs >> i & 1U) == 0) continue;
        const int place = arguments[i];
        require_writable(trace, place);
        if (trace.written_variable(place) == memory) stores.emplace_back(place, arguments[i] = trace.let(place).node);
    }
    const Ref result = trace.let(trace.add(call, arguments));
    for (const auto& [place, value] : stores) assign(trace.ref(place), "=", trace.ref(value));
    return result;
}

Ref choose(Ref condition, Ref if_true, Ref if_false) {
    Trace& trace = Trace::current();
    const std::array nodes{trace.use(condition), trace.use(if_true), trace.use(if_false)};
    const TypeInfo& type = *trace.node(nodes[1]).type;
    const int size = trace.node(nodes[0]).type->shape.rows;
    if (size == 1) return trace.let(trace.add({.op = Op::choose, .type = &type}, nodes));
    if (type.shape.scalar >= Scalar::float32)
        return trace.let(trace.add({.op = Op::builtin, .type = &type, .text = "mix"}, {nodes[2], nodes[1], nodes[0]}));
    // mix() takes integers and bools only from GLSL 4.50 on.
    std::vector<int> components;
    components.reserve(std::size_t(size));
    for (int i = 0; i < size; ++i)
        components.push_back(choose(part(condition, i), part(if_true, i), part(if_false, i)).node);
    return trace.let(trace.add({.op = Op::construct, .type = &type}, components));
}

Ref length(Ref array) {
    Trace& trace = Trace::current();
    const int node = trace.use(array);
    if (const std::size_t count = trace.node(node).type->count; count > 0)
        return convert(literal(count), {Scalar::int32});
    return trace.let(trace.add({.op = Op::length, .type = &shape_type({Scalar::int32})}, {node}));
}

Ref invocation(const char* name, Shape shape) {
    Trace& trace = Trace::current();
    return trace.let(trace.add({.op = Op::invocation, .type = &shape_type(shape), .text = name}));
}

Ref atomic(const char* operation, Ref place, Refs values) {
    Trace& trace = Trace::current();
    std::vector<int> nodes{trace.use(place)};
    for (const Ref value : values) nodes.push_back(trace.use(value));
    const Node target = trace.node(nodes[0]);
    const Node whole = trace.node(trace.root(nodes[0]));
    if (whole.op != Op::texel && !whole.reads_memory)
        refuse("atomic", operation, " works on memory, but was given a copy; pass the element itself, as in a[i]");
    if (whole.op == Op::texel && (target.op != Op::member || target.index != 0))
        refuse("atomic", operation, " works only on the x of a texel");
    if (target.type->shape.scalar == Scalar::float32) {
        if (whole.op == Op::texel || !trace.global(whole.index).is(Parameter::Role::array))
            refuse("atomic", operation, " takes a Float only in a buffer; use integers in shared memory and images");
        trace.globals[std::size_t(whole.index)].needs_words = true;
    }
    return trace.let(
        trace.add({.op = Op::atomic, .type = target.type, .text = operation, .writes_memory = true}, nodes));
}

int open_right_side(Ref left, bool is_and) {
    Trace& trace = Trace::current();
    const int value = trace.use(left);
    const int result = trace.add_variable(&shape_type({Scalar::boolean}));
    trace.append({.kind = Statement::Kind::logic,
                  .variable = result,
                  .value = value,
                  .text = is_and ? "&&" : "||",
                  .blocks = {int(trace.blocks.size()), none, none}});
    return trace.open(Block::Kind::expression);
}

Ref close_right_side(int block, Ref right) {
    Trace& trace = Trace::current();
    if (trace.block != block) refuse("call && and || as operators, so that the left side is evaluated first");
    trace.append({.kind = Statement::Kind::yield, .value = trace.use(right)});
    trace.close();
    return trace.ref(trace.variable(trace.block_at(trace.block).statements.back().variable).node);
}

} // namespace glisk::tracer
