#include "gl/state.hpp"

#include <bit>

namespace glisk::gl {
namespace {

struct BufferNames {
    GLenum target;
    GLenum binding;
    GLenum start = 0;
    GLenum size = 0;
};

constexpr BufferNames buffer_names[] = {
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
     GL_SHADER_STORAGE_BUFFER_SIZE},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE},
    {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING, GL_ATOMIC_COUNTER_BUFFER_START,
     GL_ATOMIC_COUNTER_BUFFER_SIZE},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
};

// By direction. The alignment comes first; the rest are to be 0.
constexpr GLenum pixel_store_names[2][7] = {
    {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
     GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES},
    {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
     GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES},
};

// The compatibility profile's MAP_COLOR, then SCALE and BIAS of red, green, blue, alpha and depth.
constexpr GLenum pixel_transfer_names[11] = {0x0D10, 0x0D14, 0x0D15, 0x0D18, 0x0D19, 0x0D1A,
                                             0x0D1B, 0x0D1C, 0x0D1D, 0x0D1E, 0x0D1F};

} // namespace

GLenum gl_target(BufferTarget target) { return buffer_names[std::size_t(target)].target; }

State::State(const Functions& gl, std::shared_ptr<ObjectTable> objects, bool has_host)
    : gl_(gl), objects_(std::move(objects)), has_host_(has_host),
      ranges_{std::vector<Slot>(gl.integer(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS)),
              std::vector<Slot>(gl.integer(GL_MAX_UNIFORM_BUFFER_BINDINGS)),
              std::vector<Slot>(gl.integer(GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS))},
      textures_(gl.integer(GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS)), samplers_(textures_.size()),
      images_(gl.integer(GL_MAX_IMAGE_UNITS)) {}

void State::use_program(GLuint program) {
    if (holds(program_, {program})) return;
    if (has_host_ && !host_program_.is_saved()) host_program_.save(gl_, objects_);
    gl_.UseProgram(program);
    program_ = {{program}, known_epoch_};
}

GLenum State::bind_buffer(BufferTarget target, GLuint buffer) {
    set(buffers_[std::size_t(target)], {Kind::buffer, unsigned(target)}, {buffer});
    return gl_target(target);
}

void State::bind_range(BufferTarget target, int index, GLuint buffer, std::size_t offset, std::size_t bytes) {
    Slot& slot = ranges_[std::size_t(target)][index];
    const Value value{buffer, std::int64_t(offset), std::int64_t(bytes)};
    if (holds(slot, value)) return;
    // An indexed binding sets the generic one too.
    Slot& generic = buffers_[std::size_t(target)];
    save(generic, {Kind::buffer, unsigned(target)});
    generic.known_epoch = 0;
    set(slot, {Kind::range, unsigned(target), GLuint(index)}, value);
}

void State::bind_texture(int unit, ImageKind kind, GLuint texture) {
    Slot& slot = textures_[unit][std::size_t(kind)];
    if (holds(slot, {texture})) return;
    set(active_unit_, {Kind::active_unit}, {GL_TEXTURE0 + unit});
    set(slot, {Kind::texture, unsigned(kind), GLuint(unit)}, {texture});
}

GLenum State::edit_texture(ImageKind kind, GLuint texture) {
    set(active_unit_, {Kind::active_unit}, {GL_TEXTURE0});
    bind_texture(0, kind, texture);
    return kind_info(kind).target;
}

void State::bind_sampler(int unit, GLuint sampler) {
    if (holds(samplers_[unit], {sampler})) return;
    // GL reports only the active unit's sampler.
    if (has_host_) set(active_unit_, {Kind::active_unit}, {GL_TEXTURE0 + unit});
    set(samplers_[unit], {Kind::sampler, 0, GLuint(unit)}, {sampler});
}

void State::bind_image(int unit, const ImageUnit& image) {
    set(images_[unit], {Kind::image, 0, GLuint(unit)},
        {image.texture, image.level, image.is_layered ? GL_TRUE : GL_FALSE, image.layer, image.access, image.format});
}

void State::enable_seamless_cubes() { set(seamless_, {Kind::seamless}, {GL_TRUE}); }

void State::use_hosts_seamless_cubes() {
    for (const Saved& saved : saved_)
        if (saved.place.kind == Kind::seamless) return set(seamless_, saved.place, saved.value);
}

void State::prepare_pixel_transfer(Direction direction, GLuint buffer) {
    bind_buffer(direction == Direction::to_gpu ? BufferTarget::unpack : BufferTarget::pack, buffer);
    auto& slots = pixel_store_[std::size_t(direction)];
    for (std::size_t i = 0; i < slots.size(); ++i)
        set(slots[i], {Kind::pixel_store, pixel_store_names[std::size_t(direction)][i]}, {i == 0 ? 1 : 0});
    if (gl_.PixelTransferf == nullptr) return;
    for (std::size_t i = 0; i < pixel_transfer_.size(); ++i)
        set(pixel_transfer_[i], {Kind::pixel_transfer, pixel_transfer_names[i]},
            {std::bit_cast<std::int32_t>(float(i % 2))});
}

void State::override_parameter(ImageKind kind, GLuint texture, GLenum name, GLint hosts, GLint ours) {
    if (hosts == ours) return;
    gl_.TexParameteri(edit_texture(kind, texture), name, ours);
    saved_.push_back({{Kind::parameter, unsigned(kind)}, {texture, name, hosts}});
}

// In reverse, since a later entry may disturb an earlier one: a texture binding moves the active unit.
void State::restore() {
    for (auto saved = saved_.rbegin(); saved != saved_.rend(); ++saved) {
        const Kind kind = saved->place.kind;
        if (kind == Kind::texture || kind == Kind::parameter) gl_.ActiveTexture(GL_TEXTURE0 + saved->place.index);
        apply(saved->place, saved->value);
    }
    host_program_.restore(gl_);
    saved_.clear();
    ++saved_epoch_;
    forget();
}

void State::save(Slot& slot, const Place& place) {
    if (!has_host_ || slot.saved_epoch == saved_epoch_) return;
    slot = {query(place), known_epoch_, saved_epoch_};
    saved_.push_back({place, slot.value});
}

void State::set(Slot& slot, const Place& place, const Value& value) {
    save(slot, place);
    if (holds(slot, value)) return;
    apply(place, value);
    slot.value = value;
    slot.known_epoch = known_epoch_;
}

State::Value State::query(const Place& place) const {
    const auto indexed = [&](GLenum name) { return gl_.integer(name, place.index); };
    switch (place.kind) {
    case Kind::buffer: return {gl_.integer(buffer_names[place.which].binding)};
    case Kind::range: {
        const BufferNames& names = buffer_names[place.which];
        GLint64 start = 0;
        GLint64 size = 0;
        gl_.GetInteger64i_v(names.start, place.index, &start);
        gl_.GetInteger64i_v(names.size, place.index, &size);
        return {indexed(names.binding), start, size};
    }
    case Kind::active_unit: return {gl_.integer(GL_ACTIVE_TEXTURE)};
    case Kind::texture: return {gl_.integer(kind_info(ImageKind(place.which)).binding)};
    case Kind::sampler: return {gl_.integer(GL_SAMPLER_BINDING)};
    case Kind::image:
        return {indexed(GL_IMAGE_BINDING_NAME),  indexed(GL_IMAGE_BINDING_LEVEL),  indexed(GL_IMAGE_BINDING_LAYERED),
                indexed(GL_IMAGE_BINDING_LAYER), indexed(GL_IMAGE_BINDING_ACCESS), indexed(GL_IMAGE_BINDING_FORMAT)};
    case Kind::seamless: return {gl_.IsEnabled(GL_TEXTURE_CUBE_MAP_SEAMLESS)};
    case Kind::pixel_store: return {gl_.integer(place.which)};
    case Kind::pixel_transfer: {
        GLfloat value = 0;
        gl_.GetFloatv(place.which, &value);
        return {std::bit_cast<std::int32_t>(value)};
    }
    case Kind::parameter: break;
    }
    return {};
}

void State::apply(const Place& place, const Value& value) const {
    const auto name = GLuint(value[0]);
    switch (place.kind) {
    case Kind::buffer: return gl_.BindBuffer(buffer_names[place.which].target, name);
    case Kind::range:
        if (name == 0 || value[2] <= 0) return gl_.BindBufferBase(buffer_names[place.which].target, place.index, name);
        return gl_.BindBufferRange(buffer_names[place.which].target, place.index, name, GLintptr(value[1]),
                                   GLsizeiptr(value[2]));
    case Kind::active_unit: return gl_.ActiveTexture(name);
    case Kind::texture: return gl_.BindTexture(kind_info(ImageKind(place.which)).target, name);
    case Kind::sampler: return gl_.BindSampler(place.index, name);
    case Kind::image:
        return gl_.BindImageTexture(place.index, name, GLint(value[1]), GLboolean(value[2]), GLint(value[3]),
                                    GLenum(value[4]), GLenum(value[5]));
    case Kind::seamless: return (name != 0 ? gl_.Enable : gl_.Disable)(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    case Kind::pixel_store: return gl_.PixelStorei(place.which, GLint(value[0]));
    case Kind::pixel_transfer: return gl_.PixelTransferf(place.which, std::bit_cast<float>(std::int32_t(value[0])));
    case Kind::parameter: {
        const GLenum target = kind_info(ImageKind(place.which)).target;
        gl_.BindTexture(target, name);
        return gl_.TexParameteri(target, GLenum(value[1]), GLint(value[2]));
    }
    }
}

} // namespace glisk::gl
