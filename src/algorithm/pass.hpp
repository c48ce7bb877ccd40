// Runs a kernel of glsl/algorithm over the pieces of a job.
#pragma once

#include "algorithm/job.hpp"
#include "algorithm/tuning.hpp"

#include <glisk/program.hpp>

namespace glisk::algo {

/// A run of elements that one storage block can hold.
struct Piece {
    std::size_t first = 0;
    std::size_t length = 0;
};

/// Calls `visit` for each piece of `size` elements, and once with an empty one if there are none.
template <class Visit> void for_each_piece(std::size_t size, std::size_t most, const Visit& visit) {
    std::size_t first = 0;
    do {
        visit(Piece{first, std::min(most, size - first)});
        first += most;
    } while (first < size);
}

enum class Team { workgroup, invocation };

/// How a kernel stores the job's output: a pack at a time, an element at a time, or at any index of a window.
enum class Stores { nothing, packs, elements, anywhere };

/// How a job is cut into pieces, teams and tiles. See tile.glsl.
struct Tiling {
    /// A `forced_pack` of 0 leaves that to the sizes of the elements.
    Tiling(const Job& job, const KernelTuning& tuning, Team team_kind, Stores store_kind, std::size_t forced_pack = 0);

    [[nodiscard]] std::size_t team_size() const { return team == Team::invocation ? 1 : threads; }
    [[nodiscard]] std::size_t tile() const { return team_size() * rows * pack; }
    [[nodiscard]] std::size_t teams_for(Piece piece) const;

    Team team;
    Stores stores;
    std::size_t threads;
    std::size_t pack = 1;
    std::size_t rows = 1;
    std::size_t least_share = 0;
    std::size_t most_teams;
    std::size_t piece_length = 0;
    std::size_t window_length = 0; ///< Of the table, or of an output that is stored anywhere.
};

/// How whole packs of an array are moved. It is always bound as a storage block of words too.
enum class Route : char { words, quads, texel_words, texel_quads };

/// All that decides a kernel's text.
struct Variant {
    const Job& job;
    const Tiling& tiling;
    Stores stores;
    std::string macros;
    bool may_widen; ///< Whether the driver has a second storage block for each array.
    bool reads_textures;

    [[nodiscard]] Route route_of(const Leaf& leaf) const;
    [[nodiscard]] Route output_route() const;
};

/// The text of <generated_job.glsl>. job.glsl shows its form.
[[nodiscard]] std::string job_text(const Variant& variant);

class Pass {
public:
    /// Compiles glsl/algorithm/`kernel`, unless that variant is cached. `job` and `tiling` must outlive the pass.
    Pass(const Job& job, const Tiling& tiling, std::string_view kernel, Stores stores, std::string_view macros);

    /// Gives the next run() an argument of the kernel's own.
    template <class T> void set(std::string_view name, const T& value) { arguments_.emplace_back(name, value); }
    /// The same for an array of words at any offset, as `name` and `name`_first.
    void set_words(std::string_view name, const BufferRange& range);

    /// `window` is a piece of the table, or of an output that is stored anywhere.
    void run(Piece piece, Piece window = {});

private:
    void set_array(const std::string& name, BufferRange range, const TypeInfo& type, Route route);
    void set_inputs(const Inputs& inputs, const std::string& prefix, Piece piece);

    Variant variant_;
    std::shared_ptr<const Program> program_;
    std::vector<NamedArgument> arguments_;
    std::vector<Buffer<std::byte>> padded_;
    std::vector<Image> textures_;
};

/// Device memory that kernels leave as the next one needs it, so that no call has to clear any.
class Workspace {
public:
    static constexpr std::size_t zero_totals = 8192;

    explicit Workspace(const Context& gpu) : zeros_(gpu, 1 + zero_totals), mailbox_(gpu, 0) {}

    /// Runs `use(*this)`. If that throws, kernels may have stopped half way, so the next use starts afresh.
    template <class Use> static void with(const Context& gpu, const Use& use) {
        const Batch batch(gpu);
        auto& workspace = gpu.local<Workspace>();
        if (std::exchange(workspace.is_in_doubt_, true)) workspace.clear();
        use(workspace);
        workspace.is_in_doubt_ = false;
    }

    /// A counter and zero_totals more words, all zero between calls.
    [[nodiscard]] const View<std::uint32_t>& zeros() const { return zeros_; }
    /// Gives `pass` the memory of mailbox.glsl, with room for `words` of totals, and an epoch that none of them has.
    void lend_mailbox(Pass& pass, std::size_t words);

private:
    void clear();

    Buffer<std::uint32_t> zeros_;
    Buffer<std::uint32_t> mailbox_;
    std::uint32_t epoch_ = 0;
    bool is_in_doubt_ = false;
};

} // namespace glisk::algo
