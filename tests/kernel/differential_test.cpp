// Random programs must leave the same memory on the GPU as on the CPU.

#include "kernel/evaluate.hpp"

#include <deque>
#include <random>

namespace differential_test {

using namespace glisk::shader;

constexpr unsigned cells = 6; // For each thread.
constexpr unsigned threads = 70;

// A tree of random numbers. A machine reads each as whatever it needs at that place.
struct Choice {
    std::uint64_t state;

    [[nodiscard]] unsigned below(unsigned bound) const { return unsigned(state >> 20) % bound; }
    Choice operator[](unsigned child) const {
        // SplitMix64
        std::uint64_t z = state + 0x9e3779b97f4a7c15U * (child + 1);
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
        z = (z ^ z >> 27) * 0x94d049bb133111ebU;
        return {z ^ z >> 31};
    }
};

enum class Jump { none, breaks, continues, returns };

struct OnCpu {
    using Word = unsigned;
    using Signed = int;
    using Real = float;
    using Pair = glm::uvec2;

    unsigned* memory;
    Jump jump = Jump::none;

    [[nodiscard]] Word& cell(Word index) const { return memory[index]; }
    static Word pick(bool condition, Word a, Word b) { return condition ? a : b; }
    static Word add_atomically(Word& target, Word value) { return std::exchange(target, target + value); }
    static void flip(Pair& pair) { pair = {pair.y, pair.x}; }
    void leave(Jump how) { jump = how; }
    void branch(bool condition, auto then, auto otherwise) { condition ? then() : otherwise(); }
    void loop(auto test, auto body) {
        for (Word i = 0; test(i); ++i) {
            body(i);
            if (jump == Jump::returns || std::exchange(jump, Jump::none) == Jump::breaks) break;
        }
    }
    void choose(Word selector, auto option) {
        option(selector == 0 ? 0 : selector < 3 ? 1 : 2);
        if (jump == Jump::breaks) jump = Jump::none;
    }
};

struct OnGpu {
    using Word = UInt;
    using Signed = Int;
    using Real = Float;
    using Pair = UVec2;

    std::function<UInt&(const UInt&)> cell;
    static constexpr Jump jump = Jump::none;

    static Word pick(const Bool& condition, const Word& a, const Word& b) { return select(condition, a, b); }
    static Word add_atomically(Word& target, const Word& value) { return atomicAdd(target, value); }
    static void flip(Pair& pair) { pair.yx() = pair; }
    static void leave(Jump how) {
        how == Jump::breaks ? GLISK_BREAK : how == Jump::continues ? GLISK_CONTINUE : GLISK_RETURN();
    }
    static void branch(const Bool& condition, auto then, auto otherwise) {
        GLISK_IF (condition) {
            then();
        } else {
            otherwise();
        }
    }
    static void loop(auto test, auto body) {
        GLISK_FOR (UInt i = 0, test(i), ++i) body(i);
    }
    static void choose(const Word& selector, auto option) {
        GLISK_SWITCH (selector) {
            GLISK_CASE (0) option(0);
            GLISK_CASE (1, 2) option(1);
            GLISK_DEFAULT option(2);
        }
    }
};

// The same C++ runs on plain numbers and on traced ones.
template <class Machine> class Interpreter {
    using Word = Machine::Word;
    using Signed = Machine::Signed;

public:
    explicit Interpreter(Machine machine) : machine_(std::move(machine)) {}

    void run(Choice program) {
        for (unsigned i = 0; i < 2; ++i) locals_.emplace_back(machine_.cell(i));
        for (unsigned i = 0; i < 12 && machine_.jump == Jump::none; ++i) statement(program[i], 3, false);
        for (unsigned i = 0; i < locals_.size() && machine_.jump == Jump::none; ++i)
            machine_.cell(i % cells) += locals_[i];
        if (machine_.jump == Jump::none) machine_.cell(0U) += pair_.x * 3U + pair_.y;
    }

private:
    Word& place(Choice c, int depth) {
        switch (c.below(6)) {
        case 0: return machine_.cell(value(c[0], depth - 1) % cells);
        case 1: return machine_.cell(c[0].below(cells));
        case 2: return pair_[Signed(value(c[0], depth - 1) & 1U)];
        default: return locals_[c[0].below(unsigned(locals_.size()))];
        }
    }

    auto test(Choice c, int depth) -> decltype(Word() < Word()) {
        switch (c.below(depth > 0 ? 6 : 3)) {
        case 0: return (value(c[0], depth - 1) & 4U) == 0U;
        case 1:
        case 2: {
            const Signed left(value(c[0], depth - 1));
            return left < Signed(value(c[1], depth - 1));
        }
        case 3: return test(c[0], depth - 1) && test(c[1], depth - 1);
        case 4: return test(c[0], depth - 1) || test(c[1], depth - 1);
        default: return !test(c[0], depth - 1);
        }
    }

    Word value(Choice c, int depth) {
        if (depth < 0)
            return c.below(2) == 0 ? Word(c[0].below(100)) : Word(locals_[c[0].below(unsigned(locals_.size()))]);
        const unsigned kind = c.below(19);
        if (kind < 3) return place(c[0], depth);
        if (kind == 3) return place(c[0], depth)++;
        Word a = value(c[0], depth - 1);
        if (kind == 4) return Machine::add_atomically(machine_.cell(c[1].below(cells)), a);
        Word b = value(c[1], depth - 1);
        switch (kind) {
        case 5: return a + b;
        case 6: return a - b;
        case 7: return a * b;
        case 8: return a ^ b;
        case 9: return (a & b) | (a << (b & 7U));
        case 10: return Word(Signed(a) >> (b & 15U));
        case 11: return Word(Signed(a) / (Signed(b & 7U) + 1));
        case 12: return Word(Signed(a) % ((Signed(b & 7U) + 2) * (c[2].below(2) == 0 ? -1 : 1)));
        case 13: return a / (b | 1U) + a % (b | 1U);
        case 14: return Machine::pick(test(c[2], depth - 1), a, b);
        case 15: return -(a + ~b);
        case 16: return Word(typename Machine::Real(a & 255U) * 0.75f + (b & 15U));
        case 17: return a *= a + b;
        default: return b;
        }
    }

    void block(Choice c, int depth, bool is_in_loop) {
        const std::size_t outer = locals_.size();
        for (unsigned i = 0; i <= c.below(3) && machine_.jump == Jump::none; ++i)
            statement(c[i], depth - 1, is_in_loop);
        while (locals_.size() > outer) locals_.pop_back();
    }

    void statement(Choice c, int depth, bool is_in_loop) {
        const unsigned kind = c.below(depth > 0 ? 12 : 7);
        const auto inner = [&](unsigned i) { block(c[3 + i], depth, is_in_loop); };
        if (kind < 2) {
            locals_.push_back(value(c[0], 2));
        } else if (kind < 6) {
            // The place is held while other things change.
            Word& target = place(c[0], 1);
            if (kind == 5) return std::swap(target, place(c[1], 1));
            const Word source = value(c[1], 2);
            kind == 2 ? target += source : target = source;
        } else if (kind == 6) {
            Machine::flip(pair_);
        } else if (kind < 9) {
            machine_.branch(test(c[0], 2), [&] { inner(0); }, [&] { kind == 7 ? inner(1) : void(); });
        } else if (kind == 9) {
            const auto body = [&](const Word& i) {
                locals_.push_back(i);
                block(c[1], depth, true);
                locals_.pop_back();
            };
            machine_.loop([&](const Word& i) { return i < (value(c[0], 1) & 3U) + 1U; }, body);
        } else if (kind == 10) {
            machine_.choose(value(c[0], 1) & 3U, inner);
        } else {
            const Jump how = is_in_loop ? Jump(1 + c[1].below(2)) : Jump::returns;
            machine_.branch((value(c[0], 1) & 7U) == 3U, [&] { machine_.leave(how); }, [] {});
        }
    }

    Machine machine_;
    std::deque<Word> locals_;
    Machine::Pair pair_{1U, 2U};
};

TEST_CASE("random programs agree with the CPU", "[large]") {
    const char* more = std::getenv("GLISK_TEST_PROGRAMS");
    const unsigned seed = GENERATE_COPY(range(0, more != nullptr ? std::stoi(more) : 30));
    const Choice program = Choice{seed}[0];
    std::vector<unsigned> expected(cells * threads + 3);
    std::generate(expected.begin(), expected.end(), std::mt19937(seed));
    const glisk::Buffer<unsigned> buffer(test::gpu(), expected);
    for (unsigned thread = 0; thread < threads; ++thread)
        Interpreter(OnCpu{&expected[3 + thread * cells]}).run(program);

    // Odd seeds keep the cells in tight vectors, which are read as words.
    std::string text;
    if (seed % 2 == 0) {
        const glisk::Kernel kernel(test::gpu(), [=](Array<unsigned> a) {
            Interpreter(OnGpu{[&](const UInt& i) -> UInt& { return a[getGlobalId().x * cells + i]; }}).run(program);
        });
        kernel.dispatch(threads, buffer.slice(3));
        text = kernel.glsl();
    } else {
        const glisk::Kernel kernel(test::gpu(), [=](Array<glm::uvec3> a) {
            Interpreter(OnGpu{[&](const UInt& i) -> UInt& {
                return a[getGlobalId().x * 2 + i / 3][i % 3];
            }}).run(program);
        });
        kernel.dispatch(threads, buffer.slice(3).as<glm::uvec3>());
        text = kernel.glsl();
    }
    INFO("seed " << seed << '\n' << text);
    REQUIRE((buffer.read() == expected));
}

} // namespace differential_test
