#include "algorithm/job.hpp"

#include "algorithm/device.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cstring>

namespace glisk::algo {
namespace {

using detail::fail;

// Kernels count in 32 bits, and run a little past the end.
constexpr std::size_t most_elements = 4'000'000'000;

std::string called(const BufferRange& range, std::string_view role) {
    return range.label().empty() ? std::string(role) : detail::concat(role, " '", range.label(), '\'');
}

void require_reachable(const char* algorithm, const BufferRange& range, const TypeInfo& type, std::string_view role) {
    static_cast<void>(range.gl_name()); // Throws if the storage is gone.
    if (const std::size_t unit = std::min<std::size_t>(type.size, 4); range.offset % unit != 0)
        fail(Errc::misaligned, algorithm, ": ", called(range, role), " starts at byte ", range.offset,
             ", which is not a multiple of ", unit);
}

void require_countable(const char* algorithm, std::size_t size, std::string_view role) {
    if (size > most_elements)
        fail(Errc::limit_exceeded, algorithm, ": ", role, " holds ", size, " elements, but the limit is ",
             most_elements);
}

void require_readable(const Job& job, const Inputs& inputs) {
    for (const Field& field : inputs.fields) job.require_context(field.source->context(), "an input");
    for (const Leaf& leaf : inputs.leaves) require_reachable(job.name, leaf.range, *leaf.type, "the input");
    require_countable(job.name, inputs.size(), "the input");
}

} // namespace

Inputs::Inputs(std::initializer_list<Field> list) : fields(list) {
    key.reserve(512);
    for (const Field& field : fields) {
        key += field.name;
        add(*field.source, field.lags);
    }
}

std::size_t Inputs::leaf_index(const Source& buffer, bool lags) const {
    const auto is_same = [&](const Leaf& leaf) {
        return leaf.range.storage == buffer.range.storage && leaf.range.offset == buffer.range.offset &&
               leaf.type == buffer.type && leaf.lags == lags;
    };
    return std::size_t(std::find_if(leaves.begin(), leaves.end(), is_same) - leaves.begin());
}

void Inputs::add(const Source& source, bool lags) {
    key += {char(source.kind), char(lags)};
    append_bytes(key, source.type);
    if (source.kind == Source::Kind::buffer) {
        const std::size_t index = leaf_index(source, lags);
        if (index == leaves.size()) leaves.push_back({source.range, source.type, lags});
        append_bytes(key, index);
    } else if (source.kind == Source::Kind::scalar) {
        const std::size_t first = scalars.size();
        scalars.resize(first + detail::divide_up(source.text.size(), sizeof(std::uint32_t)));
        std::memcpy(&scalars[first], source.text.data(), source.text.size());
    } else if (source.kind == Source::Kind::call) {
        functions.emplace_back(source.text);
        append_bytes(key, source.text.size());
        key += source.text;
        for (const Source& argument : source.arguments) add(argument, lags);
    }
}

Job::Job(const char* algorithm, Inputs elements, GpuCount gpu_count)
    : name(algorithm), gpu(elements.fields.front().source->context()), inputs(std::move(elements)),
      count(std::move(gpu_count)) {
    require_readable(*this, inputs);
    macros.reserve(128);
    if (!count) return;
    require_context(count.view().context(), "the count");
    require_reachable(name, count.view().range(), type_info<std::uint32_t>(), "the count");
}

void Job::require_context(const Context& other, std::string_view role) const {
    if (other != gpu) fail(Errc::wrong_context, name, ": ", role, " belongs to another context than the first input");
}

void Job::require_input_size(std::size_t found, std::string_view role) const {
    if (found != size())
        fail(Errc::size_mismatch, name, ": the input holds ", size(), " elements, but ", role, " holds ", found,
             "; slice the longer one");
}

void Job::require_apart(const BufferRange& range, std::string_view role, const BufferRange& other,
                        std::string_view other_role) const {
    if (range.overlaps(other))
        fail(Errc::overlap, name, ": ", called(range, role), " overlaps ", called(other, other_role),
             "; give it memory of its own");
}

bool Job::require_writable(const Destination& target, std::string_view role, Aliasing aliasing) const {
    const BufferRange& range = target.range;
    require_context(range.context(), role);
    require_reachable(name, range, *target.type, role);
    require_countable(name, target.size(), role);
    if (count) require_apart(range, role, count.view().range(), "the count");
    for (const Leaf& leaf : table.leaves) require_apart(range, role, leaf.range, "the input");
    bool lies_on_input = false;
    for (const Leaf& leaf : inputs.leaves) {
        if (aliasing == Aliasing::forbidden) require_apart(range, role, leaf.range, "the input");
        if (!range.overlaps(leaf.range)) continue;
        if (range.offset != leaf.range.offset || target.type->size != leaf.type->size)
            fail(Errc::overlap, name, ": ", called(range, role), " overlaps ", called(leaf.range, "the input"),
                 ", but not element for element; pass the same slice for both, or memory of its own");
        lies_on_input = true;
    }
    return lies_on_input;
}

void Job::set_output(const Destination& target, Aliasing aliasing) {
    is_in_place = require_writable(target, "the output", aliasing);
    output = target;
}

void Job::set_table(const Source& source) {
    table = {{"value", &source}};
    for (Leaf& leaf : table.leaves) leaf.is_in_table = true;
    require_readable(*this, table);
}

std::string_view number_macros(const TypeInfo& type) {
    switch (type.shape.scalar) {
    case Scalar::int64: return "INTEGER_64=int ";
    case Scalar::uint64: return "INTEGER_64=uint ";
    case Scalar::float32:
    case Scalar::float64: return "FLOATING ";
    default: return "";
    }
}

} // namespace glisk::algo
