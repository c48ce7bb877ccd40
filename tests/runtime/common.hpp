#pragma once

#include "support/support.hpp"

#include <glisk/glisk.hpp>

#include <numeric>

using glisk::Buffer;
using glisk::Format;
using glisk::Image;
using glisk::ImageKind;
using glisk::Program;
using test::gpu;

using Floats = std::vector<float>;
using Words = std::vector<std::uint32_t>;

template <class T> std::vector<T> ramp(std::size_t count, T first = T(0)) {
    std::vector<T> values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

template <class T> std::string text_of(const T& value) {
    std::ostringstream out;
    out << value;
    return out.str();
}

/// A one-thread program that stores each of `expressions` in `float result[]`.
inline Program evaluator(const std::string& declarations, const std::vector<std::string>& expressions) {
    std::string body;
    for (std::size_t i = 0; i < expressions.size(); ++i)
        body += "result[" + std::to_string(i) + "] = float(" + expressions[i] + ");\n";
    return {gpu(), "layout(local_size_x = 1) in;\n" + declarations +
                       "\nbuffer Result { float result[]; };\nvoid main() {\n" + body + "}"};
}

/// What the shader computes for `expressions`.
inline Floats evaluate(const std::string& declarations, const std::vector<std::string>& expressions,
                       std::vector<glisk::NamedArgument> arguments) {
    const Buffer<float> result(gpu(), expressions.size());
    arguments.emplace_back("result", result);
    evaluator(declarations, expressions).dispatch(1, arguments);
    return result.read();
}
