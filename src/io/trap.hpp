#pragma once

#include "io/codec.hpp"
#include "support/text.hpp"

#include <array>
#include <csetjmp>
#include <new>

namespace glisk::io {

/// Brings a failure out of a C library, whose frames no exception may cross, and throws it as an Error.
class Trap {
public:
    enum class Cause { truncated, reported, out_of_memory };
    enum class Work { decoding, encoding };

    Trap(std::string_view type, Work work) : type_(type), work_(work) {}

    /// longjmp skips destructors: `calls` must hold no object that has one while it is inside the library.
    template <class Calls> void run(const Calls& calls) {
        if (setjmp(return_point_) != 0) raise();
        calls();
    }

    /// For the library's callbacks: leaves run() with an Error.
    [[noreturn]] void spring(Cause cause, std::string_view message = {}) {
        cause_ = cause;
        length_ = message.copy(message_.data(), message_.size());
        std::longjmp(return_point_, 1);
    }

    /// io::append() for the library's callbacks.
    void append(Bytes& to, ByteSpan bytes) {
        try {
            return io::append(to, bytes);
        } catch (const std::bad_alloc&) {
            // A jump from inside the handler would leak the exception.
        }
        spring(Cause::out_of_memory);
    }

private:
    [[noreturn]] void raise() const {
        const std::string_view message(message_.data(), length_);
        if (cause_ == Cause::out_of_memory) throw std::bad_alloc();
        if (cause_ == Cause::truncated) fail_truncated(type_);
        if (work_ == Work::decoding) fail_damaged(type_, message);
        detail::fail(Errc::invalid_value, "the image cannot be saved as ", type_, ": ", message);
    }

    std::string_view type_;
    Work work_;
    std::jmp_buf return_point_{};
    Cause cause_ = Cause::reported;
    std::array<char, 256> message_{};
    std::size_t length_ = 0;
};

} // namespace glisk::io
