#pragma once

#include "algorithm/device.hpp"
#include "algorithm/tuning.hpp"
#include "support/support.hpp"

#include <glisk/algorithm.hpp>
#include <glisk/glisk.hpp>

#include <random>

namespace test {

using Words = std::vector<std::uint32_t>;
using WordBuffer = glisk::Buffer<std::uint32_t>;

/// Runs `body` under each strategy that this configuration is for. Together they cover all three on llvmpipe.
inline void for_each_strategy(const std::function<void()>& body) {
    using glisk::Strategy;
    const glisk::ContextInfo& info = gpu().info();
    const auto restore = [](const glisk::Context* context) { glisk::set_strategy(*context, Strategy::automatic); };
    const std::unique_ptr<const glisk::Context, decltype(restore)> guard(&gpu(), restore);
    const bool cooperates = info.tuning == glisk::Tuning::gpu || info.features.subgroup_size > 0;
    for (const Strategy strategy : {Strategy::serial, Strategy::multi_pass, Strategy::single_pass}) {
        if (info.is_software && cooperates == (strategy == Strategy::serial)) continue;
        INFO("strategy " << int(strategy));
        glisk::set_strategy(gpu(), strategy);
        body();
    }
}

/// Makes storage blocks small for its lifetime, so that small inputs have many pieces and windows.
struct SmallBlocks {
    SmallBlocks() { glisk::detail::limit_block_bytes(gpu(), 1 << 15); }
    SmallBlocks(const SmallBlocks&) = delete;
    SmallBlocks& operator=(const SmallBlocks&) = delete;
    ~SmallBlocks() { glisk::detail::limit_block_bytes(gpu(), 0); }
};

/// Runs `body(size)` under each strategy, at sizes around packs, tiles and pieces, and once more with small blocks.
inline void for_each_case(const std::function<void(std::size_t)>& body) {
    for_each_strategy([&] {
        for (const std::size_t size : {0, 1, 5, 255, 1024, 1025, 8191, gpu().info().is_software ? 70001 : 9000001}) {
            INFO("size " << size);
            body(size);
        }
        const SmallBlocks small;
        INFO("small blocks");
        body(30011);
    });
}

/// Below `bound`, unless that is 0.
inline Words random_words(std::size_t count, std::uint32_t bound = 0) {
    static std::mt19937 random(1);
    Words words(count);
    for (std::uint32_t& word : words) word = bound == 0 ? std::uint32_t(random()) : std::uint32_t(random() % bound);
    return words;
}

template <class T, class F> std::vector<T> random_values(std::size_t count, F from_word) {
    std::vector<T> values;
    values.reserve(count);
    for (const std::uint32_t word : random_words(count)) values.push_back(from_word(word));
    return values;
}

/// In [0, 1).
inline std::vector<float> random_floats(std::size_t count) {
    return random_values<float>(count, [](std::uint32_t word) { return float(word >> 8) * 0x1p-24f; });
}

/// A slice of a longer buffer, which can tell whether anything outside it was written.
template <class T> class Fenced {
public:
    explicit Fenced(const std::vector<T>& values, std::size_t lead = 0)
        : whole_(gpu(), lead + values.size() + 4), view(whole_.slice(lead, values.size())) {
        whole_.template as<std::uint8_t>().fill(filler);
        view.write(values);
    }

    [[nodiscard]] std::vector<T> read() const {
        const auto bytes = whole_.template as<std::uint8_t>();
        const std::size_t end = view.offset_bytes() + view.size_bytes();
        CHECK(bytes.slice(0, view.offset_bytes()).read() == std::vector(view.offset_bytes(), filler));
        CHECK(bytes.slice(end).read() == std::vector(bytes.size() - end, filler));
        return view.read();
    }

private:
    static constexpr std::uint8_t filler = 0xAB;
    glisk::Buffer<T> whole_;

public:
    glisk::View<T> view;
};

/// Fails with the index of the first difference, since printing long vectors helps nobody.
template <class T> void check_same(const std::vector<T>& found, const std::vector<T>& expected) {
    REQUIRE(found.size() == expected.size());
    const auto first_difference =
        std::size_t(std::mismatch(found.begin(), found.end(), expected.begin()).first - found.begin());
    CHECK(first_difference == found.size());
}

/// x -> scale * x + shift. Composing these is associative and does not commute.
struct Affine {
    std::uint32_t scale = 1;
    std::uint32_t shift = 0;

    friend bool operator==(const Affine&, const Affine&) = default;
};
GLISK_STRUCT(Affine, scale, shift);

inline Affine then(Affine a, Affine b) { return {a.scale * b.scale, a.shift * b.scale + b.shift}; }

inline glisk::Operator<Affine> composition() {
    using Traced = glisk::shader::Struct<Affine>;
    return {[](const Traced& a, const Traced& b) { return Traced(a.scale * b.scale, a.shift * b.scale + b.shift); },
            Affine{}};
}

inline std::vector<Affine> random_affines(std::size_t count) {
    return random_values<Affine>(count, [](std::uint32_t word) { return Affine{word | 1, word >> 7}; });
}

} // namespace test
