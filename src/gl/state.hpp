#pragma once

#include "gl/formats.hpp"
#include "gl/program_binding.hpp"

#include <array>
#include <cstdint>

namespace glisk::gl {

/// The first three have indexed binding points too.
enum class BufferTarget { storage, uniform, atomic_counter, copy_read, copy_write, pack, unpack, indirect, query };

GLenum gl_target(BufferTarget target);

enum class Direction { to_gpu, from_gpu };

struct ImageUnit {
    GLuint texture;
    GLint level;
    bool is_layered;
    GLint layer;
    GLenum access;
    GLenum format;
};

/// Every change to GL state goes through here. It skips what is already set and, for a host, puts back what it found.
class State {
public:
    State(const Functions& gl, std::shared_ptr<ObjectTable> objects, bool has_host);

    void use_program(GLuint program);
    /// Returns the GL name of the target.
    GLenum bind_buffer(BufferTarget target, GLuint buffer);
    void bind_range(BufferTarget target, int index, GLuint buffer, std::size_t offset, std::size_t bytes);
    void bind_texture(int unit, ImageKind kind, GLuint texture);
    /// Binds it to the active unit, for glTex* calls, and returns its target.
    GLenum edit_texture(ImageKind kind, GLuint texture);
    void bind_sampler(int unit, GLuint sampler);
    void bind_image(int unit, const ImageUnit& image);
    void enable_seamless_cubes();
    void use_hosts_seamless_cubes();
    /// Tight rows in `buffer`, or in host memory if that is 0.
    void prepare_pixel_transfer(Direction direction, GLuint buffer);
    /// Changes a parameter of a host's texture until restore().
    void override_parameter(ImageKind kind, GLuint texture, GLenum name, GLint hosts, GLint ours);

    /// Stops trusting what was set, after GL calls that went past this class.
    void forget() { ++known_epoch_; }
    /// Puts back the host's state.
    void restore();

private:
    enum class Kind {
        buffer,
        range,
        active_unit,
        texture,
        sampler,
        image,
        seamless,
        pixel_store,
        pixel_transfer,
        parameter
    };
    using Value = std::array<std::int64_t, 6>;

    struct Place {
        Kind kind;
        unsigned which = 0; ///< A target or a GL name, by the kind.
        GLuint index = 0;
    };

    struct Slot {
        Value value{};
        std::uint64_t known_epoch = 0;
        std::uint64_t saved_epoch = 0;
    };

    struct Saved {
        Place place;
        Value value;
    };

    [[nodiscard]] bool holds(const Slot& slot, const Value& value) const {
        return slot.known_epoch == known_epoch_ && slot.value == value;
    }
    void save(Slot& slot, const Place& place);
    void set(Slot& slot, const Place& place, const Value& value);
    [[nodiscard]] Value query(const Place& place) const;
    void apply(const Place& place, const Value& value) const;

    const Functions& gl_;
    std::shared_ptr<ObjectTable> objects_;
    bool has_host_;
    std::uint64_t known_epoch_ = 1;
    std::uint64_t saved_epoch_ = 1;
    std::vector<Saved> saved_;
    HostProgram host_program_;

    Slot program_;
    Slot active_unit_;
    Slot seamless_;
    std::array<Slot, std::size_t(BufferTarget::query) + 1> buffers_;
    std::array<std::vector<Slot>, 3> ranges_;
    std::vector<std::array<Slot, kind_count>> textures_;
    std::vector<Slot> samplers_;
    std::vector<Slot> images_;
    std::array<std::array<Slot, 7>, 2> pixel_store_;
    std::array<Slot, 11> pixel_transfer_;
};

} // namespace glisk::gl
