#include "runtime/debug_log.hpp"

#include "runtime/buffer_storage.hpp"

#include <algorithm>
#include <iostream>

namespace glisk::detail {
namespace {

using source::DebugHeader;
using source::Fault;
using source::Record;

template <class T> constexpr std::size_t words_in = sizeof(T) / sizeof(std::uint32_t);
constexpr std::size_t print_start = words_in<DebugHeader> + source::max_faults * words_in<Fault>;
constexpr std::size_t max_shadow_bytes = std::size_t{32} << 20;

DebugHeader starting_header(const ContextCore& core, const source::Instrumentation& added, std::uint64_t groups) {
    // The prints and the shadow share one block.
    const std::size_t room =
        std::min<std::size_t>(core.info.limits.storage_block_bytes, 1U << 30) / 2 - print_start * sizeof(GLuint);
    DebugHeader header;
    if (added.prints) header.print_capacity = std::uint32_t(std::min(core.options.print_bytes, room) / sizeof(GLuint));
    if (added.shadow_words != 0)
        header.watched_groups = std::uint32_t(
            std::min<std::uint64_t>(groups, std::min(max_shadow_bytes, room) / sizeof(GLuint) / added.shadow_words));
    return header;
}

template <class T>
std::vector<T> read_records(const Buffer<std::uint32_t>& words, std::size_t first, std::size_t count) {
    std::vector<T> records(count);
    words.slice(first, count * words_in<T>).range().read(writable_bytes_of(records), 1);
    return records;
}

void print_to_standard_error(const Printed& printed) {
    const glm::uvec3 id = printed.invocation;
    const std::string place = printed.dropped != 0
                                  ? std::string(printed.file)
                                  : concat(printed.file, ':', printed.line, ": (", id.x, ", ", id.y, ", ", id.z, ')');
    std::cerr << concat(place, ": ", printed.text, printed.text.ends_with('\n') ? "" : "\n");
}

} // namespace

DebugLog::DebugLog(ContextCore& core, const source::Shader& shader, std::uint64_t groups)
    : core_(core), shader_(shader), start_(starting_header(core, shader.instrumentation, groups)),
      words_(Buffer<std::uint32_t>::scratch(core.facade(),
                                            print_start + start_.print_capacity +
                                                start_.watched_groups * shader.instrumentation.shadow_words)) {
    words_.slice(0, words_in<DebugHeader>).range().write(std::as_bytes(std::span(&start_, 1)), 1);
    if (start_.watched_groups != 0) words_.slice(print_start + start_.print_capacity).fill(0);
}

Use DebugLog::bind(int unit) const {
    BufferObject& buffer = live_object(words_.range());
    core_.state.bind_range(gl::BufferTarget::storage, unit, buffer.name, 0, words_.size_bytes());
    return {&buffer.history, Barrier::storage, Effect::shader_write};
}

std::optional<Error> DebugLog::collect() const {
    const DebugHeader header = read_records<DebugHeader>(words_, 0, 1).front();
    if (header.print_used != 0 || header.print_dropped != 0) deliver_prints(header);
    if (header.faults_used == 0) return std::nullopt;
    const std::vector<Fault> faults = read_records<Fault>(
        words_, words_in<DebugHeader>, std::min<std::size_t>(header.faults_used, source::max_faults));
    const Fault& first = *std::min_element(
        faults.begin(), faults.end(), [](const Fault& a, const Fault& b) { return a.record.comes_before(b.record); });
    return explain_fault(first, header.faulty_invocations, shader_.instrumentation.sites, shader_.lines->sources);
}

void DebugLog::deliver_prints(const DebugHeader& header) const {
    struct Entry {
        Record record;
        std::span<const std::uint32_t> arguments;
    };
    const std::vector<source::Site>& sites = shader_.instrumentation.sites;
    const std::vector<std::uint32_t> words =
        words_.slice(print_start, std::min(header.print_used, start_.print_capacity)).read();
    std::vector<Entry> entries;
    // The call that found too little room has ended the log with a 0.
    for (std::span<const std::uint32_t> rest = words; rest.size() >= words_in<Record> && rest[0] - 1 < sites.size();) {
        const std::size_t count = sites[rest[0] - 1].format.words();
        if (rest.size() < words_in<Record> + count) break;
        entries.push_back({{rest[0], {rest[1], rest[2], rest[3]}}, rest.subspan(words_in<Record>, count)});
        rest = rest.subspan(words_in<Record> + count);
    }
    std::stable_sort(entries.begin(), entries.end(),
                     [](const Entry& a, const Entry& b) { return a.record.comes_before(b.record); });

    const std::function<void(const Printed&)> deliver =
        core_.options.on_print ? core_.options.on_print : print_to_standard_error;
    const source::Sources& sources = shader_.lines->sources;
    for (const auto& [record, arguments] : entries) {
        const source::Site& site = sites[record.site - 1];
        const auto [x, y, z] = record.invocation;
        deliver(
            {site.format.render(arguments), sources.origin(site.where).name, int(sources.line(site.where)), {x, y, z}});
    }
    if (header.print_dropped != 0)
        deliver({.text = concat(header.print_dropped, " more calls of printf found no room in ",
                                start_.print_capacity * sizeof(GLuint),
                                " bytes; print from fewer invocations, or raise ContextOptions::print_bytes\n"),
                 .file = shader_.lines->name,
                 .dropped = header.print_dropped});
}

} // namespace glisk::detail
