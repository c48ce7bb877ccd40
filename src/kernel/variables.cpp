// Constants, places, variables and assignment.

#include "kernel/names.hpp"
#include "kernel/trace.hpp"
#include "kernel/types.hpp"

#include <glisk/detail/swizzles.hpp>

#include <cmath>
#include <cstring>
#include <optional>

namespace glisk::tracer {
namespace {

int add_literal(Trace& trace, const Number& number, Scalar scalar) {
    return trace.add({.type = &shape_type({scalar}), .number = number});
}

// Converts as C++ does, but refuses where that would be undefined or lose high bits.
template <class From> Number converted_number(From value, Scalar to) {
    if (to == Scalar::boolean) return value != From{};
    if (to == Scalar::float64) return double(value);
    const auto wide = static_cast<long double>(value);
    if (to == Scalar::float32) {
        if (std::isfinite(wide) && std::abs(wide) > std::numeric_limits<float>::max())
            detail::fail(Errc::out_of_range, "the constant ", value, " does not fit a float; write Double(", value,
                         ')');
        return float(value);
    }
    const bool is_signed = to == Scalar::int32;
    const long double below = is_signed || std::is_integral_v<From> ? -0x1p31L - 1 : -1;
    if (!(wide > below && wide < (is_signed ? 0x1p31L : 0x1p32L)))
        detail::fail(Errc::out_of_range, "the constant ", value, " does not fit ", is_signed ? "an int" : "a uint");
    return is_signed ? Number(std::int32_t(value)) : Number(std::uint32_t(std::int64_t(value)));
}

template <class T> T read_host(const std::byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

Number number_at(Scalar scalar, const std::byte* bytes) {
    switch (scalar) {
    case Scalar::boolean: return read_host<bool>(bytes);
    case Scalar::int8: return read_host<std::int8_t>(bytes);
    case Scalar::int16: return read_host<std::int16_t>(bytes);
    case Scalar::int32: return read_host<std::int32_t>(bytes);
    case Scalar::uint16: return read_host<std::uint16_t>(bytes);
    case Scalar::uint32: return read_host<std::uint32_t>(bytes);
    case Scalar::float32: return read_host<float>(bytes);
    case Scalar::float64: return read_host<double>(bytes);
    default: return read_host<std::uint8_t>(bytes);
    }
}

int add_constant(Trace& trace, const TypeInfo& type, const std::byte* bytes) {
    if (type.is_opaque()) (void)glsl_name(type); // It names the fix.
    const Shape shape = glsl_shape(type.shape);
    if (is_scalar(type) && shape.rows == 1)
        return add_literal(trace, number_at(type.shape.scalar, bytes), shape.scalar);
    if (is_scalar(type)) {
        const auto wide = read_host<std::uint64_t>(bytes);
        const std::array words{std::uint32_t(wide), std::uint32_t(wide >> 32)};
        return add_constant(trace, shape_type(shape), reinterpret_cast<const std::byte*>(words.data()));
    }
    std::vector<int> parts;
    for_each_part(type, [&](const TypeInfo& inner, std::size_t offset) {
        parts.push_back(add_constant(trace, inner, bytes + offset));
    });
    const std::size_t scalar = size_of(type.shape.scalar);
    if (type.has_shape() && shape.columns == 1 && std::memcmp(bytes, bytes + scalar, scalar * (parts.size() - 1)) == 0)
        parts.resize(1);
    return trace.add({.op = Op::construct, .type = &type}, parts);
}

Ref with_variable(Ref from, std::string_view name, bool is_precise) {
    Trace& trace = Trace::current();
    const Ref result = trace.let(trace.use(from));
    trace.variables.back().name = trace.keep(name);
    trace.variables.back().is_precise = is_precise;
    return result;
}

} // namespace

int cast(Trace& trace, int node, Shape to) {
    if (trace.node(node).op == Op::literal) {
        const Number::Value value = trace.node(node).number.value();
        node = add_literal(trace, std::visit([&](auto held) { return converted_number(held, to.scalar); }, value),
                           to.scalar);
    }
    return trace.node(node).type->shape == to ? node
                                              : trace.add({.op = Op::construct, .type = &shape_type(to)}, {node});
}

int coerce(Trace& trace, int node, const TypeInfo& to, std::string_view what) {
    const TypeInfo& from = *trace.node(node).type;
    if (from.has_shape() && to.has_shape()) {
        const Shape wanted = glsl_shape(to.shape);
        Shape shape = from.shape;
        if (trace.node(node).op == Op::literal && shape.scalar != Scalar::boolean)
            shape.scalar = shape.scalar >= Scalar::float32 ? Scalar::float32 : Scalar::int32;
        if (converts({shape}, wanted)) return cast(trace, node, wanted);
    } else if (is_same_type(from, to)) {
        return node;
    }
    detail::fail(Errc::wrong_type, what, " must be ", type_text(to), ", but is ", type_text(from), "; cast it");
}

void require_writable(const Trace& trace, int place) {
    const Node& whole = trace.node(trace.root(place));
    if (whole.op != Op::variable && whole.op != Op::texel && !whole.reads_memory)
        refuse("a Uniform or a constant cannot be written; copy it to a variable");
}

Ref literal(const Number& number) {
    constexpr std::array scalars{Scalar::boolean, Scalar::int32, Scalar::uint32, Scalar::float32, Scalar::float64};
    Trace& trace = Trace::current();
    return trace.ref(add_literal(trace, number, scalars[number.value().index()]));
}

Ref constant(const TypeInfo& type, const void* bytes) {
    Trace& trace = Trace::current();
    return trace.ref(add_constant(trace, type, static_cast<const std::byte*>(bytes)));
}

Ref constant_array(const TypeInfo& element, const void* bytes, std::size_t count) {
    Trace& trace = Trace::current();
    const TypeInfo& type = array_type(element, count);
    return trace.ref(trace.add_global({.kind = Global::Kind::constant, .value = constant(type, bytes).node}, &type));
}

Ref shared(const TypeInfo& type, std::string_view name) {
    Trace& trace = Trace::current();
    if (!name.empty()) require_identifier(name, "shared memory");
    return trace.ref(trace.add_global({.kind = Global::Kind::shared, .name = trace.keep(name)}, &type));
}

Ref part(Ref whole, int index) {
    if (whole.trace == 0) return whole;
    return {whole.trace, whole.part == none ? whole.node : Trace::current().use(whole), index};
}

Ref swizzle(Ref vector, const char* letters) {
    Trace& trace = Trace::current();
    const int used = trace.use(vector);
    const Node whole = trace.node(used);
    const std::string_view named = letters;
    Node node{.op = Op::swizzle,
              .type = &shape_type({whole.type->shape.scalar, int(named.size())}),
              .text = named.front() < 'w' ? "rgba" : "xyzw"};
    for (std::size_t i = 0; i < named.size(); ++i) {
        const int component = component_lettered(named[i]);
        node.index |= (whole.op == Op::swizzle ? whole.component(component) : component) << 2 * i;
    }
    return trace.ref(trace.add(node, {whole.op == Op::swizzle ? trace.operand(used) : used}));
}

Ref element(Ref whole, Ref index, SourceLine where) {
    Trace& trace = Trace::current();
    int base = trace.use(whole);
    int at = trace.use(index);
    const Node node = trace.node(base);
    const TypeInfo& type = *node.type;
    const bool is_vector = type.has_shape() && type.shape.columns == 1;
    if (trace.node(at).op == Op::literal) {
        at = cast(trace, at, {Scalar::int32});
        const auto number = std::get<std::int64_t>(trace.node(at).number.value());
        const auto count = is_vector          ? type.shape.rows
                           : type.has_shape() ? type.shape.columns
                                              : std::int64_t(type.count);
        if (number < 0 || (count > 0 && number >= count))
            detail::fail(Errc::out_of_range, "the index ", number, " is out of range for ", type_text(type));
        if (is_vector) return part(whole, int(number));
    } else {
        // The place must stay the same when the variable that gave its index changes.
        at = trace.let(at).node;
    }
    if (node.op == Op::swizzle) {
        std::array<std::int32_t, 4> components{};
        for (int i = 0; i < type.shape.rows; ++i) components[std::size_t(i)] = node.component(i);
        const Ref table = constant(shape_type({Scalar::int32, type.shape.rows}), components.data());
        at = element(table, trace.ref(at), where).node;
        base = trace.operand(base);
    }
    const TypeInfo* inner =
        type.has_shape() ? &shape_type({type.shape.scalar, is_vector ? 1 : type.shape.rows}) : type.element;
    return trace.ref(trace.add({.op = Op::element, .type = inner, .where = where}, {base, at}));
}

Ref texel(Ref image, Refs coordinates, SourceLine where) {
    Trace& trace = Trace::current();
    std::vector<int> operands{trace.use(image)};
    for (const Ref coordinate : coordinates) operands.push_back(copy(coordinate).node);
    return trace.ref(trace.add({.op = Op::texel, .type = trace.node(operands[0]).type, .where = where}, operands));
}

Ref zero(const TypeInfo& type) {
    Trace& trace = Trace::current();
    const int added = trace.add_variable(&type);
    trace.append({.variable = added, .value = is_scalar(type) ? cast(trace, literal(0).node, type.shape) : none});
    return trace.ref(trace.variable(added).node);
}

Ref copy(Ref from) { return with_variable(from, {}, false); }
Ref precise(Ref from) { return with_variable(from, {}, true); }

Ref named(Ref from, std::string_view name) {
    require_identifier(name, "a variable");
    return with_variable(from, name, false);
}

Ref move(Ref from) {
    const Ref result = copy(from);
    Trace& trace = Trace::current();
    trace.block_at(trace.block).statements.back().moved_at = trace.touches;
    return result;
}

Ref convert(Ref from, Shape to) {
    Trace& trace = Trace::current();
    return trace.let(cast(trace, trace.use(from), to));
}

void assign(Ref place, const char* symbol, Ref value) {
    Trace& trace = Trace::current();
    const int target = trace.use(place);
    require_writable(trace, target);
    const TypeInfo& type = *trace.node(target).type;
    int source = trace.use(value);
    std::string_view text = symbol;
    if (text == "=") {
        source = coerce(trace, source, type, "the right side of =");
    } else if (text == "++" || text == "--") {
        source = cast(trace, source, {type.shape.scalar});
    } else if (type.shape.scalar == Scalar::boolean || (text == "%" && type.shape.scalar == Scalar::int32)) {
        // These do not print as the operator that they are in C++.
        source = operate(symbol, {true, type.shape, {type.shape, type.shape}}, {place, value}).node;
        text = "=";
    }
    trace.append({.kind = Statement::Kind::assign, .value = source, .place = target, .text = text});
}

} // namespace glisk::tracer
