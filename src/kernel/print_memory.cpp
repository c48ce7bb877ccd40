// Buffers, in either layout, and images.

#include "kernel/debug.hpp"
#include "kernel/printer.hpp"
#include "source/line_marks.hpp"

namespace glisk::tracer {
namespace {

void add_term(std::string& sum, std::size_t factor, Text index) {
    if (!sum.empty()) sum += " + ";
    // NOLINTNEXTLINE(performance-move-const-arg): within() takes only an rvalue
    sum += factor == 1 ? std::move(index).within(Precedence::sum)
                       : binary_text({std::to_string(factor)}, "*", std::move(index)).text;
}

std::string helper_key(const std::string& array, std::string_view verb, const TypeInfo& type) {
    std::string key = array + '_' + std::string(verb) + '_' + type_text(type);
    std::erase(key, ']');
    std::replace(key.begin(), key.end(), '[', 'x');
    // Host types of several widths are one type in GLSL.
    const TypeInfo* inner = &type;
    while (inner->element != nullptr) inner = inner->element;
    if (inner->has_shape() && inner->size != glsl_type_of(*inner).size) key += '_' + std::to_string(inner->size);
    return key;
}

} // namespace

bool FunctionPrinter::is_in_words(int place) {
    const Node& whole = trace_.node(trace_.root(place));
    return whole.op == Op::global && shader_.global(whole).usage.is_words;
}

Text FunctionPrinter::int_index(int index) {
    Text text = expression(index);
    return trace_.node(index).type->shape.scalar == Scalar::int32 ? text : Text{"int(" + text.text + ')'};
}

std::string FunctionPrinter::mark_of(const Node& subscript) const {
    return shader_.is_checked ? line_mark(subscript.where) : "";
}

// The index of an element that lies in a longer array, whose own bounds say little about it.
Text FunctionPrinter::inner_index(int element) {
    Text index = int_index(trace_.operand(element, 1));
    if (!shader_.is_checked) return index;
    const Node& whole = trace_.node(trace_.folded(trace_.operand(element)));
    const Shape shape = whole.type->shape;
    const std::string count = whole.type->has_shape()  ? std::to_string(shape.columns > 1 ? shape.columns : shape.rows)
                              : whole.type->count != 0 ? std::to_string(whole.type->count)
                                                       : length(whole).text;
    return {detail::concat(mark_of(trace_.node(element)), source::element_check_name, '(',
                           shader_.global(trace_.node(trace_.root(element))).name, ", ", index.text, ", ", count, ')')};
}

Text FunctionPrinter::buffer_element(int index) {
    const std::string array = expression(trace_.operand(index)).text;
    const std::string& first = shader_.global(trace_.node(trace_.operand(index))).first;
    const int at = trace_.operand(index, 1);
    return {array + mark_of(trace_.node(index)) + '[' +
            (first.empty() ? expression(at) : binary_text({first}, "+", inner_index(index))).text + ']'};
}

Text FunctionPrinter::length(const Node& array) {
    const ShaderPrinter::Declared& buffer = shader_.global(array);
    if (!buffer.count.empty()) return {buffer.count};
    Text text{buffer.name + ".length()"};
    if (!buffer.first.empty()) text = binary_text(text, "-", {buffer.first});
    const std::size_t words = array.type->element->size / 4;
    return buffer.usage.is_words && words > 1 ? binary_text(text, "/", {std::to_string(words)}) : text;
}

FunctionPrinter::Located FunctionPrinter::locate(int place) {
    place = trace_.folded(place);
    const Node& node = trace_.node(place);
    if (node.op == Op::global) {
        const ShaderPrinter::Declared& global = shader_.global(node);
        const Global& declared = trace_.global(node.index);
        return {{global.name, global.first}, declared.is_constant() ? *declared.parameter.type : *node.type};
    }
    int base = trace_.folded(trace_.operand(place));
    auto component = std::size_t(node.index);
    for (; trace_.node(base).op == Op::swizzle; base = trace_.folded(trace_.operand(base)))
        component = std::size_t(trace_.node(base).component(int(component)));
    Located at = locate(base);
    // A 64-bit integer is two words.
    const TypeInfo whole = is_scalar(at.type) ? shape_type({Scalar::uint32, 2}) : at.type;
    if (!whole.members.empty()) {
        at.address.offset += whole.members[component].offset;
        return {at.address, *whole.members[component].type};
    }
    if (whole.element != nullptr) at.type = *whole.element;
    if (whole.has_shape()) for_each_part(whole, [&](const TypeInfo& inner, std::size_t) { at.type = inner; });

    const std::size_t stride = at.type.size;
    if (node.op == Op::member) {
        at.address.offset += component * stride;
    } else if (const Node& index = trace_.node(trace_.operand(place, 1));
               index.op == Op::literal && !shader_.is_checked) {
        at.address.offset += std::size_t(std::get<std::int64_t>(index.number.value())) * stride;
    } else if (stride % 4 == 0) {
        add_term(at.address.word, stride / 4, inner_index(place));
    } else {
        add_term(at.address.bytes, stride, inner_index(place));
    }
    return at;
}

Text FunctionPrinter::load(int place) {
    shader_.global(trace_.node(trace_.root(place))).is_read = true;
    const Located at = locate(place);
    shader_.structs.declare(at.type);
    if (is_scalar(at.type) || !at.address.is_aligned()) return {load_words(at.type, at.address)};
    const auto define = [&](const std::string& name) { return loader_text(at.type, name, at.address.array, "int"); };
    return {shader_.helper(helper_key(at.address.array, "load", at.type), define) + '(' + at.address.index() + ')'};
}

std::vector<std::string> FunctionPrinter::store(int place, const Text& value) {
    const Node& node = trace_.node(place);
    ShaderPrinter::Declared& buffer = shader_.global(trace_.node(trace_.root(place)));
    buffer.is_written = true;
    const bool is_swizzle = node.op == Op::swizzle;
    Located at = locate(is_swizzle ? trace_.operand(place) : place);
    shader_.structs.declare(at.type);
    if (is_scalar(at.type) && at.type.size == 4) return store_words(at.type, at.address, value.text);
    if (!is_swizzle && !is_scalar(at.type) && at.address.is_aligned()) {
        const auto define = [&](const std::string& name) { return storer_text(at.type, name, buffer.name, "int"); };
        return {shader_.helper(helper_key(buffer.name, "store", at.type), define) + '(' + at.address.index() + ", " +
                value.text + ");"};
    }

    // The first of several stores may change what the value or the address is computed from.
    const std::string held = locals_.add("");
    std::vector<std::string> lines{declaration_text(*node.type, held) + " = " + value.text + ';'};
    for (std::string* sum : {&at.address.word, &at.address.bytes}) {
        if (sum->empty()) continue;
        const std::string name = locals_.add("");
        lines.push_back("int " + name + " = " + std::exchange(*sum, name) + ';');
    }
    const Scalar scalar = is_scalar(at.type) ? Scalar::uint32 : at.type.shape.scalar;
    for (int i = 0; i < (is_swizzle ? node.type->shape.rows : 1); ++i) {
        WordAddress address = at.address;
        if (is_swizzle) address.offset += std::size_t(node.component(i)) * size_of(scalar);
        for (std::string& text : is_swizzle
                                     ? store_words({{}, size_of(scalar), {scalar}}, address, held + '.' + "xyzw"[i])
                                     : store_words(at.type, address, held))
            lines.push_back(std::move(text));
    }
    return lines;
}

std::vector<std::string> FunctionPrinter::store_texel(const Statement& statement) {
    const int texel = trace_.root(statement.place);
    const std::span<const int> operands = trace_.operands(trace_.node(texel));
    std::string head = mark_of(trace_.node(texel)) + "imageStore(" + written_place(operands[0], false) + ", ";
    for (const int coordinate : operands.subspan(1)) head += expression(coordinate).text + ", ";
    const std::string value = expression(statement.value).text;
    if (texel == statement.place && statement.text == "=") return {head + value + ");"};

    const std::string held = locals_.add("texel");
    const std::string place = texel == statement.place ? held : part_of({held}, statement.place).text;
    return {declaration_text(*trace_.node(texel).type, held) + " = " + expression(texel).text + ';',
            assignment_text(place, statement.text, value) + ';', head + held + ");"};
}

std::string FunctionPrinter::written_place(int place, bool is_also_read) {
    const int whole = trace_.root(place);
    if (trace_.node(whole).op == Op::global) {
        shader_.global(trace_.node(whole)).is_written = true;
        if (!is_also_read) written_root_ = whole;
    }
    return expression(place).text;
}

Text FunctionPrinter::atomic(int index) {
    const Node& node = trace_.node(index);
    const int place = trace_.operand(index);
    const Node& whole = trace_.node(trace_.root(place));
    const std::span<const int> values = trace_.operands(node).subspan(1);
    std::string text =
        (whole.op == Op::texel ? mark_of(whole) + "imageAtomic" : "atomic") + std::string(node.text) + '(';
    if (whole.op == Op::texel) {
        const std::span<const int> operands = trace_.operands(whole);
        const ShaderPrinter::Declared& image = shader_.global(trace_.node(operands[0]));
        if (image.usage.format != Format::r32i && image.usage.format != Format::r32ui)
            detail::fail(Errc::format_mismatch, '\'', image.name,
                         "' is updated by atomics, which need r32i or r32ui, but it is ", image.usage.format);
        text += written_place(operands[0], true);
        for (const int coordinate : operands.subspan(1)) text += ", " + expression(coordinate).text;
    } else if (!is_in_words(place)) {
        text += written_place(place, true);
    } else {
        ShaderPrinter::Declared& buffer = shader_.global(whole);
        buffer.is_read = buffer.is_written = true;
        const Located at = locate(place);
        const Scalar scalar = node.type->shape.scalar;
        if (at.type.size != 4)
            refuse("atomic", node.text, " needs a member of 4 bytes, but this one has ", at.type.size);
        const bool is_order = node.text == "Min" || node.text == "Max";
        if (scalar == Scalar::float32 ? node.text != "Exchange" : scalar == Scalar::int32 && is_order) {
            const std::string value = expression(values[0]).text;
            return {swap_loop(node, buffer.name) + '(' + at.address.index() + ", " + value + ')'};
        }
        text += at.address.element();
        for (const int value : values) text += ", " + to_word(scalar, expression(value).text);
        return {from_word(scalar, text + ')')};
    }
    for (const int value : values) text += ", " + expression(value).text;
    return {text + ')'};
}

// An atomic that GLSL lacks for an array of `uint`.
std::string FunctionPrinter::swap_loop(const Node& node, const std::string& array) {
    return shader_.helper(
        helper_key(array, "atomic" + std::string(node.text), *node.type), [&](const std::string& name) {
            Names::Locals locals(shader_.names);
            const std::string type = type_text(*node.type);
            const std::string word = locals.add("word");
            const std::string value = locals.add("value");
            const std::string held = locals.add("held");
            const std::string found = locals.add("found");
            const std::string old = from_word(node.type->shape.scalar, held);
            const std::string wanted = node.text == "Add"
                                           ? old + " + " + value
                                           : detail::lower_case(node.text) + '(' + old + ", " + value + ')';
            return detail::concat(type, ' ', name, "(int ", word, ", ", type, ' ', value, ") {\n", "    uint ", held,
                                  " = ", array, '[', word, "];\n    while (true) {\n", "        uint ", found,
                                  " = atomicCompSwap(", array, '[', word, "], ", held, ", ",
                                  to_word(node.type->shape.scalar, wanted), ");\n", "        if (", found, " == ", held,
                                  ") break;\n        ", held, " = ", found, ";\n    }\n    return ", old, ";\n}\n");
        });
}

} // namespace glisk::tracer
