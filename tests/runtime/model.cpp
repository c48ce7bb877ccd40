// Random sequences of operations, against the same operations on the CPU. On a GPU, a missing barrier shows here.

#include "common.hpp"

#include <glisk/algorithm.hpp>

#include <algorithm>
#include <deque>
#include <random>

namespace {

constexpr std::size_t model_words = 128 * 128;
constexpr std::size_t model_side = 128;
// Every driver binds a slice at a multiple of this.
constexpr std::size_t model_step = 64;

enum class Calls { all, without_algorithms };

class Model {
public:
    Model(const glisk::Context& context, unsigned seed)
        : random_(seed), image_(context, {.size = {model_side, model_side}, .format = Format::r32ui}), mix_(context, R"(
              buffer From { uint from[]; };
              buffer To { uint to[]; };
              uniform uint salt;
              void main() { int i = getGlobalId().x; to[i] = to[i] * 3u + from[getDispatchSize().x - 1 - i] + salt; })"),
          add_uniforms_(context, R"(
              uniform From { uvec4 from[16]; };
              buffer To { uint to[]; };
              void main() { int i = getGlobalId().x; to[i] += from[i / 4 % 16][i % 4]; })"),
          store_(context, R"(
              buffer From { uint from[]; };
              layout(r32ui) uniform uimage2D to;
              void main() { imageAtomicAdd(to, getGlobalId().xy, from[getGlobalIndex()]); })"),
          fetch_(context, R"(
              uniform usampler2D from;
              buffer To { uint to[]; };
              void main() { to[getGlobalIndex()] ^= texelFetch(from, getGlobalId().yx, 0).x; })"),
          make_count_(context, R"(
              buffer From { uint from; };
              buffer To { uint to; };
              void main() { to = from % 1000u; })"),
          count_(context, 1) {
        for (std::size_t i = 0; i < host_.size(); ++i) buffers_.emplace_back(context, model_words);
    }

    /// Returns how many reads differed from the model.
    int run(int steps, Calls calls = Calls::all) {
        for (int i = 0; i < steps; ++i) step(calls);
        for (const auto& [pending, expected] : pending_) wrong_ += pending.get() != expected ? 1 : 0;
        for (std::size_t i = 0; i < host_.size(); ++i) wrong_ += buffers_[i].read() != host_[i] ? 1 : 0;
        return wrong_ + (image_.read<std::uint32_t>() != pixels_ ? 1 : 0);
    }

private:
    std::size_t pick(std::size_t count) { return random_() % count; }

    void step(Calls calls) {
        const std::size_t a = pick(host_.size());
        const std::size_t b = (a + 1 + pick(host_.size() - 1)) % host_.size();
        const std::size_t count = 1 + pick(model_words / 2);
        const std::size_t first = pick(model_words / 2 / model_step) * model_step;
        const std::size_t odd_first = pick(model_words / 2);
        const auto salt = std::uint32_t(random_());
        const Words& from = host_[a];
        Words& to = host_[b];
        const auto mixed = [&](std::size_t threads) {
            for (std::size_t i = 0; i < threads; ++i) to[first + i] = to[first + i] * 3 + from[threads - 1 - i] + salt;
        };

        switch (pick(20)) {
        case 0:
            std::iota(&to[odd_first], &to[odd_first + count], salt);
            return buffers_[b].slice(odd_first, count).write(std::span(to).subspan(odd_first, count));
        case 1: std::fill_n(&to[odd_first], count, salt); return buffers_[b].slice(odd_first, count).fill(salt);
        case 2:
            std::copy_n(&from[first], count, &to[odd_first]);
            return glisk::copy(buffers_[a].slice(first, count), buffers_[b].slice(odd_first, count));
        case 3:
            std::memmove(&to[odd_first], &to[first], count * sizeof(std::uint32_t));
            return glisk::copy(buffers_[b].slice(first, count), buffers_[b].slice(odd_first, count));
        // NOLINTNEXTLINE(bugprone-branch-clone): these cases differ
        case 4: wrong_ += buffers_[a].slice(odd_first, 1).read().front() != from[odd_first] ? 1 : 0; return;
        case 5: pending_.emplace_back(buffers_[a].read_async(), from); return;
        case 6: pending_.emplace_back(image_.read_async<std::uint32_t>(), pixels_); return;
        case 7:
            for (std::size_t i = 0; i < count; ++i) to[i] += from[first + i % 64];
            return add_uniforms_.dispatch(count, buffers_[a].slice(first), buffers_[b]);
        case 8:
            for (std::size_t i = 0; i < model_words; ++i) pixels_[i] += from[i];
            return store_.dispatch(image_.size(), buffers_[a], image_);
        case 9:
            for (std::size_t i = 0; i < model_words; ++i)
                to[i] ^= pixels_[i % model_side * model_side + i / model_side];
            return fetch_.dispatch(image_.size(), image_, buffers_[b]);
        case 10:
            mixed(from[0] % 1000);
            make_count_.dispatch(1, buffers_[a], count_);
            return mix_.dispatch_indirect_threads(count_, buffers_[a], buffers_[b].slice(first), salt);
        case 11:
        case 12:
        case 13:
        case 14:
            if (calls == Calls::all) return run_algorithm(a, b, salt);
            [[fallthrough]];
        default: mixed(count); return mix_.dispatch(count, buffers_[a], buffers_[b].slice(first), salt);
        }
    }

    // From a slice of buffer `a` to one of `b`. No slice reaches a buffer's last word.
    void run_algorithm(std::size_t a, std::size_t b, std::uint32_t salt) {
        using glisk::shader::UInt;
        // Each alignment and each class of sizes has programs of its own, which a software driver is slow to compile.
        const bool is_varied = !count_.context().info().is_software;
        const std::size_t step = is_varied ? 1 : model_step;
        const std::size_t from_first = pick(model_words / 2 / step) * step;
        const std::size_t to_first = pick(model_words / 2 / step) * step;
        const std::size_t count = is_varied ? 1 + pick(model_words / 2) : model_words / 2 - pick(16) * step;
        const std::span from = std::span(host_[a]).subspan(from_first, count);
        const std::span to = std::span(host_[b]).subspan(to_first, count);
        const auto input = buffers_[a].slice(from_first, count);
        const auto output = buffers_[b].slice(to_first, count);

        switch (pick(7)) {
        case 0:
            to[0] = std::accumulate(from.begin(), from.end(), 0U);
            return glisk::reduce_into(input, output.slice(0, 1));
        case 1: wrong_ += glisk::reduce(input) != std::accumulate(from.begin(), from.end(), 0U) ? 1 : 0; return;
        case 2: std::partial_sum(from.begin(), from.end(), to.begin()); return glisk::inclusive_scan(input, output);
        case 3: std::sort(to.begin(), to.end()); return glisk::sort(output);
        case 4:
            host_[b].back() = std::uint32_t(
                std::copy_if(from.begin(), from.end(), to.begin(), [&](auto x) { return x < salt; }) - to.begin());
            return glisk::copy_if(
                input, output, buffers_[b].slice(model_words - 1), [](UInt x, UInt limit) { return x < limit; }, salt);
        case 5:
            std::fill_n(&host_[b][to_first], 256, 0);
            for (const std::uint32_t x : from) ++host_[b][to_first + (x >> 24)];
            return glisk::histogram(input, buffers_[b].slice(to_first, 256), {.upper = 0x1p32});
        default:
            for (std::size_t i = 0; i < count; ++i) to[i] = from[i] * 5 + salt;
            return glisk::copy(glisk::map([](UInt x, UInt k) { return x * 5U + k; }, input, salt), output);
        }
    }

    std::mt19937 random_;
    std::vector<Words> host_{4, Words(model_words)};
    Words pixels_ = Words(model_words);
    std::vector<Buffer<std::uint32_t>> buffers_;
    Image image_;
    Program mix_;
    Program add_uniforms_;
    Program store_;
    Program fetch_;
    Program make_count_;
    Buffer<std::uint32_t> count_;
    std::deque<std::pair<glisk::Readback<std::uint32_t>, Words>> pending_;
    int wrong_ = 0;
};

} // namespace

TEST_CASE("random sequences of operations agree with a model on the CPU", "[large]") {
    const unsigned seed = GENERATE(1U, 2U, 3U);
    CAPTURE(seed);
    REQUIRE(Model(gpu(), seed).run(gpu().info().is_software ? 300 : 5000) == 0);
}

// Shows that the test above can fail. A software driver runs one dispatch after another, so this is for a GPU.
TEST_CASE("without barriers, they do not", "[.gpu]") {
    gpu().barrier();
    const auto unsafe = glisk::Context::adopt([](const char* name) {
        void (*const ignore)(unsigned) = [](unsigned) {};
        return std::string_view(name) == "glMemoryBarrier" ? reinterpret_cast<void*>(ignore) : gpu().gl_function(name);
    });
    const glisk::Batch batch(unsafe);
    // An algorithm computes addresses from what its earlier passes wrote, so it could fault the GPU.
    REQUIRE(Model(unsafe, 1).run(5000, Calls::without_algorithms) > 0);
}
