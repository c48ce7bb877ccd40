// One call of an algorithm: what it reads and writes, and the checks on them.
#pragma once

#include <glisk/algorithm/operator.hpp>

namespace glisk::algo {

using detail::BufferRange;
using detail::Destination;
using detail::Monoid;
using detail::Source;

/// An input, by the name that it has in a kernel's TItem.
struct Field {
    std::string_view name;
    const Source* source;
    bool lags = false; ///< The field is the element before the current one.
};

/// A buffer that the fields read.
struct Leaf {
    BufferRange range;
    const TypeInfo* type;
    bool lags;
    bool is_in_table = false; ///< Then it is read an element at a time.
};

/// Inputs of one length that are read together. Each buffer under them is loaded once.
struct Inputs {
    Inputs() = default;
    /// The sources must outlive this.
    Inputs(std::initializer_list<Field> list);

    [[nodiscard]] std::size_t size() const { return fields.front().source->size; }
    [[nodiscard]] std::size_t leaf_index(const Source& buffer, bool lags) const;

    std::vector<Field> fields;
    std::vector<Leaf> leaves;
    std::vector<std::uint32_t> scalars;      ///< The words of every scalar, depth first.
    std::vector<std::string_view> functions; ///< The text of every call, depth first.
    std::string key;                         ///< Equal for inputs that give equal GLSL.

private:
    void add(const Source& source, bool lags);
};

enum class Aliasing { forbidden, in_place };

struct Job {
    /// Refuses inputs that are too long or that no kernel can read.
    Job(const char* algorithm, Inputs elements, GpuCount gpu_count = {});

    [[nodiscard]] std::size_t size() const { return inputs.size(); }

    /// Refuses an array of another context.
    void require_context(const Context& other, std::string_view role) const;
    /// Refuses `found` elements of the array with that role, unless they are as many as the input's.
    void require_input_size(std::size_t found, std::string_view role) const;
    /// Refuses a range that the job cannot write. Returns whether it lies element for element on one that is read.
    bool require_writable(const Destination& target, std::string_view role, Aliasing aliasing) const;
    /// Refuses a range that overlaps `other`.
    void require_apart(const BufferRange& range, std::string_view role, const BufferRange& other,
                       std::string_view other_role) const;

    void set_output(const Destination& target, Aliasing aliasing);
    void set_table(const Source& source);

    const char* name;
    const Context& gpu;
    Inputs inputs;
    GpuCount count;
    Inputs table{}; ///< An input that is read at any index.
    std::optional<Destination> output{};
    bool is_in_place = false;
    const Monoid* monoid = nullptr;
    /// Macros for the kernels, as "NAME NAME=VALUE ...", with a space after each.
    std::string macros{};
};

/// The macros by which compare.glsl and operator.glsl know a kind of number.
[[nodiscard]] std::string_view number_macros(const TypeInfo& type);

template <class T> void append_bytes(std::string& key, const T& value) {
    key.append(reinterpret_cast<const char*>(&value),
               sizeof value); // NOLINT(bugprone-sizeof-expression): also pointers
}

} // namespace glisk::algo
