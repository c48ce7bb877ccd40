// Runs a finite-state machine over a large text in parallel, to count the records of a CSV file whose quoted fields may
// hold commas, line breaks and backslash escapes.
//
// Each byte is a function from state to state. Composing functions is associative, so a scan gives the state
// everywhere. Usage: state_machine [FILE]

#include <glisk/algorithm.hpp>
#include <glisk/glisk.hpp>

#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>

namespace {

using namespace glisk::shader;

enum State : std::uint32_t { plain, quoted, escaped, state_count };

State next_state(State state, char byte) {
    if (state == escaped) return quoted;
    if (byte == '"') return state == plain ? quoted : plain;
    return byte == '\\' && state == quoted ? escaped : state;
}

// A function from state to state is a table in one word, with two bits for each.
std::uint32_t table_for(char byte) {
    std::uint32_t table = 0;
    for (const State state : {plain, quoted, escaped}) table |= next_state(state, byte) << 2 * state;
    return table;
}

UInt after(const UInt& table, const UInt& state) { return table >> 2U * state & 3U; }

UInt compose(const UInt& first, const UInt& second) {
    UInt both = 0U;
    for (std::uint32_t state = 0; state < state_count; ++state) both |= after(second, after(first, state)) << 2 * state;
    return both;
}

std::uint32_t count_records(const glisk::Buffer<char>& text) {
    const auto to_table = [](const UInt& byte) {
        return select(byte == '"', UInt(table_for('"')),
                      select(byte == '\\', UInt(table_for('\\')), UInt(table_for('a'))));
    };
    const auto ends_record = [](const UInt& byte, const UInt& table) {
        return UInt(byte == '\n' && after(table, 0U) == 0U);
    };
    const std::uint32_t identity = plain | quoted << 2 | escaped << 4;

    const auto bytes = text.as<std::uint8_t>();
    const auto so_far = glisk::Buffer<std::uint32_t>::scratch(text.context(), text.size());
    glisk::exclusive_scan(glisk::map(to_table, bytes), so_far, {compose, identity});
    return glisk::reduce(glisk::map(ends_record, bytes, so_far));
}

std::uint32_t count_records_in_order(const std::string& text) {
    std::uint32_t records = 0;
    State state = plain;
    for (const char byte : text) {
        records += byte == '\n' && state == plain ? 1 : 0;
        state = next_state(state, byte);
    }
    return records;
}

std::string read_text(const char* path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error(std::string("cannot open ") + path);
    return {std::istreambuf_iterator<char>(file), {}};
}

std::string made_up_text() {
    constexpr const char* fields[] = {"plain", "\"a, b\"", "\"two\nlines\"", "\"a \\\"quote\n\\\" \\\\\"", "\"\""};
    std::string text;
    for (std::uint32_t i = 0; text.size() < 16'000'000; ++i)
        text += std::to_string(i) + ',' + fields[i * 2654435761U % 5] + '\n';
    return text;
}

} // namespace

int main(int argc, char** argv) try {
    const std::string text = argc > 1 ? read_text(argv[1]) : made_up_text();
    const glisk::Context gpu;
    const glisk::Buffer<char> on_gpu(gpu, text);
    count_records(on_gpu); // Compiles the kernels.

    const auto start = std::chrono::steady_clock::now();
    const std::uint32_t records = count_records(on_gpu);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::cout << records << " records in " << text.size() << " bytes, in " << time.count() << " ms on "
              << gpu.info().name << '\n';
    if (records != count_records_in_order(text)) throw std::runtime_error("a plain loop finds another number");
    return 0;
} catch (const std::exception& error) {
    std::cerr << "state_machine: " << error.what() << '\n';
    return 1;
}
