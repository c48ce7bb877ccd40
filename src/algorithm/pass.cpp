#include "algorithm/pass.hpp"

#include "algorithm/device.hpp"
#include "support/text.hpp"

#include <glisk/bindable.hpp>

#include <algorithm>
#include <cctype>

namespace glisk::algo {
namespace {

using detail::divide_up;

// What an invocation holds of a tile. A selection keeps a bit for each in one word.
constexpr std::size_t most_items = 32;
// Beside the job's arrays: the count, the result, the partials, the workspace and the runtime's loop check.
constexpr std::size_t other_blocks = 5;
constexpr std::size_t quad_bytes = 16;

bool has_word(std::string_view text, std::string_view word) {
    const auto is_letter = [&](std::size_t at) {
        return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
        if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
    return false;
}

bool may_loop(std::string_view text) {
    return has_word(text, "for") || has_word(text, "while") || has_word(text, "include");
}

// llvmpipe's cap on loops counts all of an invocation's elements, and the totals of all teams. Where the job has loops
// of its own, this leaves it about 1,000 iterations for each call of a map, and 100 for each of an operator.
void keep_under_loop_cap(const Job& job, Tiling& tiling) {
    // Mesa no longer unrolls the loops over the words of a large value.
    const bool is_large = job.monoid != nullptr && job.monoid->type->size > 64;
    const bool operator_loops = is_large || (job.monoid != nullptr && may_loop(job.monoid->text));
    const bool loops = operator_loops || !job.table.fields.empty() ||
                       std::any_of(job.inputs.functions.begin(), job.inputs.functions.end(), may_loop);
    const std::size_t each = tiling.rows * tiling.pack;
    const std::size_t tiles = loops ? divide_up(job.monoid != nullptr ? 48 : 16, each) : 1024;
    if (operator_loops) tiling.most_teams = std::min(tiling.most_teams, (is_large ? 32 : 128) * tiling.team_size());
    tiling.least_share = std::min(tiling.least_share, tiles * tiling.tile());
    tiling.piece_length = std::min(tiling.piece_length, tiling.most_teams * tiles * tiling.tile());
}

std::size_t largest_element(const Inputs& inputs) {
    std::size_t bytes = 1;
    for (const Leaf& leaf : inputs.leaves) bytes = std::max(bytes, leaf.type->size);
    return bytes;
}

bool has_whole_quads(const BufferRange& range, const TypeInfo& type, const Tiling& tiling) {
    return range.offset % quad_bytes == 0 && tiling.pack * type.size % quad_bytes == 0;
}

// llvmpipe 22.3 reads a buffer texture up to 13 times as fast as a storage block.
bool prefers_textures(const Context& gpu) {
    const ContextInfo& info = gpu.info();
    return info.is_software && strategy(gpu) == Strategy::serial &&
           info.limits.texture_buffer_texels >= info.limits.storage_block_bytes / 4 &&
           info.limits.texture_buffer_alignment <= std::max(info.limits.storage_alignment, quad_bytes);
}

BufferRange slice_of(const BufferRange& range, const TypeInfo& type, Piece piece) {
    return range.slice(piece.first, piece.length, type.size);
}

} // namespace

Tiling::Tiling(const Job& job, const KernelTuning& tuning, Team team_kind, Stores store_kind, std::size_t forced_pack)
    : team(team_kind), stores(store_kind), threads(tuning.threads), most_teams(tuning.most_teams) {
    const std::size_t output_bytes = stores != Stores::nothing ? job.output->type->size : 0;
    const std::size_t total_bytes = job.monoid != nullptr ? job.monoid->type->size : 0;
    std::size_t input_bytes = 0;
    std::size_t common = std::gcd(std::size_t{16}, stores == Stores::packs ? output_bytes : 0);
    for (const Leaf& leaf : job.inputs.leaves) {
        input_bytes += leaf.type->size;
        common = std::gcd(common, leaf.type->size);
    }
    const std::size_t bytes =
        std::max({input_bytes, output_bytes, total_bytes, job.inputs.fields.front().source->type->size});
    pack = 16 / common;
    if (stores != Stores::nothing || pack * bytes > 64) pack = std::min<std::size_t>(pack, 4);
    // Lanes must store single words side by side, and a pack of large elements would not stay in registers.
    if ((stores == Stores::packs && job.output->range.offset % 16 != 0) || pack * bytes > 192) pack = 1;
    if (forced_pack != 0) pack = forced_pack;
    rows = std::min(divide_up(tuning.tile_bytes, pack * bytes),
                    (job.monoid != nullptr ? most_items : 2 * most_items) / pack);
    // A workgroup keeps a total for each invocation in shared memory, where small members widen.
    while (team == Team::workgroup && threads > std::size_t(detail::lane_count(job.gpu)) &&
           threads * total_bytes > 8192)
        threads /= 2;

    least_share = divide_up(std::max<std::size_t>(team_size() * tuning.least_bytes / bytes, 1), tile()) * tile();
    const bool has_window = stores == Stores::anywhere;
    piece_length =
        detail::piece_length(job.gpu, std::max(largest_element(job.inputs), has_window ? 0 : output_bytes), tile());
    window_length = detail::piece_length(job.gpu, has_window ? output_bytes : largest_element(job.table), 4);
    if (job.gpu.info().quirks.caps_loops) keep_under_loop_cap(job, *this);
}

std::size_t Tiling::teams_for(Piece piece) const {
    return std::clamp<std::size_t>(divide_up(piece.length, least_share), 1, most_teams);
}

Route Variant::route_of(const Leaf& leaf) const {
    const bool is_wide = !leaf.lags && !leaf.is_in_table && has_whole_quads(leaf.range, *leaf.type, tiling);
    if (!is_wide) return reads_textures && leaf.type->size >= 4 ? Route::texel_words : Route::words;
    return reads_textures ? Route::texel_quads : may_widen ? Route::quads : Route::words;
}

Route Variant::output_route() const {
    const bool is_wide = stores == Stores::packs && has_whole_quads(job.output->range, *job.output->type, tiling);
    return is_wide && may_widen ? Route::quads : Route::words;
}

Pass::Pass(const Job& job, const Tiling& tiling, std::string_view kernel, Stores stores, std::string_view macros)
    : variant_{job, tiling, stores, job.macros, false, prefers_textures(job.gpu)} {
    const std::size_t arrays = job.inputs.leaves.size() + job.table.leaves.size() + (stores != Stores::nothing ? 1 : 0);
    variant_.may_widen = 2 * arrays + other_blocks <= std::size_t(job.gpu.info().limits.storage_blocks);
    variant_.macros += macros;
    if (tiling.team == Team::invocation) variant_.macros += "SERIAL ";
    if (stores == Stores::anywhere) variant_.macros += "WINDOWED ";
    if (job.count) variant_.macros += "COUNTED ";
    if (job.gpu.info().name.starts_with("zink")) variant_.macros += "FOLDS_UNIFORMS ";
    if (job.is_in_place) variant_.macros += "IN_PLACE ";

    std::string key;
    key.reserve(1024);
    key.append(kernel).append(variant_.macros).append(job.inputs.key).append("|").append(job.table.key);
    append_bytes(key, std::array{tiling.threads, tiling.rows, tiling.pack, std::size_t(variant_.output_route())});
    append_bytes(key, stores != Stores::nothing ? job.output->type : nullptr);
    for (const Leaf& leaf : job.inputs.leaves) key += char(variant_.route_of(leaf));
    for (const Leaf& leaf : job.table.leaves) key += char(variant_.route_of(leaf));
    if (job.monoid != nullptr) {
        append_bytes(key, job.monoid->type);
        key.append(job.monoid->identity).append(job.monoid->text);
    }
    program_ = job.gpu.cached_program(key, [this, &kernel] {
        const Context& gpu = variant_.job.gpu;
        return Program(gpu, detail::concat("#include <algorithm/", kernel, ">\n"),
                       {.defines = {{"GLISK_GENERATED_JOB"}, detail::subgroup_define(gpu)},
                        .modules = {{"generated_job.glsl", job_text(variant_)}},
                        .label = variant_.job.name});
    });
    arguments_.reserve(24);
}

void Pass::set_words(std::string_view name, const BufferRange& range) {
    const Bindable words(range, sizeof(std::uint32_t));
    set(name, words.view);
    set(std::string(name) + "_first", words.first);
}

void Pass::set_array(const std::string& name, BufferRange range, const TypeInfo& type, Route route) {
    const Context& gpu = variant_.job.gpu;
    if (type.size < 4 && (range.offset + range.bytes) % 4 != 0) {
        // The last word is partly outside the slice, and perhaps outside its buffer.
        const auto& copy = padded_.emplace_back(Buffer<std::byte>::scratch(gpu, range.bytes + 3));
        range.copy_to(copy.slice(0, range.bytes).range(), 1);
        range = copy.range();
    }
    const std::size_t skew = range.offset % quad_bytes;
    const Bindable array({range.storage, range.offset - skew, range.bytes + skew}, quad_bytes);
    set(name + "_words", array.view);
    set(name + "_start", std::uint32_t(array.first * quad_bytes + skew));
    if (route == Route::quads) set(name + "_quads", array.view);
    if (route < Route::texel_words) return;
    const std::size_t texel = route == Route::texel_quads ? quad_bytes : 4;
    // A texture cannot be empty, but then no pack is whole, and so none is read.
    const View<std::byte> texels = array.view.size() >= texel
                                       ? array.view.slice(0, array.view.size() / texel * texel)
                                       : padded_.emplace_back(Buffer<std::byte>::scratch(gpu, texel)).slice(0);
    set(name + "_texels", textures_.emplace_back(Image::over(texels, texel == 4 ? Format::r32ui : Format::rgba32ui)));
}

void Pass::set_inputs(const Inputs& inputs, const std::string& prefix, Piece piece) {
    for (std::size_t i = 0; i < inputs.leaves.size(); ++i) {
        const Leaf& leaf = inputs.leaves[i];
        const Piece read{piece.first - (leaf.lags && piece.first > 0 ? 1 : 0), piece.length};
        set_array(prefix + "in" + std::to_string(i), slice_of(leaf.range, *leaf.type, read), *leaf.type,
                  variant_.route_of(leaf));
    }
    if (!inputs.scalars.empty()) set(prefix + "scalars", inputs.scalars);
}

void Pass::run(Piece piece, Piece window) {
    const Job& job = variant_.job;
    const Tiling& tiling = variant_.tiling;
    const std::size_t teams = tiling.teams_for(piece);
    set("base", std::uint32_t(piece.first));
    set("piece_length", std::uint32_t(piece.length));
    set("is_last_piece", piece.first + piece.length == job.size());
    set("teams", std::uint32_t(teams));
    set_inputs(job.inputs, "", piece);
    if (job.count) set_words("gpu_count", job.count.view().range());
    if (!job.table.fields.empty()) {
        set_inputs(job.table, "table_", window);
        set("table_first", std::uint32_t(window.first));
        set("table_length", std::uint32_t(window.length));
    }
    if (variant_.stores != Stores::nothing) {
        const Destination& output = *job.output;
        const Piece written = variant_.stores == Stores::anywhere ? window : piece;
        set_array("out", slice_of(output.range, *output.type, written), *output.type, variant_.output_route());
    }
    if (variant_.stores == Stores::anywhere) {
        set("window_first", std::uint32_t(window.first));
        set("window_length", std::uint32_t(window.length));
    }
    program_->dispatch_groups(divide_up(teams * tiling.team_size(), tiling.threads), arguments_);
    arguments_.clear();
    textures_.clear();
    padded_.clear();
}

void Workspace::lend_mailbox(Pass& pass, std::size_t words) {
    constexpr std::uint32_t last_epoch = 0xffff;
    const std::size_t size = 2 + 2 * words;
    if (mailbox_.size() < size) mailbox_ = Buffer<std::uint32_t>(mailbox_.context(), size, {"mailbox"});
    if (epoch_ == last_epoch) clear();
    pass.set("letters", mailbox_.as<std::byte>());
    pass.set("epoch", ++epoch_);
}

void Workspace::clear() {
    zeros_.fill(0);
    mailbox_.fill(0);
    epoch_ = 0;
}

} // namespace glisk::algo
