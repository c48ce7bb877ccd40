#pragma once

#include "support/support.hpp"

#include <glisk/kernel.hpp>

namespace test {

/// What a callable returns on the GPU. Its arguments are uniforms, so that the driver cannot fold them.
template <class F, class... T> auto evaluate(const F& callable, const T&... arguments) {
    using namespace glisk::shader;
    using Result = glisk::TracedResult<F, T...>;
    const glisk::Buffer<Result> result(gpu(), 1);
    const auto body = [&](Array<Result> out, Traced<T>... values) { out[0] = callable(values...); };
    glisk::Kernel(gpu(), glisk::snapshot(body)).dispatch(1, result, arguments...);
    return result.read()[0];
}

/// The contents of a buffer after one invocation of `callable(array)`.
template <class T, class F> std::vector<T> changed(const std::vector<T>& values, const F& callable) {
    const glisk::Buffer<T> buffer(gpu(), values);
    glisk::Kernel<void(glisk::shader::Array<T>)>(gpu(), glisk::snapshot(callable)).dispatch(1, buffer);
    return buffer.read();
}

} // namespace test
