// Declarations, and the order of a shader's parts.

#include "kernel/printer.hpp"
#include "support/local_size.hpp"

#include <glisk/shader/text.hpp>

#include <algorithm>

namespace glisk::tracer {
namespace {

using Role = Parameter::Role;

std::string opaque_type(const Parameter& parameter) {
    constexpr std::array kinds{"1D",        "2D",     "3D",     "1DArray", "2DArray",  "Cube",
                               "CubeArray", "2DRect", "Buffer", "2DMS",    "2DMSArray"};
    const Scalar scalar = parameter.type->shape.scalar;
    return std::string(scalar == Scalar::int32    ? "i"
                       : scalar == Scalar::uint32 ? "u"
                                                  : "") +
           (parameter.role == Role::image ? "image" : "sampler") + kinds.at(std::size_t(parameter.kind)) +
           (parameter.role == Role::shadow_sampler ? "Shadow" : "");
}

std::string default_name(const Parameter& parameter, std::size_t position) {
    constexpr std::array roles{"value", "value", "array", "image", "sampler", "sampler", "counter"};
    return roles.at(std::size_t(parameter.role)) + std::to_string(position);
}

std::string block_name(std::string name) {
    if (name.front() >= 'a') name.front() = char(name.front() - 'a' + 'A');
    return name + "Buffer";
}

std::string paragraph(const std::string& text) { return text.empty() ? text : text + '\n'; }

} // namespace

Usage default_usage(const Global& global) {
    const TypeInfo& type = *global.parameter.type;
    if (global.is(Role::value)) return {.is_words = !is_plain_uniform(type)};
    if (global.is(Role::array)) return {.is_words = global.needs_words || !has_native_layout(type)};
    if (!global.is(Role::image)) return {};
    return {type.shape.scalar == Scalar::int32    ? Format::r32i
            : type.shape.scalar == Scalar::uint32 ? Format::r32ui
                                                  : Format::rgba8};
}

ShaderPrinter::ShaderPrinter(const Trace& traced, std::string_view prefix)
    : trace(traced), structs(!prefix.empty()), variable_names(traced.variables.size()), prefix_(prefix),
      globals_(traced.globals.size()), function_names_(traced.functions.size()) {
    reserve_names();
}

// A variable may have the name of a function or a type only if the shader does not use that.
void ShaderPrinter::reserve_names() {
    std::vector<const TypeInfo*> seen;
    const auto reserve_type = [&](const TypeInfo* of, const auto& self) -> void {
        while (of != nullptr && of->element != nullptr) of = of->element;
        if (of == nullptr || of->has_shape() || std::ranges::contains(seen, of)) return;
        seen.push_back(of);
        names.reserve(*struct_names_.insert(type_text(*of)).first);
        for (const MemberInfo& member : of->members) self(member.type, self);
    };
    for (const Node& node : trace.nodes) {
        if (node.op == Op::builtin || node.op == Op::invocation) names.reserve(node.text);
        reserve_type(node.type, reserve_type);
    }
    for (const auto& import : trace.imports)
        for (const std::string& name : import->called_names) names.reserve(name);
    if (!prefix_.empty()) names.reserve(prefix_);
}

std::string ShaderPrinter::type(const TypeInfo& of) {
    structs.declare(of);
    return type_text(of);
}

ShaderPrinter::Declared& ShaderPrinter::global(const Node& node) {
    Declared& declared = globals_[std::size_t(node.index)];
    if (!declared.name.empty()) return declared;
    const Global& found = trace.global(node.index);
    const bool is_shared = found.kind == Global::Kind::shared;
    declared.name = own_name(!found.name.empty() ? found.name : is_shared ? "tile" : "table");
    structs.declare(*node.type);
    std::string text = declaration_text(*node.type, declared.name);
    if (!is_shared) text += " = " + FunctionPrinter(*this).expression(found.value).text;
    // glslang does not take the functions that spell infinity and NaN for constant.
    const bool is_constant = !text.contains("BitsToFloat(") && !text.contains("2x32(");
    const std::string constant = !is_constant ? "" : marks_literals ? std::string(1, mark::constant) : "const ";
    declarations_ += (is_shared ? "shared " : constant) + text + ";\n";
    return declared;
}

const std::string& ShaderPrinter::function(int index) {
    std::string& name = function_names_[std::size_t(index)];
    if (!name.empty()) return name;
    // A function that was traced more than once is printed once for each text that it gave.
    const TracedFunction& traced = trace.functions[std::size_t(index)];
    const std::string rest = FunctionPrinter(*this).print(traced);
    const std::string result = (traced.result != nullptr ? type(*traced.result) : "void") + ' ';
    const auto [known, is_new] = helpers_.try_emplace(result + traced.name + rest);
    if (is_new) functions_ += result + (known->second = own_name(traced.name)) + rest + '\n';
    return name = known->second;
}

std::string ShaderPrinter::imported(const Import& import) {
    for (const std::string& directive : import.directives)
        if (!std::ranges::contains(directives_, directive)) directives_.push_back(directive);
    if (import.result != nullptr) structs.declare(*import.result);
    if (import.entry == none) return {};

    const auto [known, is_new] = helpers_.try_emplace('"' + import.source);
    if (!is_new) return known->second;
    for (const std::string& name : import.structs)
        if (struct_names_.contains(name))
            refuse("the text of glsl() declares the struct '", name,
                   "', which GLISK_STRUCT declares for it; remove that");
    std::vector<std::string> own;
    own.reserve(import.own_names.size());
    for (const std::string& name : import.own_names) own.push_back(own_name(name));
    for (const Import::Piece& piece : import.pieces) {
        functions_ += piece.text;
        if (piece.slot != none) functions_ += own[std::size_t(piece.slot)];
    }
    functions_ += "\n\n";
    needs_glisk = true;
    return known->second = own[std::size_t(import.entry)];
}

std::string ShaderPrinter::directives() const {
    std::string text;
    for (const std::string_view kind : {"#extension", "#include"})
        for (const std::string& directive : directives_)
            if (directive.starts_with(kind)) text += directive + '\n';
    return text;
}

std::string ShaderPrinter::parameter_declaration(int index, int& counters) {
    const Parameter& parameter = trace.global(index).parameter;
    const Declared& declared = globals_[std::size_t(index)];
    const std::string& name = declared.name;
    // A barrier orders what invocations see of each other's writes only in coherent memory (GLSL 4.30, 4.10).
    std::string access = !declared.is_written ? "readonly " : declared.is_read && has_barrier ? "coherent " : "";
    if (declared.usage.alias != none && parameter.role == Role::image) access = "coherent volatile ";
    if (!declared.usage.is_words) structs.declare(*parameter.type);
    switch (parameter.role) {
    case Role::array: {
        const TypeInfo array{.name = {},
                             .element = declared.usage.is_words ? &shape_type({Scalar::uint32}) : parameter.type};
        return "layout(std430) " + access + "buffer " + names.global(block_name(name)) + " { " +
               declaration_text(array, name) + "; };\n";
    }
    case Role::image:
        if (access.empty() && !declared.is_read) access = "writeonly ";
        return "layout(" + std::string(format_info(declared.usage.format).name) + ") " + access + "uniform " +
               opaque_type(parameter) + ' ' + name + ";\n";
    case Role::sampler:
    case Role::shadow_sampler: return "uniform " + opaque_type(parameter) + ' ' + name + ";\n";
    case Role::counter:
        return "layout(binding = " + std::to_string(counters++) + ") uniform atomic_uint " + name + ";\n";
    default:
        if (!declared.usage.is_words) return "uniform " + declaration_text(*parameter.type, name) + ";\n";
        return "uniform uint " + name + '[' + std::to_string((parameter.type->size + 3) / 4) + "];\n";
    }
}

KernelText ShaderPrinter::kernel(std::span<const Usage> usages, std::span<const std::string> given_names,
                                 Extent local_size) {
    const std::size_t count = trace.parameters.size();
    if (given_names.size() > count)
        detail::fail(Errc::size_mismatch, "the kernel has ", count, " parameters, but ", given_names.size(),
                     " names were given");
    for (std::size_t i = 0; i < count; ++i) {
        const Global& parameter = trace.global(trace.parameters[i]);
        const std::string name = i < given_names.size() ? given_names[i] : default_name(parameter.parameter, i);
        require_identifier(name, "a parameter");
        if (std::count(given_names.begin(), given_names.end(), name) > 1 || name.starts_with("glisk_"))
            refuse('\'', name, "' names two parameters, or starts with glisk_; choose another name");
        globals_[std::size_t(trace.parameters[i])] = {names.global(name), {}, {}, usages[i]};
    }
    const auto at_position = [&](int i) -> Declared& {
        return globals_[std::size_t(trace.parameters[std::size_t(i)])];
    };
    std::string firsts;
    for (const int index : trace.parameters) {
        Declared& declared = globals_[std::size_t(index)];
        if (declared.usage.is_shifted)
            firsts += "uniform int " + (declared.first = names.global(declared.name + "_first")) + ";\n";
        if (declared.usage.alias == none || !declared.usage.is_words) continue;
        firsts += "uniform int " + (declared.count = names.global(declared.name + "_count")) + ";\n";
        declared.name = at_position(declared.usage.alias).name;
    }

    marks_literals = true;
    const std::string main = "void main" + FunctionPrinter(*this).print(trace.functions.front());
    std::string parameters;
    int counters = 0;
    std::vector<bool> is_written;
    for (const int index : trace.parameters) {
        const Declared& declared = globals_[std::size_t(index)];
        is_written.push_back(declared.is_written);
        if (declared.count.empty()) continue;
        at_position(declared.usage.alias).is_read |= declared.is_read;
        at_position(declared.usage.alias).is_written |= declared.is_written;
    }
    for (int i = 0; i < int(count); ++i)
        if (at_position(i).count.empty() || at_position(i).usage.alias == i)
            parameters += parameter_declaration(trace.parameters[std::size_t(i)], counters);

    if (local_size.empty()) local_size = uses_rows ? detail::default_patch : detail::default_run;
    std::string text = "#version 430\n" + directives() + "layout(local_size_x = " + std::to_string(local_size.x);
    if (local_size.y > 1) text += ", local_size_y = " + std::to_string(local_size.y);
    if (local_size.z > 1) text += ", local_size_z = " + std::to_string(local_size.z);
    text +=
        ") in;\n\n" + structs.text() + parameters + firsts + mark::uniforms + declarations_ + '\n' + functions_ + main;
    const auto is_include = [](const std::string& directive) { return directive.starts_with("#include"); };
    return {std::move(text), needs_glisk || std::any_of(directives_.begin(), directives_.end(), is_include),
            std::move(is_written)};
}

std::string ShaderPrinter::piece() {
    const TracedFunction& traced = trace.functions.front();
    const std::string rest = FunctionPrinter(*this).print(traced);
    const std::string result = traced.result != nullptr ? type(*traced.result) : "void";
    return directives() + structs.text() + paragraph(declarations_) + functions_ + result + ' ' + prefix_ + rest;
}

KernelText print_kernel(const Trace& trace, std::span<const Usage> usages, std::span<const std::string> names,
                        Extent local_size, bool is_checked) {
    ShaderPrinter printer(trace, "");
    printer.is_checked = is_checked;
    return printer.kernel(usages, names, local_size);
}

std::string function_text(std::string_view name, const TypeInfo* result, std::span<const Parameter> parameters,
                          Body body) {
    require_identifier(name, "a function");
    const Trace trace = Trace::of_function({name, nullptr, false, result, parameters, body});
    return ShaderPrinter(trace, name).piece();
}

} // namespace glisk::tracer
