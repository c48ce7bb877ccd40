#include "runtime/staging.hpp"

#include "runtime/context_core.hpp"
#include "runtime/snorm.hpp"
#include "support/text.hpp"

#include <glisk/layout.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <future>

namespace glisk::detail {
namespace {

using gl::BufferTarget;
using gl::Direction;

constexpr std::size_t mib = std::size_t{1} << 20;
constexpr std::size_t arena_bytes = mib;
constexpr std::size_t arena_alignment = 64;
// What the pool may hold beyond the blocks in use, unless that is less than three of the size asked for.
constexpr std::size_t pool_limit = 256 * mib;

GLbitfield access_bits(Direction direction) {
    return direction == Direction::to_gpu ? GL_MAP_WRITE_BIT : GL_MAP_READ_BIT;
}

} // namespace

std::size_t size_class(std::size_t bytes) {
    return round_up(bytes, std::max<std::size_t>(std::bit_floor(bytes) / 4, 256));
}

void copy_memory(std::byte* to, const std::byte* from, std::size_t bytes) {
    static const std::size_t most_threads = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 4U);
    const std::size_t threads = std::clamp<std::size_t>(bytes / (2 * mib), 1, most_threads);
    const std::size_t share = bytes / threads;
    std::vector<std::future<void>> others;
    for (std::size_t i = 0; i + 1 < threads; ++i)
        others.push_back(std::async([=] { std::memcpy(to + i * share, from + i * share, share); }));
    const std::size_t rest = others.size() * share;
    std::memcpy(to + rest, from + rest, bytes - rest);
    for (std::future<void>& other : others) other.get();
}

bool Staging::is_free(const std::shared_ptr<StagingBlock>& block) {
    return block.use_count() == 1 && core_.is_signalled(block->fence);
}

std::shared_ptr<StagingBlock> Staging::acquire(Direction direction, std::size_t bytes) {
    const std::size_t capacity = size_class(bytes);
    const auto fits = [&](const std::shared_ptr<StagingBlock>& block) {
        return block->direction == direction && block->capacity >= capacity && block->capacity <= 2 * capacity &&
               is_free(block);
    };
    auto found = std::find_if(blocks_.begin(), blocks_.end(), fits);
    if (found == blocks_.end()) {
        make_room(capacity);
        found = std::find_if(blocks_.begin(), blocks_.end(), fits);
    }
    std::shared_ptr<StagingBlock> block =
        found != blocks_.end() ? *found : blocks_.emplace_back(create(direction, capacity));
    block->last_acquire = ++acquires_;
    unmap(*block);
    return block;
}

// Oldest first: frees the blocks that are past the limit, and waits for the first that the GPU still has.
void Staging::make_room(std::size_t capacity) {
    std::sort(blocks_.begin(), blocks_.end(),
              [](const auto& a, const auto& b) { return a->last_acquire < b->last_acquire; });
    std::size_t held = 0;
    for (const auto& block : blocks_) held += block.use_count() == 1 ? block->capacity : 0;
    for (auto& block : blocks_) {
        if (held + capacity <= std::max(pool_limit, 3 * capacity)) break;
        if (block.use_count() > 1) continue;
        if (!is_free(block)) {
            core_.wait_for(block->fence);
            break;
        }
        held -= block->capacity;
        block.reset();
    }
    std::erase(blocks_, nullptr);
}

std::shared_ptr<StagingBlock> Staging::create(Direction direction, std::size_t capacity) {
    const gl::Functions& gl = core_.gl;
    auto block = std::make_shared<StagingBlock>();
    block->direction = direction;
    block->capacity = capacity;
    core_.allocate_storage(capacity, "a transfer", [&] {
        block->buffer = core_.make(gl::ObjectKind::buffer);
        const GLenum target = core_.state.bind_buffer(BufferTarget::copy_write, block->buffer.name());
        const GLbitfield access = access_bits(direction) | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        if (core_.info.features.buffer_storage) {
            gl.BufferStorage(target, GLsizeiptr(capacity), nullptr, access | GL_CLIENT_STORAGE_BIT);
        } else {
            gl.BufferData(target, GLsizeiptr(capacity), nullptr,
                          direction == Direction::to_gpu ? GL_STREAM_DRAW : GL_STREAM_READ);
        }
        GLint64 size = 0;
        gl.GetBufferParameteri64v(target, GL_BUFFER_SIZE, &size);
        if (size == 0 || !core_.info.features.buffer_storage) return size != 0;
        block->mapped = static_cast<std::byte*>(gl.MapBufferRange(target, 0, GLsizeiptr(capacity), access));
        return block->mapped != nullptr;
    });
    gl::set_label(gl, GL_BUFFER, block->buffer.name(), "glisk staging");
    return block;
}

std::byte* Staging::map(StagingBlock& block, std::size_t offset) {
    if (block.mapped != nullptr) return block.mapped + offset;
    const GLbitfield access =
        access_bits(block.direction) | (block.direction == Direction::to_gpu ? GL_MAP_UNSYNCHRONIZED_BIT : 0);
    const GLenum target = core_.state.bind_buffer(BufferTarget::copy_write, block.buffer.name());
    void* memory = core_.gl.MapBufferRange(target, GLintptr(offset), GLsizeiptr(block.capacity - offset), access);
    if (memory == nullptr) {
        core_.require_not_lost();
        fail(Errc::out_of_memory, "the driver could not map ", block.capacity, " bytes for a transfer");
    }
    return block.mapped = static_cast<std::byte*>(memory);
}

void Staging::unmap(StagingBlock& block) {
    if (core_.info.features.buffer_storage || block.mapped == nullptr) return;
    core_.gl.UnmapBuffer(core_.state.bind_buffer(BufferTarget::copy_write, block.buffer.name()));
    block.mapped = nullptr;
}

void Staging::submit(StagingBlock& block) { block.fence = core_.make_fence(); }

void Staging::upload(std::size_t bytes, const std::function<void(std::byte*)>& fill,
                     const std::function<void(Staged)>& send) {
    const bool is_small = bytes <= arena_bytes / 4;
    if (is_small && (!arena_ || arena_used_ + bytes > arena_bytes)) {
        if (arena_) submit(*std::exchange(arena_, nullptr));
        arena_ = acquire(Direction::to_gpu, arena_bytes);
        arena_used_ = 0;
    }
    const std::shared_ptr<StagingBlock> block = is_small ? arena_ : acquire(Direction::to_gpu, bytes);
    const std::size_t offset =
        is_small ? std::exchange(arena_used_, round_up(arena_used_ + bytes, arena_alignment)) : 0;
    fill(map(*block, offset));
    unmap(*block);
    send({block->buffer.name(), offset});
    if (!is_small) submit(*block);
}

// GL keeps a deleted buffer until the commands that use it are done.
void Staging::release_idle() {
    arena_.reset();
    std::erase_if(blocks_, [](const auto& block) { return block.use_count() == 1; });
}

std::shared_ptr<PendingRead> start_read(ContextCore& core, std::size_t bytes,
                                        const std::function<void(GLuint)>& fetch) {
    auto read = std::make_shared<PendingRead>(PendingRead{core.shared_from_this(), nullptr, bytes});
    if (bytes == 0) return read;
    core.discards.request();
    read->block = core.staging.acquire(Direction::from_gpu, bytes);
    fetch(read->block->buffer.name());
    core.staging.submit(*read->block);
    core.stats.bytes_read += bytes;
    return read;
}

namespace {

ContextCore& core_of(const std::shared_ptr<PendingRead>& read) {
    if (!read) fail(Errc::destroyed, "this Readback was moved from");
    return *read->core;
}

} // namespace

bool is_ready(const std::shared_ptr<PendingRead>& read) {
    const Call call(core_of(read));
    return !read->block || read->core->is_signalled(read->block->fence);
}

std::span<const std::byte> wait_for(const std::shared_ptr<PendingRead>& read) {
    const Call call(core_of(read));
    if (!read->block) return {};
    read->core->wait_for(read->block->fence);
    read->core->discards.poll();
    const std::span<const std::byte> bytes(read->core->staging.map(*read->block), read->bytes);
    if (read->snorm_bits == 0) return bytes;
    if (read->floats.empty()) read->floats = floats_from_snorm(bytes, read->snorm_bits);
    return read->floats;
}

} // namespace glisk::detail
