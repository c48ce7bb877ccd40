// ComputeSharp's first sample: a shader that holds its buffer doubles 1 to 100 in place.

#include <glisk/kernel.hpp>

#include <numeric>

struct MultiplyByTwo {
    glisk::shader::Array<int> buffer;
    void operator()() const { buffer[glisk::shader::getGlobalId().x] *= 2; }
};

int main() {
    std::vector<int> numbers(100);
    std::iota(numbers.begin(), numbers.end(), 1);
    const glisk::Context gpu;
    const glisk::Buffer buffer(gpu, numbers);
    glisk::run(gpu, buffer.size(), MultiplyByTwo{buffer});
    buffer.read_into(numbers);
    return numbers.front() == 2 && numbers.back() == 200 ? 0 : 1;
}
