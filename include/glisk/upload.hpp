#pragma once

#include <glisk/image.hpp>

namespace glisk {

namespace detail {

struct StagingBlock;

/// The compiled core of Upload<T>.
class UploadCore {
public:
    UploadCore(const Context& gpu, std::size_t count, std::size_t element);
    UploadCore(UploadCore&&) noexcept = default;
    UploadCore& operator=(UploadCore&&) noexcept = default;

    [[nodiscard]] std::size_t size_bytes() const { return bytes_; }
    std::span<std::byte> memory();
    void send_to(const BufferRange& target, std::size_t element);
    void send_to(const ImageRange& target, const TypeInfo& type);

private:
    template <class Send> void send(ContextCore& targets_core, Send issue);

    std::shared_ptr<ContextCore> core_;
    std::size_t bytes_;
    std::shared_ptr<StagingBlock> block_;
};

} // namespace detail

/// Memory that the GPU copies from at full speed. Fill span(), then send it; neither waits for the GPU.
template <class T> class Upload {
    static_assert(std::is_trivially_copyable_v<T>, "uploads are copied as bytes: use a trivially copyable type");

public:
    Upload(const Context& gpu, std::size_t count) : core_(gpu, count, sizeof(T)) {}

    [[nodiscard]] std::size_t size() const { return core_.size_bytes() / sizeof(T); }

    /// Valid until the next send. After one, this gives fresh memory with undefined contents. Reading it may be slow.
    [[nodiscard]] std::span<T> span() { return {reinterpret_cast<T*>(core_.memory().data()), size()}; }

    /// Sends the first target.size() elements.
    void send_to(const View<T>& target) { core_.send_to(target.range(), sizeof(T)); }
    /// Sends all elements, as tight rows, to the view's first level.
    void send_to(const ImageView& target) { core_.send_to(target.range(), type_info<T>()); }

private:
    detail::UploadCore core_;
};

} // namespace glisk
