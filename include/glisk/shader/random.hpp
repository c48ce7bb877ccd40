#pragma once

// <glisk/random.glsl> for C++ kernels.

#include <glisk/shader/import.hpp>

namespace glisk::tracer {

template <class Signature> auto from_random_module(std::string_view format) {
    return shader::intrinsic<Signature>(format, {.include = "glisk/random.glsl", .is_pure = true});
}

} // namespace glisk::tracer

namespace glisk::shader {

/// A generator. A copy repeats the same numbers, so pass it by reference.
class Random : public tracer::Handle {
public:
    static tracer::Parameter glisk_parameter() {
        static constexpr TypeInfo declared_by_the_module{"Random"};
        return {.type = &declared_by_the_module};
    }

    Random(tracer::Adopt adopted) : Handle{adopted.ref} {}
    Random(const Random& other) : Handle{tracer::copy(other.glisk_ref)} {}
    // NOLINTNEXTLINE(performance-noexcept-move-constructor, bugprone-exception-escape): tracing may throw
    Random(Random&& other) : Handle{tracer::move(other.glisk_ref)} {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it traces as `x = x`
    Random& operator=(const Random& other) & {
        tracer::assign(glisk_ref, "=", other.glisk_ref);
        return *this;
    }
};

// These are templates only so that a file which does not call them does not compile them.
template <class R = Random> R makeRandom(const UInt& seed, const UInt& stream) {
    return tracer::from_random_module<R(UInt, UInt)>("makeRandom({0}, {1})")(seed, stream);
}

template <class R = UInt> R randomBelow(Random& generator, const UInt& bound) {
    return tracer::from_random_module<R(Random&, UInt)>("randomBelow({0}, {1})")(generator, bound);
}

#define GLISK_DETAIL_DRAW(Type, name)                                                                                  \
    template <class R = Type> R name(Random& generator) {                                                              \
        return tracer::from_random_module<R(Random&)>(#name "({0})")(generator);                                       \
    }
GLISK_DETAIL_DRAW(UInt, randomUint)
GLISK_DETAIL_DRAW(Float, randomFloat)
GLISK_DETAIL_DRAW(Float, randomNormal)
GLISK_DETAIL_DRAW(Vec2, randomNormal2)
#undef GLISK_DETAIL_DRAW

template <int N> Value<std::uint32_t, N> pcgHash(const Value<std::uint32_t, N>& key) {
    return tracer::from_random_module<Value<std::uint32_t, N>(Value<std::uint32_t, N>)>("pcgHash({0})")(key);
}

template <int N> Value<float, N> unitFloat(const Value<std::uint32_t, N>& bits) {
    return tracer::from_random_module<Value<float, N>(Value<std::uint32_t, N>)>("unitFloat({0})")(bits);
}

} // namespace glisk::shader
