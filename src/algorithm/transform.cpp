// The algorithms that treat each element alone.

#include "algorithm/device.hpp"
#include "algorithm/pass.hpp"
#include "support/text.hpp"

#include <glisk/algorithm/index.hpp>

namespace glisk::detail {
namespace {

/// The array that a job reaches at any index, if it has one.
struct Reached {
    std::size_t size = 0;
    std::size_t bytes = 0;
};

Reached reached_by(const algo::Job& job, algo::Stores stores) {
    if (stores == algo::Stores::anywhere) return {job.output->size(), job.output->range.bytes};
    Reached table{job.table.fields.empty() ? 0 : job.table.size()};
    for (const algo::Leaf& leaf : job.table.leaves) table.bytes += leaf.range.bytes;
    return table;
}

/// Whether the job has enough elements to pay for further passes that make its accesses lie closer together.
bool is_dense(const algo::Job& job, std::size_t reached) { return job.size() >= reached / 256; }

std::size_t window_length(const algo::Job& job, const algo::Tiling& tiling, Reached reached) {
    // Each window reads all the indices again, which is pure loss where they are in order.
    constexpr std::size_t most_windows = 8;
    constexpr std::size_t granule = 4;
    const std::size_t windows = reached.bytes / algo::tuning_of(job.gpu).near_bytes + 1;
    if (windows == 1 || windows > most_windows || !is_dense(job, reached.size)) return tiling.window_length;
    return std::min(tiling.window_length, divide_up(reached.size, windows * granule) * granule);
}

void run_transform(const algo::Job& job, algo::Stores stores, std::string_view macros) {
    using algo::Piece;
    if (job.size() == 0) return;
    // Neighbouring lanes then reach neighbouring elements, as far as the indices allow.
    const std::size_t forced_pack = stores == algo::Stores::packs ? 0 : 1;
    const algo::Tiling tiling(job, algo::tuning_of(job.gpu).transform, algo::Team::workgroup, stores, forced_pack);
    algo::Pass pass(job, tiling, "transform.comp", stores, macros);
    const Reached reached = reached_by(job, stores);
    const std::size_t length = window_length(job, tiling, reached);
    const Batch batch(job.gpu);
    algo::for_each_piece(job.size(), tiling.piece_length, [&](Piece piece) {
        algo::for_each_piece(reached.size, length, [&](Piece window) { pass.run(piece, window); });
    });
}

void copy_as(const char* algorithm, const Source& input, const Destination& output, const AlgorithmOptions& options) {
    algo::Job job(algorithm, {{"value", &input}}, options.count);
    job.require_input_size(output.size(), "the output");
    job.set_output(output, algo::Aliasing::in_place);
    run_transform(job, algo::Stores::packs, "");
}

void set_look_up(algo::Job& job, const Source& table, const Destination& output) {
    job.set_table(table);
    job.require_input_size(output.size(), "the output");
    job.set_output(output, algo::Aliasing::forbidden);
}

/// The last element of each whole run of `stride`.
Buffer<std::byte> sample(const Source& values, std::size_t stride) {
    const Map<std::uint32_t> index = indices(values.context(), values.size / stride);
    const Source places = call_source(
        type_info<std::uint32_t>(),
        concat("uint ", traced_name, "(uint i) { return i * ", stride, "u + ", stride - 1, "u; }"), {index.source()});
    auto samples = Buffer<std::byte>::scratch(values.context(), places.size * values.type->size);
    gather_source(values, places, {samples.range(), values.type}, {});
    return samples;
}

} // namespace

void copy_source(const Source& input, const Destination& output, const AlgorithmOptions& options) {
    copy_as("copy", input, output, options);
}

void iota_into(const Destination& output, const Source& first, const Source& step) {
    const std::string type = traced_type(*output.type);
    std::string text = type + ' ' + std::string(traced_name) + "(uint i, " + type + " first, " + type +
                       " step) { return first + " + type + "(i) * step; }";
    const Map<std::uint32_t> index = indices(output.range.context(), output.size());
    copy_as("iota", call_source(*output.type, std::move(text), {index.source(), first, step}), output, {});
}

void gather_source(const Source& values, const Source& places, const Destination& output,
                   const AlgorithmOptions& options) {
    algo::Job job("gather", {{"place", &places}}, options.count);
    set_look_up(job, values, output);
    run_transform(job, algo::Stores::elements, "GATHER ");
}

void search_source(const Source& sorted, const Source& needles, const Destination& places,
                   const AlgorithmOptions& options) {
    constexpr std::size_t stride = 16;
    algo::Job job("lower_bound", {{"value", &needles}}, options.count);
    set_look_up(job, sorted, places);
    const std::string macros = concat("SEARCH ", algo::number_macros(*sorted.type));
    // Samples are outputs, and so must be whole words.
    if (sorted.size < algo::tuning_of(job.gpu).long_search || sorted.type->size < 4 || !is_dense(job, sorted.size))
        return run_transform(job, algo::Stores::elements, macros);

    // The early steps of a search lie far apart, and each takes a cache line and a page. Samples lie together.
    const Batch batch(job.gpu);
    const Buffer<std::byte> samples = sample(sorted, stride);
    const auto runs = Buffer<std::uint32_t>::scratch(job.gpu, needles.size);
    search_source({.type = sorted.type, .size = sorted.size / stride, .range = samples.range()}, needles,
                  target_for<std::uint32_t>(runs), options);
    const Source run = source_of(runs);
    job.inputs = {{"value", &needles}, {"place", &run}};
    run_transform(job, algo::Stores::elements, concat(macros, "RUN_LENGTH=", stride, "u "));
}

void scatter_source(const Source& values, const Source& places, const Destination& output,
                    const AlgorithmOptions& options) {
    algo::Job job("scatter", {{"value", &values}, {"place", &places}}, options.count);
    job.require_input_size(places.size, "the array of indices");
    job.set_output(output, algo::Aliasing::forbidden);
    run_transform(job, algo::Stores::anywhere, "SCATTER ");
}

} // namespace glisk::detail
