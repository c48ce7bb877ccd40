#include <glisk/upload.hpp>

#include "runtime/image_storage.hpp"
#include "runtime/snorm.hpp"
#include "support/text.hpp"

namespace glisk::detail {

UploadCore::UploadCore(const Context& gpu, std::size_t count, std::size_t element)
    : core_(Access::core(gpu).shared_from_this()), bytes_(checked_bytes(count, element, "an upload")) {}

std::span<std::byte> UploadCore::memory() {
    if (!core_) fail(Errc::destroyed, "this Upload was moved from");
    const Call call(*core_);
    if (bytes_ == 0) return {};
    if (!block_) block_ = core_->staging.acquire(gl::Direction::to_gpu, bytes_);
    return {core_->staging.map(*block_), bytes_};
}

template <class Send> void UploadCore::send(ContextCore& targets_core, Send issue) {
    if (!block_)
        fail(Errc::invalid_value,
             "the upload has not been filled since it was made or last sent; write to its span() first");
    require_same_context(*core_, targets_core, "the target of the upload");
    const Call call(*core_);
    core_->staging.unmap(*block_);
    issue(Staged{block_->buffer.name(), 0});
    core_->staging.submit(*block_);
    block_.reset();
}

void UploadCore::send_to(const BufferRange& target, std::size_t element) {
    if (target.bytes > bytes_)
        fail(Errc::size_mismatch, name_of(target), " holds ", target.bytes / element, " elements, but the upload only ",
             bytes_ / element, "; send it to a slice");
    if (target.bytes != 0) send(core_of(target), [&](Staged staged) { send_staged(target, staged); });
}

void UploadCore::send_to(const ImageRange& target, const TypeInfo& type) {
    // Checked before the memory is unmapped, so that a refusal leaves the span valid.
    if (const std::size_t count = target.count_of(type); count != bytes_ / type.size)
        fail(Errc::size_mismatch, name_of(target), " takes ", count, " elements, but the upload holds ",
             bytes_ / type.size);
    if (block_ && is_snorm_as_float(target.format, type)) {
        target.write(memory(), type, {});
        return block_.reset();
    }
    send(core_of(target), [&](Staged staged) { send_staged(target, staged, type); });
}

} // namespace glisk::detail
