// Moves buffer contents between host memory and the GPU.

#include "runtime/buffer_storage.hpp"
#include "support/text.hpp"

#include <glisk/readback.hpp>

namespace glisk::detail {
namespace {

using gl::BufferTarget;

// Large transfers go in pieces, so that the CPU copies one while the bus carries another.
constexpr std::size_t piece_bytes = std::size_t{8} << 20;
constexpr std::size_t pieces_in_flight = 3;

BufferRange piece_at(const BufferRange& range, std::size_t first) {
    return range.slice(first, std::min(piece_bytes, range.bytes - first), 1);
}

} // namespace

void copy_bound(const gl::Functions& gl, GLenum from, GLenum to, std::size_t from_offset, std::size_t to_offset,
                std::size_t bytes) {
    // Mesa 22.3 crashes on one copy of 2 GiB or more.
    constexpr std::size_t most = std::size_t{1} << 30;
    for (std::size_t done = 0; done < bytes; done += most)
        gl.CopyBufferSubData(from, to, GLintptr(from_offset + done), GLintptr(to_offset + done),
                             GLsizeiptr(std::min(most, bytes - done)));
}

void send_staged(const BufferRange& target, Staged staged) {
    ContextCore& core = core_of(target);
    BufferObject& buffer = live_object(target);
    const GLenum from = core.state.bind_buffer(BufferTarget::copy_read, staged.buffer);
    const GLenum to = core.state.bind_buffer(BufferTarget::copy_write, buffer.name);
    synchronize_transfer(core, buffer, Effect::transfer_write);
    copy_bound(core.gl, from, to, staged.offset, target.offset, target.bytes);
    core.stats.bytes_written += target.bytes;
}

void BufferRange::write(std::span<const std::byte> from, std::size_t element) const {
    ContextCore& core = core_of(*this);
    const Call call(core);
    BufferObject& buffer = live_object(*this);
    if (from.size() != bytes)
        fail(Errc::size_mismatch, name_of(*this), " holds ", bytes / element, " elements, but ", from.size() / element,
             " were written; ", from.size() > bytes ? "slice the source or allocate more" : "write to a slice of it");
    if (bytes == 0) return;

    if (core.transfers_directly() && buffer.takes_sub_data) {
        const GLenum target = core.state.bind_buffer(BufferTarget::copy_write, buffer.name);
        synchronize_transfer(core, buffer, Effect::transfer_write);
        core.gl.BufferSubData(target, GLintptr(offset), GLsizeiptr(bytes), from.data());
        core.stats.bytes_written += bytes;
        return;
    }
    for (std::size_t first = 0; first < bytes; first += piece_bytes) {
        const BufferRange piece = piece_at(*this, first);
        const std::span<const std::byte> source = from.subspan(first, piece.bytes);
        core.staging.upload(
            piece.bytes, [&](std::byte* to) { copy_memory(to, source.data(), source.size()); },
            [&](Staged staged) { send_staged(piece, staged); });
    }
}

// On NVIDIA, glGetBufferSubData is slow and returns stale data after the barrier that the spec asks for. A copy is
// fresh.
std::shared_ptr<PendingRead> BufferRange::read_async() const {
    ContextCore& core = core_of(*this);
    const Call call(core);
    BufferObject& buffer = live_object(*this);
    return start_read(core, bytes, [&](GLuint staging) {
        const GLenum from = core.state.bind_buffer(BufferTarget::copy_read, buffer.name);
        const GLenum to = core.state.bind_buffer(BufferTarget::copy_write, staging);
        synchronize_transfer(core, buffer, Effect::read);
        copy_bound(core.gl, from, to, offset, 0, bytes);
    });
}

void BufferRange::read(std::span<std::byte> into, std::size_t element) const {
    ContextCore& core = core_of(*this);
    const Call call(core);
    BufferObject& buffer = live_object(*this);
    if (into.size() != bytes)
        fail(Errc::size_mismatch, name_of(*this), " holds ", bytes / element, " elements, but they were read into ",
             into.size() / element, "; resize the target or read a slice");
    if (bytes == 0) return;

    if (core.transfers_directly()) {
        const GLenum target = core.state.bind_buffer(BufferTarget::copy_read, buffer.name);
        synchronize_transfer(core, buffer, Effect::read);
        core.gl.GetBufferSubData(target, GLintptr(offset), GLsizeiptr(bytes), into.data());
        core.stats.bytes_read += bytes;
        return core.require_not_lost();
    }
    std::array<std::shared_ptr<PendingRead>, pieces_in_flight> pending;
    const std::size_t pieces = (bytes + piece_bytes - 1) / piece_bytes;
    for (std::size_t done = 0, started = 0; done < pieces; ++done) {
        for (; started < std::min(pieces, done + pieces_in_flight); ++started)
            pending[started % pieces_in_flight] = piece_at(*this, started * piece_bytes).read_async();
        const std::shared_ptr<PendingRead> piece = std::move(pending[done % pieces_in_flight]);
        copy_memory(into.data() + done * piece_bytes, wait_for(piece).data(), piece->bytes);
    }
}

} // namespace glisk::detail
