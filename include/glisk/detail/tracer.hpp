#pragma once

// The compiled core under <glisk/shader.hpp>. Each call adds to the trace that is running on this thread.

#include <glisk/program_options.hpp>
#include <glisk/type_info.hpp>

#include <initializer_list>
#include <memory>
#include <source_location>
#include <span>
#include <string_view>
#include <utility>

namespace glisk {
class Argument;
enum class ImageKind;
} // namespace glisk

namespace glisk::tracer {

/// A variable, a place in memory or a constant. Trace 0 is none.
struct Ref {
    std::uint32_t trace = 0;
    int node = 0;
    int part = -1; ///< A member of `node`, which needs no node of its own until it is used.
};

/// Makes a C++ object stand for `ref` itself, not for a copy of it.
struct Adopt {
    Ref ref;
};

/// The base of all that is traced. Its one name must not hide a member of a user's struct.
struct Handle {
    Ref glisk_ref;
};

using Refs = std::initializer_list<Ref>;

/// A line of C++, for the messages of printf, assert and checked mode. Line 0 is none.
using SourceLine = std::source_location;

/// What a call does besides giving its result, which decides whether it may move or be left out.
enum class Effect : std::uint8_t { none, writes };

/// An overload of an operator or a built-in function, with the types to which its arguments are converted.
struct Overload {
    bool exists = false;
    Shape result{};
    std::array<Shape, 4> parameters{};
    unsigned outputs = 0; ///< A bit for each parameter that is written.
};

struct Parameter {
    enum class Role : std::uint8_t { value, reference, array, image, sampler, shadow_sampler, counter };

    Role role = Role::value;
    const TypeInfo* type = nullptr; ///< Of the value, the element or the texel.
    ImageKind kind{};
};

/// Calls a C++ callable with traced parameters, and gives what it returned, if anything.
struct Body {
    const void* callable;
    Ref (*run)(const void* callable, const Ref* parameters);
};

bool is_tracing() noexcept;
const TypeInfo& shape_type(Shape shape);
/// Valid while the trace runs.
const TypeInfo& array_type(const TypeInfo& element, std::size_t count);
/// Memory that lives as long as the trace.
void* allocate(std::size_t bytes);

// Constants and places. These read nothing until they are used.
Ref literal(const Number& number);
Ref constant(const TypeInfo& type, const void* bytes);
Ref constant_array(const TypeInfo& element, const void* bytes, std::size_t count);
Ref shared(const TypeInfo& type, std::string_view name);
Ref part(Ref whole, int index);
Ref swizzle(Ref vector, const char* letters);
Ref element(Ref whole, Ref index, SourceLine where = {});
Ref texel(Ref image, Refs coordinates, SourceLine where = {});

// Each of these gives a new variable.
Ref zero(const TypeInfo& type);
Ref copy(Ref from);
Ref move(Ref from);
Ref convert(Ref from, Shape to);
Ref construct(const TypeInfo& type, Refs parts);
Ref operate(const char* symbol, const Overload& overload, Refs operands);
Ref call(const char* name, const Overload& overload, Refs arguments);
Ref call(const char* name, Shape result, Refs arguments, Effect effect = Effect::none);
Ref choose(Ref condition, Ref if_true, Ref if_false);
Ref length(Ref array);
Ref invocation(const char* name, Shape shape);
Ref atomic(const char* operation, Ref place, Refs values);
Ref named(Ref from, std::string_view name);
Ref precise(Ref from);

/// `symbol` is "=", an operator such as "+" for `+=`, or "++" or "--".
void assign(Ref place, const char* symbol, Ref value);

void add_print(SourceLine where, std::string_view format, Refs values);
void add_assertion(SourceLine where, std::string_view text, Ref condition, std::string_view format, Refs values);

/// A named function. Calls with the same `identity` and no resources among their arguments are traced once.
struct Callee {
    std::string_view name;
    std::shared_ptr<const void> identity;
    bool is_constant; ///< Whether every trace of it is known to be the same.
    const TypeInfo* result;
    std::span<const Parameter> parameters;
    Body body;
    bool refers_to_host = false; ///< It may hold a reference to something that outlives the trace.
};
Ref call(const Callee& callee, Refs arguments);

/// Makes something that a struct holds a parameter of the kernel that glisk::run() is tracing. Gives none elsewhere.
Ref capture(const Parameter& parameter, const Argument& argument);

} // namespace glisk::tracer
