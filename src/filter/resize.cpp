#include "filter/pointwise.hpp"
#include "filter/resize_weights.hpp"

#include <algorithm>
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

    AxisKey key;
    AxisWeights weights;
    Buffer<glm::vec4> table;

private:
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

    ImageView source;
    ImageView target;
    PixelCoding coding;
    ResizeAxis& columns;
    ResizeAxis& rows;

    [[nodiscard]] const Context& gpu() const { return source.context(); }

    [[nodiscard]] filter::Constant is_float() const {
        const Format format = source.format();
        return {"IS_FLOAT", format == Format::other || format_info(format).type == ChannelType::floating ? 1 : 0};
    }

    void run() const {
        constexpr int few_taps = 4;
        if (columns.weights.span() > max_span || rows.weights.span() > max_span) return axis_by_axis();
        if (gpu().info().tuning == Tuning::cpu)
            return target.height() <= source.height() ? down_strips() : axis_by_axis();
        if (columns.weights.taps() <= few_taps) return directly();
        in_tiles();
    }

    void directly() const {
        const auto program =
            filter::pass_program(gpu(), "filter/resize_direct.comp", coding,
                                 {is_float(), {"TAPS", columns.weights.taps()}, {"ROW_SPAN", rows.weights.span()}});
        filter::write_target(source, target, [&](const ImageView& output) {
            program->dispatch(
                {output.width(), rows.blocks()},
                {{"source", bordered(source)}, {"target", output}, {"taps", columns.taps()}, {"rows", rows.table}});
        });
    }

    void in_tiles() const {
        constexpr int tile_width = 128;
        const int across = columns.weights.blocks_within(tile_width);
        const auto program = filter::pass_program(
            gpu(), "filter/resize_tiled.comp", coding,
            {is_float(), {"COLUMN_SPAN", columns.weights.span()}, {"ROW_SPAN", rows.weights.span()}});
        filter::write_target(source, target, [&](const ImageView& output) {
            program->dispatch_groups(
                {divide_rounding_up(columns.blocks(), across), divide_rounding_up(rows.blocks(), 2)},
                {{"source", bordered(source)},
                 {"target", output},
                 {"columns", columns.table},
                 {"rows", rows.table},
                 {"blocks_across", across}});
        });
    }

    void down_strips() const {
        constexpr int lanes = 8;
        constexpr int strip = 128;
        const auto program =
            filter::pass_program(gpu(), "filter/resize_cpu.comp", coding,
                                 {is_float(), {"SPAN", columns.weights.span()}, {"OPEN", rows.weights.open_results()}});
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
        filter::pass_program(gpu(), "filter/resize_axis.comp", how, {is_float()})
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
