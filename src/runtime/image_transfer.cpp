// Moves pixels between host memory and the GPU.

#include "runtime/image_storage.hpp"
#include "runtime/snorm.hpp"
#include "support/scalars.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace glisk::detail {
namespace {

using gl::Direction;

// The first level of a range as rows of pixels in host memory.
struct Rows {
    GLenum layout;
    GLenum type;
    std::size_t pixel_bytes;
    Extent size; ///< As GL counts it.

    [[nodiscard]] std::size_t row_bytes() const { return std::size_t(size.x) * pixel_bytes; }
    [[nodiscard]] std::size_t count() const { return std::size_t(size.y) * std::size_t(size.z); }
    [[nodiscard]] std::size_t bytes() const { return row_bytes() * count(); }
};

Scalar stored_scalar(const FormatInfo& info) {
    if (info.channel_bits == 0) return Scalar::uint32;
    if (info.type == ChannelType::floating && info.channel_bits == 32) return Scalar::float32;
    const bool is_signed = info.type == ChannelType::snorm || info.type == ChannelType::sint;
    if (info.channel_bits == 8) return is_signed ? Scalar::int8 : Scalar::uint8;
    if (info.channel_bits == 16) return is_signed ? Scalar::int16 : Scalar::uint16;
    return is_signed ? Scalar::int32 : Scalar::uint32;
}

Rows rows_of(const ImageRange& range, const TypeInfo& type) {
    const TextureObject* texture = range.storage ? range.storage->object.get() : nullptr;
    if (texture == nullptr) live_object(range);
    const FormatInfo& info = format_info(range.format);
    if (range.format == Format::other || range.kind >= ImageKind::buffer)
        fail(Errc::unsupported, name_of(range), " is a ", range.kind, ' ', range.format,
             " texture, which has no pixels to transfer; sample it in a shader");

    const gl::PixelFormat& stored = gl::pixel_format(range.format);
    const Extent size = shape_of_range(range).gl_size(0);
    const Scalar scalar = (type.element != nullptr ? *type.element : type).shape.scalar;
    const bool is_pixel = type.size == info.pixel_bytes;
    const bool is_packed_word = scalar == Scalar::uint32 && is_pixel && type.size == 4 && info.channel_bits < 32;
    if (scalar == Scalar::byte || is_packed_word || (scalar == Scalar::none && is_pixel) ||
        (scalar == stored_scalar(info) && (is_pixel || type.size == size_of(scalar))))
        return {stored.layout, stored.type, info.pixel_bytes, size};

    const std::size_t float_bytes = sizeof(float) * std::size_t(info.channels);
    const bool converts = !info.is_integer() && texture != nullptr && range.format == texture->format;
    if (scalar == Scalar::float32 && converts && (type.size == float_bytes || type.size == sizeof(float)))
        return {info.is_depth ? GLenum(GL_DEPTH_COMPONENT) : stored.layout, GL_FLOAT, float_bytes, size};

    const Shape own{stored_scalar(info), info.channel_bits == 0 ? 1 : info.channels};
    const bool has_two_ways = converts && own.scalar != Scalar::float32;
    fail(Errc::wrong_type, name_of(range), " is ", range.format, ", whose pixels are ", shape_name(own),
         has_two_ways ? " or " + shape_name({Scalar::float32, info.channels}) : "", " in C++, not ", short_name(type));
}

// The row stride of host memory, once it is known to hold the rows.
std::size_t checked_stride(const ImageRange& range, const Rows& rows, std::size_t bytes, const TypeInfo& type,
                           PixelLayout layout) {
    const std::size_t stride = layout.row_stride_bytes != 0 ? layout.row_stride_bytes : rows.row_bytes();
    if (stride < rows.row_bytes())
        fail(Errc::invalid_value, "a row of ", name_of(range), " takes ", rows.row_bytes(),
             " bytes, but the row stride is ", stride);
    const bool holds_rows = bytes >= rows.row_bytes() && (bytes - rows.row_bytes()) / stride >= rows.count() - 1;
    if (!holds_rows || (layout.row_stride_bytes == 0 && bytes != rows.bytes()))
        fail(Errc::size_mismatch, name_of(range), " is ", rows.size, " and takes ",
             (stride * (rows.count() - 1) + rows.row_bytes()) / type.size, " elements of ", short_name(type),
             ", but the host memory holds ", bytes / type.size);
    return stride;
}

void copy_rows(std::byte* to, std::size_t to_stride, const std::byte* from, std::size_t from_stride, const Rows& rows) {
    if (to_stride == rows.row_bytes() && from_stride == rows.row_bytes()) return copy_memory(to, from, rows.bytes());
    for (std::size_t row = 0; row < rows.count(); ++row)
        std::memcpy(to + row * to_stride, from + row * from_stride, rows.row_bytes());
}

// Tight rows at `address` in a GL buffer, or in host memory if `buffer` is 0.
struct Memory {
    GLuint buffer;
    std::uintptr_t address;

    [[nodiscard]] void* at(std::size_t offset) const {
        return reinterpret_cast<void*>(address + offset); // NOLINT(performance-no-int-to-ptr): GL takes offsets so
    }
};

// The bits go by the layout of the format that the storage has, whatever it is seen as.
Rows as_stored(Rows rows, const ImageRange& range, const TextureObject& texture) {
    if (range.format == texture.format) return rows;
    rows.layout = gl::pixel_format(texture.format).layout;
    rows.type = gl::pixel_format(texture.format).type;
    return rows;
}

void synchronize_pixels(ContextCore& core, TextureObject& texture, Effect effect) {
    if (core.info.quirks.transfers_overtake) core.catch_up();
    core.synchronize(std::array{Use{&history_of(core, texture), Barrier::texture_update, effect}});
}

// `rows` may be a band of the level, from `first_row` of slice `first_slice`.
void unpack(const ImageRange& range, const Rows& seen, Memory from, int first_row = 0, int first_slice = 0) {
    ContextCore& core = core_of(range);
    TextureObject& texture = live_object(range);
    const gl::Functions& gl = core.gl;
    const Rows rows = as_stored(seen, range, texture);
    const ImageKind kind = texture.shape.kind;
    const GLenum target = core.state.edit_texture(kind, texture.name);
    core.state.prepare_pixel_transfer(Direction::to_gpu, from.buffer);
    synchronize_pixels(core, texture, Effect::transfer_write);

    const auto [width, height, depth] = rows.size;
    const int y = first_row + (kind == ImageKind::d1_array ? range.first_layer : 0);
    const int z = first_slice + range.first_layer;
    if (kind == ImageKind::d1) {
        gl.TexSubImage1D(target, range.first_level, 0, width, rows.layout, rows.type, from.at(0));
    } else if (kind == ImageKind::d3 || kind == ImageKind::d2_array || kind == ImageKind::cube_array) {
        gl.TexSubImage3D(target, range.first_level, 0, y, z, width, height, depth, rows.layout, rows.type, from.at(0));
    } else {
        for (int face = 0; face < depth; ++face)
            gl.TexSubImage2D(kind == ImageKind::cube ? GLenum(GL_TEXTURE_CUBE_MAP_POSITIVE_X + z + face) : target,
                             range.first_level, 0, y, width, height, rows.layout, rows.type,
                             from.at(rows.bytes() / std::size_t(depth) * std::size_t(face)));
    }
    core.stats.bytes_written += rows.bytes();
}

void pack(const ImageRange& range, const Rows& seen, Memory to) {
    ContextCore& core = core_of(range);
    TextureObject& texture = live_object(range);
    const Rows rows = as_stored(seen, range, texture);
    const ImageKind kind = texture.shape.kind;
    const int level = range.first_level;
    // GL 4.3 reads only whole levels of an array. A view of the layer would save the copy, but floats that NVIDIA 580
    // converted from one were wrong.
    if (range.layers < texture.shape.layers && kind != ImageKind::cube) {
        if (texture.shape.internal_format != gl::pixel_format(texture.format).internal)
            fail(Errc::unsupported, name_of(range), " has an unsized format, so its layers can only be read together");
        const Image layer = Image::scratch(core.facade(), {range.size, texture.format, range.kind});
        copy(ImageView(range).as(texture.format), layer);
        return pack(layer.as(range.format).range(), seen, to);
    }
    const GLenum target = core.state.edit_texture(kind, texture.name);
    core.state.prepare_pixel_transfer(Direction::from_gpu, to.buffer);
    synchronize_pixels(core, texture, Effect::read);
    if (kind != ImageKind::cube) return core.gl.GetTexImage(target, level, rows.layout, rows.type, to.at(0));
    for (int face = 0; face < range.layers; ++face)
        core.gl.GetTexImage(GLenum(GL_TEXTURE_CUBE_MAP_POSITIVE_X + range.first_layer + face), level, rows.layout,
                            rows.type, to.at(rows.bytes() / std::size_t(range.layers) * std::size_t(face)));
}

// Without glClearTexSubImage: sends one band of rows again and again.
void fill_by_bands(const ImageRange& range, const Rows& rows, std::span<const std::byte> pixel) {
    constexpr std::size_t band_bytes = std::size_t{4} << 20;
    Rows band = rows;
    band.size = {rows.size.x, std::clamp<std::size_t>(band_bytes / rows.row_bytes(), 1, std::size_t(rows.size.y))};
    core_of(range).staging.upload(
        band.bytes(),
        [&](std::byte* to) {
            for (std::size_t at = 0; at < band.bytes(); at += pixel.size())
                std::memcpy(to + at, pixel.data(), pixel.size());
        },
        [&](Staged staged) {
            const int height = band.size.y;
            for (int slice = 0; slice < rows.size.z; ++slice)
                for (int row = 0; row < rows.size.y; row += height) {
                    band.size.y = std::min(height, rows.size.y - row);
                    unpack(range, band, {staged.buffer, staged.offset}, row, slice);
                }
        });
}

} // namespace

std::size_t ImageRange::count_of(const TypeInfo& type) const { return rows_of(*this, type).bytes() / type.size; }

void send_staged(const ImageRange& target, Staged staged, const TypeInfo& type) {
    unpack(target, rows_of(target, type), {staged.buffer, staged.offset});
}

void copy_through_buffer(const ImageView& source, const ImageView& target, int levels) {
    ContextCore& core = core_of(source.range());
    for (int level = 0; level < levels; ++level) {
        const Rows rows = rows_of(source.level(level).range(), type_info<std::byte>());
        const auto between = Buffer<std::byte>::scratch(core.facade(), rows.bytes());
        BufferObject& buffer = live_object(between.range());
        core.synchronize(std::array{Use{&buffer.history, Barrier::pixel_buffers, Effect::transfer_write}});
        pack(source.level(level).range(), rows, {buffer.name, 0});
        unpack(target.level(level).range(), rows, {buffer.name, 0});
    }
}

void ImageRange::write(std::span<const std::byte> from, const TypeInfo& type, PixelLayout layout) const {
    ContextCore& core = core_of(*this);
    const Call call(core);
    const Rows rows = rows_of(*this, type);
    const std::size_t stride = checked_stride(*this, rows, from.size(), type, layout);
    live_object(*this);
    if (is_snorm_as_float(format, type)) {
        std::vector<std::byte> floats(rows.bytes());
        copy_rows(floats.data(), rows.row_bytes(), from.data(), stride, rows);
        return write(snorm_from_floats(floats, format_info(format).channel_bits), type_info<std::byte>(), {});
    }
    if (core.transfers_directly() && stride == rows.row_bytes())
        return unpack(*this, rows, {0, reinterpret_cast<std::uintptr_t>(from.data())});
    core.staging.upload(
        rows.bytes(), [&](std::byte* to) { copy_rows(to, rows.row_bytes(), from.data(), stride, rows); },
        [&](Staged staged) { unpack(*this, rows, {staged.buffer, staged.offset}); });
}

std::shared_ptr<PendingRead> ImageRange::read_async(const TypeInfo& type) const {
    ContextCore& core = core_of(*this);
    const Call call(core);
    const Rows rows = rows_of(*this, type);
    if (is_snorm_as_float(format, type)) {
        std::shared_ptr<PendingRead> pending = read_async(type_info<std::byte>());
        pending->snorm_bits = format_info(format).channel_bits;
        return pending;
    }
    return start_read(core, rows.bytes(), [&](GLuint staging) { pack(*this, rows, {staging, 0}); });
}

void ImageRange::read(std::span<std::byte> into, const TypeInfo& type, PixelLayout layout) const {
    ContextCore& core = core_of(*this);
    const Call call(core);
    const Rows rows = rows_of(*this, type);
    const std::size_t stride = checked_stride(*this, rows, into.size(), type, layout);
    if (core.transfers_directly() && stride == rows.row_bytes() && !is_snorm_as_float(format, type)) {
        pack(*this, rows, {0, reinterpret_cast<std::uintptr_t>(into.data())});
        core.stats.bytes_read += rows.bytes();
        return core.require_not_lost();
    }
    const std::shared_ptr<PendingRead> pending = read_async(type);
    copy_rows(into.data(), stride, wait_for(pending).data(), rows.row_bytes(), rows);
}

void ImageRange::fill(std::span<const std::byte> pixel, const TypeInfo& type) const {
    ContextCore& core = core_of(*this);
    const Call call(core);
    TextureObject& texture = live_object(*this);
    if (is_snorm_as_float(format, type)) {
        rows_of(*this, type);
        return fill(snorm_from_floats(pixel, format_info(format).channel_bits), type_info<std::byte>());
    }
    for (int index = 0; index < levels; ++index) {
        const ImageRange level = ImageView(*this).level(index).range();
        const Rows rows = as_stored(rows_of(level, type), level, texture);
        if (suits_pixel_kernel(level)) {
            // The driver converts the value, so that it is the same at any size.
            const Image seed = Image::scratch(core.facade(), {{1, 1}, texture.format, gl::kind_info(kind).layer_kind});
            seed.as(format).range().fill(pixel, type);
            move_pixels(seed, ImageView(level));
            continue;
        }
        // One channel stands for all of them.
        std::array<std::byte, 16> whole{};
        for (std::size_t i = 0; i < rows.pixel_bytes; ++i) whole[i] = pixel[i % pixel.size()];
        // A clear wants stencil values along with depth.
        if (!core.info.features.clear_texture || (rows.layout != gl::pixel_format(texture.format).layout)) {
            fill_by_bands(level, rows, std::span(whole).first(rows.pixel_bytes));
            continue;
        }
        const bool is_1d = texture.shape.kind == ImageKind::d1_array;
        // Mesa applies the compatibility profile's scale and bias to a clear too.
        core.state.prepare_pixel_transfer(Direction::to_gpu, 0);
        synchronize_pixels(core, texture, Effect::transfer_write);
        core.gl.ClearTexSubImage(texture.name, level.first_level, 0, is_1d ? first_layer : 0, is_1d ? 0 : first_layer,
                                 rows.size.x, rows.size.y, rows.size.z, rows.layout, rows.type, whole.data());
    }
}

} // namespace glisk::detail
