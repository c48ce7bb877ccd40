// GLISK_PRINTF and GLISK_ASSERT become the printf and assert of GLSL kernels, which also check their formats.

#include "kernel/debug.hpp"

#include "source/line_marks.hpp"

namespace glisk::tracer {
namespace {

int add_string(Trace& trace, std::string_view text) {
    return trace.add(
        {.op = Op::string, .type = &shape_type({Scalar::boolean}), .text = trace.keep(source::string_literal(text))});
}

void add_debug_call(Trace& trace, SourceLine where, std::string_view name, std::vector<int> operands, Refs values) {
    for (const Ref value : values) operands.push_back(trace.use(value));
    const std::string_view text = trace.keep(line_mark(where).append(name));
    trace.let(trace.add({.op = Op::builtin, .text = text, .writes_memory = true}, operands));
}

} // namespace

std::string line_mark(SourceLine where) {
    if (where.line() == 0) return "";
    return detail::concat(' ', source::line_mark_name, '(', source::string_literal(where.file_name()), ", ",
                          where.line(), ") ");
}

void add_print(SourceLine where, std::string_view format, Refs values) {
    Trace& trace = Trace::current();
    add_debug_call(trace, where, "printf", {add_string(trace, format)}, values);
}

void add_assertion(SourceLine where, std::string_view text, Ref condition, std::string_view format, Refs values) {
    Trace& trace = Trace::current();
    add_debug_call(trace, where, "assert", {add_string(trace, text), trace.use(condition), add_string(trace, format)},
                   values);
}

} // namespace glisk::tracer
