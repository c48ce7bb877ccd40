// Each public operation on buffers, as a user would write it. `copy` is their floor.

#include "harness.hpp"
#include "operation_job.hpp"

#include <glisk/algorithm.hpp>
#include <glisk/glisk.hpp>
#include <glisk/kernel.hpp>
#include <glisk/testing.hpp>

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

namespace shader = glisk::shader;
using WordBuffer = glisk::Buffer<Word>;

constexpr Word segment_length = 1000;

void copy_word(shader::Array<Word> y, shader::Array<const Word> x) {
    const shader::Int i = shader::getGlobalId().x;
    y[i] = x[i];
}

struct CopyWords {
    shader::Array<Word> y;
    shader::Array<const Word> x;

    void operator()() const { y[shader::getGlobalId().x] = x[shader::getGlobalId().x]; }
};

struct Operands {
    explicit Operands(std::size_t size) : n(Word(size)) { glisk::iota(sorted); }

    /// What is expected of the operations: the start of `y`, or else `result`.
    [[nodiscard]] HostWords outcome(std::size_t size) const {
        return result.empty() ? y.slice(0, size).read() : result;
    }

    Word n;
    const HostWords& host = scattered(n);
    HostWords result;
    WordBuffer x{gpu(), host};
    WordBuffer y{gpu(), n};
    WordBuffer z{gpu(), n};
    WordBuffer sorted{gpu(), n};
    WordBuffer offsets{gpu(), ramp(n / segment_length + 2, segment_length)};
    WordBuffer count{gpu(), std::vector{n}};
    glisk::Program program{gpu(), R"(
        buffer Y { uint y[]; };
        buffer X { uint x[]; };
        void main() { y[getGlobalId().x] = x[getGlobalId().x]; })"};
    glisk::Kernel<void(shader::Array<Word>, shader::Array<const Word>)> kernel{gpu(), copy_word};
};

struct BufferOperation {
    const char* name;
    void (*run)(Operands&);
    HostWords (*expected)(HostWords x);
    /// The same job on one core, where a copy is no fair floor.
    void (*on_host)(const HostWords& sorted, const HostWords& x, HostWords& y) = nullptr;
    bool needs_one_block = false;
};

HostWords unchanged(HostWords x) { return x; }

/// A copy by a user's own kernel, which cannot be cut into pieces.
BufferOperation own_kernel(const char* name, void (*run)(Operands&)) noexcept {
    return {.name = name, .run = run, .expected = unchanged, .needs_one_block = true};
}

HostWords in_order(HostWords x) { return ramp(x.size()); }
HostWords zeroed(HostWords x) { return HostWords(x.size()); }
HostWords their_sum(HostWords x) { return {std::accumulate(x.begin(), x.end(), 0U)}; }

HostWords even_first(HostWords x) {
    std::stable_partition(x.begin(), x.end(), [](Word word) { return word % 2 == 0; });
    return x;
}

HostWords sums_in_segments(HostWords x) {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += i % segment_length == 0 ? 0 : x[i - 1];
    return x;
}

void gather_on_host(const HostWords& sorted, const HostWords& x, HostWords& y) {
    std::ranges::transform(x, y.begin(), [&](Word place) { return sorted[place]; });
}

void scatter_on_host(const HostWords& /*sorted*/, const HostWords& x, HostWords& y) {
    for (const Word word : x) y[word] = word;
}

void search_on_host(const HostWords& sorted, const HostWords& x, HostWords& y) {
    std::ranges::transform(x, y.begin(),
                           [&](Word word) { return Word(std::ranges::lower_bound(sorted, word) - sorted.begin()); });
}

Case host_case(const BufferOperation& operation, std::size_t size) {
    const auto y = std::make_shared<HostWords>(size);
    return on_cpu(
        [&operation, y, sorted = ramp(size)] { operation.on_host(sorted, scattered(y->size()), *y); },
        [&operation, y] { return *y == operation.expected(scattered(y->size())) ? "" : "the words are wrong"; });
}

const auto is_even = [](const shader::UInt& word) { return word % 2 == 0; };

const BufferOperation buffer_operations[] = {
    {"copy", [](Operands& o) { glisk::copy(o.x, o.y); }, unchanged},
    {"fill", [](Operands& o) { o.x.fill(0), std::swap(o.x, o.y); }, zeroed},
    {"new Buffer", [](Operands& o) { o.y = WordBuffer(gpu(), o.n); }, zeroed},
    {"new Buffer from a range", [](Operands& o) { o.y = WordBuffer(gpu(), o.host); }, unchanged},
    {"write", [](Operands& o) { o.y.write(o.host); }, unchanged},
    {"read_into", [](Operands& o) { o.result.resize(o.n), o.x.read_into(o.result); }, unchanged},
    {"read", [](Operands& o) { o.result = o.x.read(); }, unchanged},
    {"read_async", [](Operands& o) { o.result = o.x.read_async().get(); }, unchanged},
    {"compare", [](Operands& o) { o.result = {glisk::testing::compare(o.x, o.host) ? o.n : 0}; },
     [](HostWords x) { return HostWords{Word(x.size())}; }},
    own_kernel("Program", [](Operands& o) { o.program.dispatch(o.n, o.y, o.x); }),
    own_kernel("indirect threads", [](Operands& o) { o.program.dispatch_indirect_threads(o.count, o.y, o.x); }),
    own_kernel("Sequence", [](Operands& o) { glisk::Sequence(gpu()).dispatch(o.program.bind(o.y, o.x), o.n).run(); }),
    own_kernel("Kernel", [](Operands& o) { o.kernel.dispatch(o.n, o.y, o.x); }),
    own_kernel("run", [](Operands& o) { glisk::run(gpu(), o.n, CopyWords{o.y, o.x}); }),
    {"map",
     [](Operands& o) { glisk::copy(glisk::map([](const shader::UInt& v) { return v % 0x7fffffff; }, o.x), o.y); },
     unchanged},
    {"iota", [](Operands& o) { glisk::iota(o.y.as<int>()); }, in_order},
    {"reduce", [](Operands& o) { o.result = {glisk::reduce(o.x)}; }, their_sum},
    {"reduce_into", [](Operands& o) { glisk::reduce_into(o.x, o.y.slice(0, 1)); }, their_sum},
    {"argmax_into", [](Operands& o) { glisk::argmax_into(o.x, o.y.slice(0, 1)); },
     [](HostWords x) { return HostWords{Word(std::ranges::max_element(x) - x.begin())}; }},
    {"inclusive_scan", [](Operands& o) { glisk::inclusive_scan(o.x, o.y); },
     [](HostWords x) { return std::inclusive_scan(x.begin(), x.end(), x.begin()), x; }},
    {"segmented_reduce",
     [](Operands& o) { glisk::segmented_reduce(o.x, o.offsets, o.y.slice(0, o.offsets.size() - 1)); },
     [](HostWords x) {
         HostWords totals(x.size() / segment_length + 1);
         for (std::size_t i = 0; i < x.size(); ++i) totals[i / segment_length] += x[i];
         return totals;
     }},
    {"segmented_inclusive_scan", [](Operands& o) { glisk::segmented_inclusive_scan(o.x, o.offsets, o.y); },
     sums_in_segments},
    {"copy_if", [](Operands& o) { glisk::copy_if(o.x, o.y, o.count, is_even); },
     [](HostWords x) { return std::erase_if(x, [](Word word) { return word % 2 != 0; }), x; }},
    {"partition", [](Operands& o) { glisk::partition(o.x, o.y, o.count, is_even); }, even_first},
    {"unique", [](Operands& o) { glisk::unique(o.x, o.y, o.count); }, unchanged},
    {"histogram", [](Operands& o) { glisk::histogram(o.x, o.y.slice(0, 1000), {.lower = 0, .upper = 1000 * 65536}); },
     [](HostWords x) {
         HostWords bins(1000);
         for (const Word word : x) ++bins.at(word / 65536);
         return bins;
     }},
    {"gather", [](Operands& o) { glisk::gather(o.sorted, o.x, o.y); }, unchanged, gather_on_host},
    {"gather in order", [](Operands& o) { glisk::gather(o.x, o.sorted, o.y); }, unchanged},
    {"scatter", [](Operands& o) { glisk::scatter(o.x, o.x, o.y); }, in_order, scatter_on_host},
    {"lower_bound", [](Operands& o) { glisk::lower_bound(o.sorted, o.x, o.y); }, unchanged, search_on_host},
    {"sort", [](Operands& o) { glisk::sort(o.x, o.y); }, in_order},
    {"sort_by_key", [](Operands& o) { glisk::sort_by_key(o.x, o.x, o.z, o.y); }, in_order},
};

const Topic buffer_operation_topic([] {
    for (const OperationSize& size : operation_sizes)
        for (const BufferOperation& operation : buffer_operations) {
            if (operation.needs_one_block && size.count() * sizeof(Word) > gpu().info().limits.storage_block_bytes)
                continue;
            add(size.name(operation.name), [&]() -> Case {
                const auto operands = std::make_shared<Operands>(size.count());
                return {[=] { operation.run(*operands); },
                        [=] {
                            const HostWords expected = operation.expected(operands->host);
                            return operands->outcome(expected.size()) == expected ? "" : "the words are wrong";
                        }};
            });
            if (operation.on_host != nullptr)
                add(size.name(operation.name, "std"), [&] { return host_case(operation, size.count()); });
        }
});

} // namespace
} // namespace bench
