// The algorithms that treat each element alone.

#include "algorithm/pass.hpp"
#include "support/text.hpp"

#include <glisk/algorithm/index.hpp>

namespace glisk::detail {
namespace {

void run_transform(const algo::Job& job, algo::Stores stores, std::string_view macros) {
    using algo::Piece;
    if (job.size() == 0) return;
    // Neighbouring lanes then reach neighbouring elements, as far as the indices allow.
    const std::size_t forced_pack = stores == algo::Stores::packs ? 0 : 1;
    const algo::Tiling tiling(job, algo::tuning_of(job.gpu).transform, algo::Team::workgroup, stores, forced_pack);
    algo::Pass pass(job, tiling, "transform.comp", stores, macros);
    const std::size_t reached = stores == algo::Stores::anywhere ? job.output->size()
                                : job.table.fields.empty()       ? 0
                                                                 : job.table.size();
    const Batch batch(job.gpu);
    algo::for_each_piece(job.size(), tiling.piece_length, [&](Piece piece) {
        algo::for_each_piece(reached, tiling.window_length, [&](Piece window) { pass.run(piece, window); });
    });
}

void copy_as(const char* algorithm, const Source& input, const Destination& output, const AlgorithmOptions& options) {
    algo::Job job(algorithm, {{"value", &input}}, options.count);
    job.require_input_size(output.size(), "the output");
    job.set_output(output, algo::Aliasing::in_place);
    run_transform(job, algo::Stores::packs, "");
}

void run_look_up(algo::Job job, const Source& table, const Destination& output, std::string_view macros) {
    job.set_table(table);
    job.require_input_size(output.size(), "the output");
    job.set_output(output, algo::Aliasing::forbidden);
    run_transform(job, algo::Stores::elements, macros);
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
    run_look_up({"gather", {{"place", &places}}, options.count}, values, output, "GATHER ");
}

void search_source(const Source& sorted, const Source& needles, const Destination& places,
                   const AlgorithmOptions& options) {
    run_look_up({"lower_bound", {{"value", &needles}}, options.count}, sorted, places,
                "SEARCH " + std::string(algo::number_macros(*sorted.type)));
}

void scatter_source(const Source& values, const Source& places, const Destination& output,
                    const AlgorithmOptions& options) {
    algo::Job job("scatter", {{"value", &values}, {"place", &places}}, options.count);
    job.require_input_size(places.size, "the array of indices");
    job.set_output(output, algo::Aliasing::forbidden);
    run_transform(job, algo::Stores::anywhere, "SCATTER ");
}

} // namespace glisk::detail
