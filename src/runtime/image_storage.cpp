// Makes, borrows and frees images.

#include "runtime/image_storage.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace glisk {
namespace detail {
namespace {

constexpr int cube_faces = 6;

std::string image_named(std::string_view label) { return label.empty() ? "the image" : concat('\'', label, '\''); }

bool is_cube(ImageKind kind) { return kind == ImageKind::cube || kind == ImageKind::cube_array; }

void check_limits(const TextureShape& shape, const ContextInfo& info, const std::string& what) {
    const Limits& limits = info.limits;
    const int side = shape.kind == ImageKind::d3 ? limits.texture_size_3d
                     : is_cube(shape.kind)       ? limits.texture_size_cube
                                                 : limits.texture_size;
    if (std::max({shape.size.x, shape.size.y, shape.size.z}) > side)
        fail(Errc::limit_exceeded, what, " is ", shape.size, ", but the driver's limit for a ", shape.kind,
             " image is ", side, " on each side");
    if (shape.layers > limits.texture_layers)
        fail(Errc::limit_exceeded, what, " has ", shape.layers, " layers, but the driver's limit is ",
             limits.texture_layers);
    // llvmpipe 22.3 makes a plane of exactly 2 GiB, then crashes on reading it back: Mesa counts its bytes in an int.
    constexpr std::size_t most_plane_bytes = std::numeric_limits<int>::max();
    const std::size_t plane_bytes =
        Extent(shape.size.x, shape.size.y).count() * format_info(gl::format_of(shape.internal_format)).pixel_bytes;
    if (info.is_software && plane_bytes > most_plane_bytes)
        fail(Errc::limit_exceeded, what, " is ", shape.size, " and takes ", plane_bytes,
             " bytes a layer, but a software driver's limit is ", most_plane_bytes, "; use tiles or a smaller format");
}

TextureShape checked_shape(const ImageOptions& options, const ContextInfo& info) {
    const std::string what = image_named(options.label);
    const auto refuse = [&](const auto&... reason) { fail(Errc::invalid_value, what, reason...); };
    TextureShape shape{options.kind, gl::pixel_format(options.format).internal, options.size, options.levels,
                       options.layers};
    if (shape.kind == ImageKind::d2)
        shape.kind = shape.size.z > 1 ? ImageKind::d3 : shape.layers > 1 ? ImageKind::d2_array : ImageKind::d2;
    const gl::KindInfo& kind = gl::kind_info(shape.kind);

    if (shape.kind >= ImageKind::buffer)
        refuse(" cannot be made as a ", shape.kind, " image; use Image::over() or Image::borrow()");
    if (options.format == Format::other) refuse(" needs a format; Format::other is only for borrowed textures");
    if (shape.size.x <= 0 || shape.size.y <= 0 || shape.size.z <= 0)
        refuse(" has the size ", shape.size, ", but needs at least one pixel on each side");
    if ((kind.axes < 2 && shape.size.y > 1) || (kind.axes < 3 && shape.size.z > 1))
        refuse(" is ", shape.kind, ", but has the size ", shape.size, "; give an array's length as .layers");
    if (is_cube(shape.kind) && shape.size.x != shape.size.y)
        refuse(" is a cube, but its faces of ", shape.size, " are not square");
    if (shape.kind == ImageKind::d3 && format_info(options.format).is_depth)
        refuse(" is 3D, which a depth format cannot be");
    if (shape.kind == ImageKind::cube && shape.layers == cube_faces) shape.layers = 1;
    if (shape.layers < 1 || (shape.layers > 1 && (!kind.is_layered || shape.kind == ImageKind::cube)))
        refuse(" is ", shape.kind, ", and cannot have ", shape.layers, " layers");
    if (is_cube(shape.kind)) shape.layers = std::min(shape.layers, info.limits.texture_layers) * cube_faces;

    const int most_levels = shape.kind == ImageKind::rectangle
                                ? 1
                                : std::bit_width(unsigned(std::max({shape.size.x, shape.size.y, shape.size.z})));
    if (shape.levels == all_levels) shape.levels = most_levels;
    if (shape.levels < 1 || shape.levels > most_levels)
        refuse(" is ", shape.size, " and can have 1 to ", most_levels, " levels, not ", shape.levels);
    check_limits(shape, info, what);
    return shape;
}

std::size_t bytes_of_shape(const TextureShape& shape) {
    std::size_t pixels = 0;
    for (int level = 0; level < shape.levels; ++level) pixels += shape.gl_size(level).count();
    return pixels * format_info(gl::format_of(shape.internal_format)).pixel_bytes;
}

std::shared_ptr<TextureObject> own(gl::Handle handle, const TextureShape& shape) {
    auto texture = std::make_shared<TextureObject>();
    texture->name = handle.name();
    texture->handle = std::move(handle);
    texture->shape = shape;
    texture->format = gl::format_of(shape.internal_format);
    texture->bytes = bytes_of_shape(shape);
    return texture;
}

std::shared_ptr<TextureObject> create(ContextCore& core, const TextureShape& shape, std::string_view label) {
    auto texture = own(allocate_texture(core, shape, image_named(label)), shape);
    gl::set_label(core.gl, GL_TEXTURE, texture->name, label);
    return texture;
}

ImageRange whole(ContextCore& core, const std::shared_ptr<TextureObject>& texture, std::string_view label) {
    const TextureShape& shape = texture->shape;
    return {std::make_shared<ImageStorage>(ImageStorage{core.shared_from_this(), texture, shape, std::string(label)}),
            shape.size,
            texture->format,
            shape.kind,
            0,
            shape.levels,
            0,
            shape.layers};
}

ImageRange zeroed_image(ContextCore& core, const ImageOptions& options) {
    const Call call(core);
    ImageRange range = whole(core, create(core, checked_shape(options, core.info), options.label), options.label);
    constexpr std::array<std::byte, 16> zeros{};
    range.fill(std::span(zeros).first(format_info(options.format).pixel_bytes), type_info<std::byte>());
    return range;
}

} // namespace

Extent TextureShape::level_size(int level) const {
    return {std::max(size.x >> level, size.x > 0 ? 1 : 0), std::max(size.y >> level, 1), std::max(size.z >> level, 1)};
}

Extent TextureShape::gl_size(int level) const {
    Extent result = level_size(level);
    if (gl::kind_info(kind).is_layered) (kind == ImageKind::d1_array ? result.y : result.z) = layers;
    return result;
}

std::string name_of(const ImageRange& range) { return image_named(range.storage->label); }

ContextCore& core_of(const ImageRange& range) {
    if (!range.storage) fail(Errc::destroyed, "this image was moved from");
    return *range.storage->core;
}

TextureObject& live_object(const ImageRange& range) {
    ContextCore& core = core_of(range);
    TextureObject* texture = range.storage->object.get();
    if (texture == nullptr)
        fail(Errc::destroyed, name_of(range), " was destroyed or released, but a view or a binding still uses it");
    if (!texture->is_borrowed()) return *texture;
    if (texture->checked_visit != core.visit()) refresh_borrowed(core, *texture, name_of(range));
    const TextureShape& was = range.storage->shape;
    const TextureShape& now = texture->shape;
    if (now.size != was.size || now.internal_format != was.internal_format || now.layers != was.layers ||
        now.levels < range.first_level + range.levels)
        fail(Errc::host_changed, name_of(range), " was borrowed as ", was.size, " with ", was.levels,
             " levels, but the host has reallocated it as ", now.size, ' ', texture->format, " with ", now.levels,
             "; borrow it again");
    return *texture;
}

History& history_of(ContextCore& core, TextureObject& texture) {
    if (texture.is_hosts_view) core.hazards.assume_written();
    return texture.buffer.storage ? live_object(texture.buffer).history : texture.history;
}

TextureShape shape_of_range(const ImageRange& range) {
    const GLenum named = gl::pixel_format(range.format).internal;
    return {range.kind, named != 0 ? named : range.storage->shape.internal_format, range.size, range.levels,
            range.layers};
}

gl::Handle allocate_texture(ContextCore& core, const TextureShape& shape, std::string_view what) {
    const gl::Functions& gl = core.gl;
    const Extent size = shape.gl_size(0);
    const gl::KindInfo& kind = gl::kind_info(shape.kind);
    const int axes = kind.axes + (kind.is_layered && shape.kind != ImageKind::cube ? 1 : 0);
    gl::Handle texture;
    core.allocate_storage(bytes_of_shape(shape), what, [&] {
        texture = core.make(gl::ObjectKind::texture);
        const GLenum target = core.state.edit_texture(shape.kind, texture.name());
        if (axes == 1) gl.TexStorage1D(target, shape.levels, shape.internal_format, size.x);
        if (axes == 2) gl.TexStorage2D(target, shape.levels, shape.internal_format, size.x, size.y);
        if (axes == 3) gl.TexStorage3D(target, shape.levels, shape.internal_format, size.x, size.y, size.z);
        GLint has_storage = GL_FALSE;
        gl.GetTexParameteriv(target, GL_TEXTURE_IMMUTABLE_FORMAT, &has_storage);
        return has_storage != GL_FALSE;
    });
    // Its own parameters decide whether it is complete as an image, and they are what a host that draws it gets.
    const GLint filter = format_info(gl::format_of(shape.internal_format)).is_integer() ? GL_NEAREST : GL_LINEAR;
    const GLenum target = core.state.edit_texture(shape.kind, texture.name());
    gl.TexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    gl.TexParameteri(target, GL_TEXTURE_MIN_FILTER,
                     shape.levels == 1     ? filter
                     : filter == GL_LINEAR ? GL_LINEAR_MIPMAP_LINEAR
                                           : GL_NEAREST_MIPMAP_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        gl.TexParameteri(target, axis, GL_CLAMP_TO_EDGE);
    return texture;
}

} // namespace detail

using namespace detail;

Image::Image(const Context& gpu, const ImageOptions& options) : ImageView(zeroed_image(Access::core(gpu), options)) {}

Image Image::scratch(const Context& gpu, const ImageOptions& options) {
    ContextCore& core = Access::core(gpu);
    const Call call(core);
    const TextureShape shape = checked_shape(options, core.info);
    auto texture = core.scratch.take<TextureObject>([&](const TextureObject& idle) { return idle.shape == shape; });
    if (!texture) core.scratch.add(texture = create(core, shape, "scratch"));
    return Image(whole(core, texture, options.label));
}

Image Image::borrow(const Context& gpu, unsigned name, const BorrowOptions& options) {
    ContextCore& core = Access::core(gpu);
    const Call call(core);
    core.require_callers_context();
    if (core.gl.IsTexture(name) == GL_FALSE)
        fail(Errc::invalid_value, name,
             " is not the name of a texture in this context; bind it once and give it storage before borrowing it");
    std::shared_ptr<TextureObject> texture = core.textures.find(name);
    if (!texture || (texture->is_borrowed() && texture->shape.kind != options.kind)) {
        texture = std::make_shared<TextureObject>();
        texture->name = name;
        texture->shape.kind = options.kind;
    }
    if (texture->is_borrowed() && texture->checked_visit != core.visit())
        refresh_borrowed(core, *texture, image_named(options.label));
    core.textures.add(texture);
    return Image(whole(core, texture, options.label));
}

Image Image::over_range(const BufferRange& range, Format format, bool is_writable) {
    ContextCore& core = core_of(range);
    const Call call(core);
    const BufferObject& buffer = live_object(range);
    const FormatInfo& info = format_info(format);
    const Limits& limits = core.info.limits;
    if (format != Format::rgb32f && (!info.is_storage || info.channel_bits == 0 || info.type == ChannelType::snorm))
        fail(Errc::format_mismatch, "a buffer texture cannot have the format ", format);
    if (range.bytes == 0 || range.bytes % info.pixel_bytes != 0)
        fail(Errc::size_mismatch, name_of(range), " has ", range.bytes,
             " bytes, but a buffer texture needs one or more whole ", format, " texels of ", info.pixel_bytes);
    if (range.offset % limits.texture_buffer_alignment != 0)
        fail(Errc::misaligned, "the slice of ", name_of(range), " starts at byte ", range.offset,
             ", but a buffer texture must start at a multiple of ", limits.texture_buffer_alignment);
    const std::size_t texels = range.bytes / info.pixel_bytes;
    if (texels > limits.texture_buffer_texels)
        fail(Errc::limit_exceeded, name_of(range), " makes ", texels, " texels, but the driver's limit is ",
             limits.texture_buffer_texels);

    auto texture =
        own(core.make(gl::ObjectKind::texture), {ImageKind::buffer, gl::pixel_format(format).internal, texels});
    texture->buffer = range;
    texture->is_writable = is_writable;
    core.gl.TexBufferRange(core.state.edit_texture(ImageKind::buffer, texture->name), texture->shape.internal_format,
                           buffer.name, GLintptr(range.offset), GLsizeiptr(range.bytes));
    return Image(whole(core, texture, range.label()));
}

Image::Image(Image&& other) noexcept : ImageView(std::exchange(other.range_, {})) {}

Image& Image::operator=(Image&& other) noexcept {
    Image taken(std::move(other));
    std::swap(range_, taken.range_);
    return *this;
}

Image::~Image() {
    if (!range_.storage) return;
    range_.storage->object.reset();
    range_.storage->core->collect();
}

unsigned Image::release() {
    const Call call(core_of(range_));
    TextureObject& texture = live_object(range_);
    if (texture.is_scratch) fail(Errc::unsupported, "a scratch image belongs to the pool and cannot be released");
    const GLuint name = gl_name();
    texture.handle.disown();
    range_.storage->object.reset();
    return name;
}

} // namespace glisk
