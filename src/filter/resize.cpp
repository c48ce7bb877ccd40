#include "filter/pointwise.hpp"
#include "filter/resize_weights.hpp"

#include <algorithm>
#include <bit>
#include <format>
#include <list>

namespace glisk {
namespace {

using filter::AxisWeights;
using filter::divide_rounding_up;
using filter::PixelCoding;

struct AxisKey {
    int source_size = 0;
    int target_size = 0;
    Interpolation method = Interpolation::lanczos;

    friend bool operator==(const AxisKey&, const AxisKey&) = default;
};

/// The tables of one axis, on the GPU.
struct ResizeAxis {
    struct Stream {
        Buffer<float> shares;
        Image share_texels;
        Buffer<glm::ivec2> windows;
    };

    ResizeAxis(const Context& gpu, const AxisKey& of)
        : key(of), weights(of.source_size, of.target_size, of.method), table(gpu, weights.block_table()) {}

    [[nodiscard]] int blocks() const { return divide_rounding_up(key.target_size, AxisWeights::block_size); }

    const Stream& stream() {
        if (!stream_) {
            Buffer<float> shares(table.context(), weights.shares());
            Image texels = Image::over(shares, Format::rgba32f);
            stream_ = Stream{std::move(shares), std::move(texels), {table.context(), weights.windows()}};
        }
        return *stream_;
    }

    const Buffer<float>& taps() {
        if (!taps_) taps_.emplace(table.context(), weights.tap_table());
        return *taps_;
    }

    /// The weights of resize_whole.comp.
    struct Kernel {
        int taps = 0;
        std::string text;
    };

    /// Only for an axis that shrinks by a whole factor.
    const Kernel& kernel() {
        if (kernel_.taps == 0) {
            constexpr int clear_of_edges = 3;
            constexpr int results = 2 * clear_of_edges + 1;
            const AxisWeights sample(results * key.source_size / key.target_size, results, key.method);
            for (const float weight : sample.weights_of(clear_of_edges))
                kernel_.text += std::format("{}{:#.9g}", kernel_.taps++ == 0 ? "" : ",", weight);
        }
        return kernel_;
    }

    AxisKey key;
    AxisWeights weights;
    Buffer<glm::vec4> table;

private:
    Kernel kernel_;
    std::optional<Stream> stream_;
    std::optional<Buffer<float>> taps_;
};

/// The most recently used axes, so that a resize in every frame computes and uploads nothing.
class ResizeAxes {
public:
    explicit ResizeAxes(const Context& gpu) : gpu_(gpu) {}

    ResizeAxis& find(const AxisKey& key) {
        constexpr std::size_t kept = 32;
        const auto known = std::ranges::find(axes_, key, &ResizeAxis::key);
        if (known == axes_.end()) {
            axes_.emplace_front(*gpu_, key);
        } else {
            axes_.splice(axes_.begin(), axes_, known);
        }
        if (axes_.size() > kept) axes_.pop_back();
        return axes_.front();
    }

private:
    ContextRef gpu_;
    std::list<ResizeAxis> axes_;
};

struct Resizer {
    /// The longest span that a one-pass kernel unrolls.
    static constexpr int max_span = 48;
    static constexpr int tile_invocations = 128;

    ImageView source;
    ImageView target;
    PixelCoding coding;
    ResizeAxis& columns;
    ResizeAxis& rows;

    [[nodiscard]] const Context& gpu() const { return source.context(); }

    void run() const {
        constexpr int max_factor = 4;
        if (columns.weights.span() > max_span || rows.weights.span() > max_span) return axis_by_axis();
        if (gpu().info().tuning == Tuning::cpu)
            return target.height() <= source.height() ? down_strips() : axis_by_axis();
        const int factor = source.width() / target.width();
        if (source.size() == Extent(factor * target.width(), factor * target.height()) && factor <= max_factor)
            return by_whole_factor(factor);
        by_tables();
    }

    /// How many columns of the target a tile of resize_tile.glsl makes, if each reads `taps` of the source.
    [[nodiscard]] int tile_width(int taps, int team) const {
        constexpr int widest = 192;
        const int teams = tile_invocations / team;
        // The first pixels of two results lie at most their distance apart, rounded up.
        const int fitting = 1 + (tile_invocations - taps) * target.width() / source.width();
        // A few columns more are not worth a further round of the teams.
        const int spare = fitting > teams && fitting % teams < teams / 8 ? fitting % teams : 0;
        const int width = std::min(fitting - spare, widest);
        // A GPU stores fastest in whole runs of four.
        return width > teams ? width - width % 4 : width;
    }

    void in_tiles(std::string_view file, glm::ivec2 tile, int team, std::vector<filter::Constant> constants,
                  std::vector<NamedArgument> arguments) const {
        constants.insert(constants.end(), {filter::is_float(source.format()),
                                           {"INVOCATIONS", tile_invocations},
                                           {"TEAM", team},
                                           {"COLUMNS_EACH", divide_rounding_up(tile.x, tile_invocations / team)}});
        const auto program = filter::pass_program(gpu(), file, coding, constants);
        filter::write_target(source, target, [&](const ImageView& output) {
            arguments.insert(arguments.end(), {{"source", bordered(source)}, {"target", output}, {"tile_size", tile}});
            program->dispatch_groups(
                {divide_rounding_up(target.width(), tile.x), divide_rounding_up(target.height(), tile.y)}, arguments);
        });
    }

    void by_whole_factor(int factor) const {
        constexpr int team = 2;
        const ResizeAxis::Kernel& kernel = columns.kernel();
        in_tiles("filter/resize_whole.comp", {tile_width(kernel.taps, team), 2 * AxisWeights::block_size}, team,
                 {{"FACTOR", factor}, {"TAPS", kernel.taps}, {"WEIGHTS", int(columns.key.method), kernel.text}}, {});
    }

    void by_tables() const {
        // Taller tiles share the weights of their columns, but there must be enough to fill a GPU several times.
        constexpr int enough_tiles = 2048;
        constexpr int max_blocks = 4;
        constexpr int team = 4;
        const int width = tile_width(columns.weights.taps(), team);
        const int all_blocks = divide_rounding_up(target.width(), width) * rows.blocks();
        const auto blocks = int(std::bit_floor(unsigned(std::clamp(all_blocks / enough_tiles, 1, max_blocks))));
        in_tiles("filter/resize_tiled.comp", {width, blocks * AxisWeights::block_size}, team,
                 {{"TAPS", columns.weights.taps()}, {"ROW_SPAN", rows.weights.span()}, {"MAX_BLOCKS", max_blocks}},
                 {{"taps", columns.taps()}, {"rows", rows.table}});
    }

    void down_strips() const {
        constexpr int lanes = 8;
        constexpr int strip = 128;
        const auto program = filter::pass_program(gpu(), "filter/resize_cpu.comp", coding,
                                                  {filter::is_float(source.format()),
                                                   {"SPAN", columns.weights.span()},
                                                   {"OPEN", rows.weights.open_results()}});
        const ResizeAxis::Stream& stream = rows.stream();
        filter::write_target(source, target, [&](const ImageView& output) {
            program->dispatch_groups(
                {divide_rounding_up(columns.blocks(), lanes), divide_rounding_up(output.height(), strip)},
                {{"source", bordered(source)},
                 {"target", output},
                 {"columns", columns.table},
                 {"shares", stream.share_texels},
                 {"windows", stream.windows},
                 {"strip", strip}});
        });
    }

    void one_axis(const ImageView& from, const ImageView& to, const PixelCoding& how, bool is_down) const {
        const ResizeAxis& axis = is_down ? rows : columns;
        filter::pass_program(gpu(), "filter/resize_axis.comp", how, {filter::is_float(source.format())})
            ->dispatch(is_down ? Extent(to.width(), axis.blocks()) : Extent(axis.blocks(), to.height()),
                       {{"source", bordered(from)},
                        {"target", to},
                        {"table", axis.table},
                        {"span", axis.weights.span()},
                        {"axis", is_down ? glm::ivec2(0, 1) : glm::ivec2(1, 0)}});
    }

    void axis_by_axis() const {
        const Extent down_first(source.width(), target.height());
        const Extent across_first(target.width(), source.height());
        const bool is_down = down_first.count() <= across_first.count();
        const PixelCoding first = coding.to_intermediate();
        const Image between =
            Image::scratch(gpu(), {.size = is_down ? down_first : across_first, .format = first.format});
        one_axis(source, between, first, is_down);
        filter::write_target(between, target, [&](const ImageView& output) {
            one_axis(between, output, coding.from_intermediate(), !is_down);
        });
    }
};

} // namespace

void resize(const ImageView& source, const ImageView& target, const ResizeOptions& options) {
    filter::check_images_of_any_size("resize", source, target);
    const PixelCoding coding = filter::pixel_coding("resize", source.format(), target.format(), options.alpha);
    if (source.size() == target.size()) return filter::rearrange(source, target);
    if (options.method == Interpolation::nearest)
        return filter::run_pointwise({"filter/rearrange.comp", filter::Values::stored, {"STRETCH", 1}}, source, target);

    const Batch batch(source.context());
    auto& axes = source.context().local<ResizeAxes>();
    ResizeAxis& columns = axes.find({source.width(), target.width(), options.method});
    ResizeAxis& rows = axes.find({source.height(), target.height(), options.method});
    Resizer{source.level(0), target.level(0), coding, columns, rows}.run();
}

} // namespace glisk
