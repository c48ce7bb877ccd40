#pragma once

#include "runtime/context_core.hpp"

#include <glisk/detail/buffer_range.hpp>

namespace glisk::detail {

struct BufferObject : Allocation {
    bool takes_sub_data = true; ///< False for a host's immutable buffer that the CPU may not write.
};

/// What a Buffer and its views share.
struct BufferStorage {
    std::shared_ptr<ContextCore> core;
    std::shared_ptr<BufferObject> object; ///< Null once the Buffer is gone.
    std::string label;
};

/// "'cells'", or "the buffer" if it has no label.
std::string name_of(const BufferRange& range);

/// `count * element`, or Errc::out_of_memory if that is past any address space.
std::size_t checked_bytes(std::size_t count, std::size_t element, std::string_view what);

/// Throws for a Buffer that was moved from.
ContextCore& core_of(const BufferRange& range);

/// The GL buffer, if it is still there and still holds the range. Call it inside a Call.
BufferObject& live_object(const BufferRange& range);

/// One barrier for a GL transfer that reads or writes the buffer.
inline void synchronize_transfer(ContextCore& core, BufferObject& buffer, Effect effect) {
    const Use use{&buffer.history, Barrier::buffer_update, effect};
    core.synchronize({&use, 1});
}

/// glCopyBufferSubData of any length, between the buffers that are bound to two targets.
void copy_bound(const gl::Functions& gl, GLenum from, GLenum to, std::size_t from_offset, std::size_t to_offset,
                std::size_t bytes);

/// Copies staged bytes into all of `target`.
void send_staged(const BufferRange& target, Staged staged);

} // namespace glisk::detail
