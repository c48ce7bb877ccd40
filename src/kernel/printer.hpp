#pragma once

// Prints a trace as GLSL. Names are given out as the text first needs them, so they follow the final order.

#include "kernel/import.hpp"
#include "kernel/names.hpp"
#include "kernel/trace.hpp"
#include "kernel/types.hpp"
#include "kernel/words.hpp"

#include <map>

namespace glisk::tracer {

/// What an argument changes in the text for its parameter.
struct Usage {
    Format format = Format::other; ///< Of an image. `other`: the default for its scalar type.
    bool is_shifted = false;       ///< A buffer is bound from before its first element, whose index a uniform gives.
    bool is_words = false;         ///< A buffer or a uniform is an array of `uint`.
    /// The first parameter that shares memory with this one, which may be itself. Drivers assume that blocks do not
    /// overlap (NVIDIA 580 even if they are `volatile`), so such buffers are slices of one block of words.
    int alias = none;

    friend bool operator==(const Usage&, const Usage&) = default;
};

/// The usage of a parameter whose argument asks for nothing.
Usage default_usage(const Global& global);

/// Characters that printed kernels hold for captured.hpp.
namespace mark {
inline constexpr char literal_begin = '\x01';
inline constexpr char literal_end = '\x02';
inline constexpr char uniforms = '\x03'; ///< Where more can be declared.
inline constexpr char constant = '\x04'; ///< `const`, as long as the literals after it are.
} // namespace mark

struct KernelText {
    std::string marked;
    bool needs_glisk = false;     ///< It has includes, or calls helpers that a Program adds.
    std::vector<bool> is_written; ///< For each parameter.
};

/// The uniforms of shifted and aliased buffers follow the parameters. Text for checked mode has the C++ line of each
/// subscript.
KernelText print_kernel(const Trace& trace, std::span<const Usage> usages, std::span<const std::string> names,
                        Extent local_size, bool is_checked = false);

enum class Precedence {
    choice,
    either,
    differ,
    both,
    bit_or,
    bit_xor,
    bit_and,
    equality,
    order,
    shift,
    sum,
    product,
    unary,
    primary
};

struct Text {
    std::string text;
    Precedence precedence = Precedence::primary;

    /// In brackets if it binds less tightly than `least`.
    [[nodiscard]] std::string within(Precedence least) && {
        return precedence < least ? '(' + text + ')' : std::move(text);
    }
};

Text binary_text(Text left, std::string_view symbol, Text right);

/// Everything outside the bodies of functions.
class ShaderPrinter {
public:
    struct Declared {
        std::string name;
        std::string first; ///< The uniform of a shifted buffer.
        std::string count; ///< The uniform that gives the length of an aliased buffer.
        Usage usage;
        bool is_read = false;
        bool is_written = false;
    };

    /// With a prefix, the text is a piece of a shader and each of its own names starts with that.
    ShaderPrinter(const Trace& traced, std::string_view prefix);

    KernelText kernel(std::span<const Usage> usages, std::span<const std::string> given_names, Extent local_size);
    std::string piece();

    /// The type's name, after declaring its structs.
    std::string type(const TypeInfo& of);
    Declared& global(const Node& node);
    const std::string& function(int index);
    /// The name to call for imported text; nothing for an expression.
    std::string imported(const Import& import);
    /// The name of the function for `key`, which `define(name)` writes at the first call.
    template <class Define> const std::string& helper(const std::string& key, const Define& define) {
        const auto [known, is_new] = helpers_.try_emplace(key);
        if (is_new) functions_ += define(known->second = own_name(key)) + '\n';
        return known->second;
    }

    const Trace& trace;
    Names names;
    Structs structs;
    bool marks_literals = false;
    bool is_checked = false;
    bool needs_glisk = false;
    bool has_barrier = false;
    bool uses_rows = false; ///< Whether it reads more of an id than x.
    std::vector<std::string> variable_names;

private:
    std::string own_name(std::string_view wanted) {
        return names.global(prefix_.empty() ? std::string(wanted) : prefix_ + '_' + std::string(wanted));
    }
    void reserve_names();
    std::string parameter_declaration(int index, int& counters);
    [[nodiscard]] std::string directives() const;

    std::string prefix_;
    std::vector<Declared> globals_;
    std::vector<std::string> function_names_;
    std::unordered_set<std::string> struct_names_;
    std::map<std::string, std::string> helpers_; ///< Also functions and imports, by their text.
    std::vector<std::string> directives_;
    std::string declarations_;
    std::string functions_;
};

/// One function.
class FunctionPrinter {
public:
    explicit FunctionPrinter(ShaderPrinter& shader) : shader_(shader), trace_(shader.trace), locals_(shader.names) {}

    /// Everything after the function's name.
    std::string print(const TracedFunction& function);
    Text expression(int index);

private:
    // print_statement.cpp
    void line(std::string_view text);
    void statements(int block, std::size_t left_out = 0);
    void nested(int block);
    void statement(const Statement& statement, const Statement* counter);
    void let(const Statement& statement);
    void logic(const Statement& statement);
    void branch(const Statement& statement);
    void loop(const Statement& statement, const Statement* counter);
    void choice(const Statement& statement);
    void guarded(const std::string& head, int block);
    std::string declare(int index, int value);
    std::string definition(const Statement& let);
    std::string zero(const TypeInfo& type);
    std::vector<std::string> assignment(const Statement& statement);
    [[nodiscard]] bool is_counter_of(const Statement& let, const Statement& loop) const;
    [[nodiscard]] bool indexes_a_variable(int index) const;
    [[nodiscard]] bool is_simple_step(int block);

    // print_expression.cpp
    Text literal(const Node& node);
    Text invocation(const Node& node, int size, std::string_view letters);
    Text part(int index);
    Text part_of(Text whole, int index);
    Text binary(int index);
    Text negation(int index);
    Text import(const Node& node);
    std::string arguments(std::span<const int> nodes);
    [[nodiscard]] bool is_never_negative(int index, int depth = 0) const;

    // print_memory.cpp
    struct Located {
        WordAddress address;
        TypeInfo type; ///< On the host.
    };
    [[nodiscard]] bool is_in_words(int place);
    Text int_index(int index);
    [[nodiscard]] std::string mark_of(const Node& subscript) const;
    Text inner_index(int element);
    Text buffer_element(int index);
    Text length(const Node& array);
    Located locate(int place);
    Text load(int place);
    std::vector<std::string> store(int place, const Text& value);
    std::vector<std::string> store_texel(const Statement& statement);
    Text atomic(int index);
    std::string swap_loop(const Node& node, const std::string& array);
    std::string written_place(int place, bool is_also_read);

    ShaderPrinter& shader_;
    const Trace& trace_;
    Names::Locals locals_;
    std::string out_;
    std::size_t depth_ = 1;
    int written_root_ = none; ///< The global that the place being printed only writes.
};

/// "place = value", "place += value" or "place++".
std::string assignment_text(const std::string& place, std::string_view symbol, const std::string& value);

} // namespace glisk::tracer
