// Moving buffer contents, beside the one GL call that does the same.

#include "raw_gl.hpp"

#include <glisk/glisk.hpp>

#include <algorithm>
#include <numeric>

namespace {

using bench::gl;
using bench::gpu;
using Words = std::vector<std::uint32_t>;

constexpr std::uint32_t fill_word = 0x01020304;

// One thread adds 1 to the first word, so that the data is on the GPU and has changed before each transfer.
const char* const touch_source = R"(#version 430
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer First { uint first; };
void main() { first += 1u; })";

Words counting_words(std::size_t count) {
    Words words(count);
    std::iota(words.begin(), words.end(), 0U);
    return words;
}

struct GliskSide {
    explicit GliskSide(const Words& words) : a(gpu(), words), b(gpu(), words.size()), upload(gpu(), words.size()) {}

    void touch() const { toucher.dispatch(1, a); }
    void read(std::span<std::uint32_t> into) const { a.slice(0, into.size()).read_into(into); }
    void write(const Words& words) const { a.write(words); }
    void fill() const { b.fill(fill_word); }
    void copy() const { glisk::copy(a, b); }

    glisk::Buffer<std::uint32_t> a;
    glisk::Buffer<std::uint32_t> b;
    glisk::Upload<std::uint32_t> upload;
    glisk::Program toucher{gpu(), touch_source};
};

struct RawSide {
    explicit RawSide(const Words& words) : a(words), b(Words(words.size())) {}

    void touch() const {
        gl().UseProgram(toucher);
        gl().BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, a.name);
        gl().DispatchCompute(1, 1, 1);
        gl().MemoryBarrier(GL_ALL_BARRIER_BITS);
    }
    void read(std::span<std::uint32_t> into) const {
        gl().GetBufferSubData(a.bind(), 0, GLsizeiptr(into.size_bytes()), into.data());
    }
    void write(const Words& words) const { gl().BufferSubData(a.bind(), 0, a.bytes(), words.data()); }
    void fill() const { gl().ClearBufferData(b.bind(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, &fill_word); }
    void copy() const { gl().CopyBufferSubData(a.bind(GL_COPY_READ_BUFFER), b.bind(), 0, 0, a.bytes()); }

    bench::RawBuffer a;
    bench::RawBuffer b;
    GLuint toucher = bench::raw_program(touch_source);
};

template <class Side> struct Transfer {
    explicit Transfer(std::size_t count) : expected(counting_words(count)), host(count), side(expected) {}

    void touch() {
        side.touch();
        ++expected.front();
    }

    Words expected;
    Words host;
    Side side;
};

// `run` does the job, and `is_right` looks at its result.
template <class Side, class Run, class Check>
void add_transfer(const std::string& job, std::size_t count, Run run, Check is_right) {
    const std::string size =
        count < 1U << 18 ? std::to_string(count >> 8) + "KiB" : std::to_string(count >> 18) + "MiB";
    bench::add(job + '/' + size + (std::is_same_v<Side, RawSide> ? "/raw-gl" : "/glisk"), [=]() -> bench::Case {
        const auto state = std::make_shared<Transfer<Side>>(count);
        return {[=] { run(*state); }, [=] { return is_right(*state) ? "" : "the words are wrong"; }};
    });
}

template <class Side> void add_transfers(std::size_t count) {
    using State = Transfer<Side>;
    add_transfer<Side>(
        "read-4-bytes", count, [](State& s) { s.touch(), s.side.read(std::span(s.host).first(1)); },
        [](State& s) { return s.host.front() == s.expected.front(); });
    add_transfer<Side>(
        "read", count, [](State& s) { s.touch(), s.side.read(s.host); }, [](State& s) { return s.host == s.expected; });
    add_transfer<Side>(
        "write", count, [](State& s) { s.side.write(s.expected), s.touch(); },
        [](State& s) { return s.side.a.read() == s.expected; });
    add_transfer<Side>(
        "fill", count, [](State& s) { s.side.fill(); },
        [](State& s) { return s.side.b.read() == Words(s.host.size(), fill_word); });
    add_transfer<Side>(
        "copy", count, [](State& s) { s.side.copy(); }, [](State& s) { return s.side.b.read() == s.expected; });
}

// These time the bus alone: the program makes or uses the data in place, so only its two ends are touched here.
void add_in_place_transfers(std::size_t count) {
    using State = Transfer<GliskSide>;
    add_transfer<GliskSide>(
        "upload-in-place", count,
        [](State& s) {
            const std::span<std::uint32_t> memory = s.side.upload.span();
            memory.front() = memory.back() = ++s.expected.front();
            s.side.upload.send_to(s.side.a);
        },
        [](State& s) {
            s.side.read(s.host);
            return s.host.front() == s.expected.front() && s.host.back() == s.expected.front();
        });
    add_transfer<GliskSide>(
        "read-in-place", count,
        [](State& s) {
            s.touch();
            const auto pending = s.side.a.read_async();
            s.host.front() = pending.span().front();
            s.host.back() = pending.span().back();
        },
        [](State& s) { return s.host.front() == s.expected.front() && s.host.back() == s.expected.back(); });
}

const bench::Topic transfer_topic([] {
    for (const std::size_t count : {std::size_t{1} << 12, std::size_t{1} << 22, std::size_t{1} << 26}) {
        add_transfers<GliskSide>(count);
        add_transfers<RawSide>(count);
        add_in_place_transfers(count);
    }
});

} // namespace
