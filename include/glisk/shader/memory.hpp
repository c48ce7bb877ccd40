#pragma once

// Buffers, shared memory, atomics and barriers.

#include <glisk/argument.hpp>
#include <glisk/shader/aggregates.hpp>

namespace glisk::tracer {

/// Stands for a buffer or an image. In a struct for glisk::run() it holds one, and a copy made while that is traced
/// becomes a parameter of the kernel.
class Resource : public Handle {
public:
    explicit Resource(Ref ref) : Handle{ref} {}
    Resource(const Parameter& parameter, const Argument& argument);
    Resource(const Resource& other);
    Resource& operator=(const Resource&) = default;

private:
    struct Held;
    std::shared_ptr<const Held> held_;
};

} // namespace glisk::tracer

namespace glisk::shader {

/// A buffer of T, in its C++ layout. `Array<const T>` is read-only. A copy refers to the same buffer.
template <class T> class Array : public tracer::Resource {
    using Stored = Host<T>;
    using Element = std::conditional_t<std::is_const_v<T>, const Traced<T>, Traced<T>>;
    static_assert(sizeof(Stored) % 4 == 0, "GLSL reads buffers in words: pad the element to a multiple of 4 bytes");

public:
    /// What it is given at a dispatch.
    using Given = View<std::conditional_t<std::is_const_v<T>, const Stored, Stored>>;
    static tracer::Parameter glisk_parameter() { return {tracer::Parameter::Role::array, &type_info<Stored>()}; }

    Array(tracer::Adopt adopted) : Resource(adopted.ref) {}
    template <class U>
        requires std::is_same_v<const U, T>
    Array(const Array<U>& writable) : Resource(writable) {}
    /// For a struct that glisk::run() takes.
    template <class U>
        requires std::is_convertible_v<View<U>, Given>
    Array(const View<U>& view) : Resource(glisk_parameter(), view) {}

    Element& operator[](const tracer::Index& index) const { return tracer::element_at<Element>(glisk_ref, index); }

    /// The number of elements in the buffer or slice.
    [[nodiscard]] Int length() const { return tracer::Adopt{tracer::length(glisk_ref)}; }
};

/// A value in a struct that glisk::run() takes. Assign it on the host; in the kernel it is a read-only `Traced<T>`.
template <class T> class Uniform : public Traced<T> {
public:
    Uniform(const Host<T>& value = {}) : Traced<T>(tracer::Adopt{}), glisk_value_(value) {}
    Uniform(const Uniform& other)
        : Traced<T>(tracer::Adopt{other.glisk_ref.trace != 0
                                      ? other.glisk_ref
                                      : tracer::capture({.type = &type_info<Host<T>>()}, other.glisk_value_)}),
          glisk_value_(other.glisk_value_) {}

    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies plain bytes
    Uniform& operator=(const Uniform& other) {
        glisk_value_ = other.glisk_value_;
        return *this;
    }

private:
    Host<T> glisk_value_;
};

/// An array that a workgroup shares. A copy refers to the same memory.
template <class T> class SharedArray : public tracer::Handle {
public:
    SharedArray(tracer::Adopt adopted) : Handle{adopted.ref} {}

    Traced<T>& operator[](const tracer::Index& index) const { return tracer::element_at<Traced<T>>(glisk_ref, index); }
    [[nodiscard]] Int length() const { return tracer::Adopt{tracer::length(glisk_ref)}; }
};

/// `count` elements with undefined contents. T may be an array itself, such as `float[16]`.
template <class T> SharedArray<T> allocateShared(std::size_t count, std::string_view name = "") {
    return tracer::Adopt{tracer::shared(tracer::array_type(*tracer::type_of<T>(), count), name)};
}

#define GLISK_DETAIL_BARRIER(name)                                                                                     \
    inline void name() { tracer::call(#name, Shape{}, {}, tracer::Effect::writes); }
GLISK_DETAIL_BARRIER(barrier)
GLISK_DETAIL_BARRIER(memoryBarrier)
GLISK_DETAIL_BARRIER(memoryBarrierAtomicCounter)
GLISK_DETAIL_BARRIER(memoryBarrierBuffer)
GLISK_DETAIL_BARRIER(memoryBarrierImage)
GLISK_DETAIL_BARRIER(memoryBarrierShared)
GLISK_DETAIL_BARRIER(groupMemoryBarrier)
#undef GLISK_DETAIL_BARRIER

// Atomics on an Int or a UInt in a buffer, in shared memory or in an image (`image[p].x`). Each gives the old value.
// Add, Min, Max and Exchange also take a Float in a buffer.
#define GLISK_DETAIL_ATOMIC(operation, takes_floats)                                                                   \
    template <class S, class T> Value<S> atomic##operation(Value<S>& memory, const T& value) {                         \
        static_assert(sizeof(S) == 4 && ((takes_floats) || std::is_integral_v<S>),                                     \
                      "atomic" #operation " does not work on this type: use an Int or a UInt");                        \
        return tracer::Adopt{tracer::atomic(#operation, memory.glisk_ref, {tracer::ref_as<Value<S>>(value)})};         \
    }
GLISK_DETAIL_ATOMIC(Add, true)
GLISK_DETAIL_ATOMIC(Min, true)
GLISK_DETAIL_ATOMIC(Max, true)
GLISK_DETAIL_ATOMIC(Exchange, true)
GLISK_DETAIL_ATOMIC(And, false)
GLISK_DETAIL_ATOMIC(Or, false)
GLISK_DETAIL_ATOMIC(Xor, false)
#undef GLISK_DETAIL_ATOMIC

template <class S, class A, class B> Value<S> atomicCompSwap(Value<S>& memory, const A& expected, const B& value) {
    static_assert(sizeof(S) == 4 && std::is_integral_v<S>, "atomicCompSwap works on an Int or a UInt");
    return tracer::Adopt{tracer::atomic("CompSwap", memory.glisk_ref,
                                        {tracer::ref_as<Value<S>>(expected), tracer::ref_as<Value<S>>(value)})};
}

/// GLSL's `atomic_uint`.
class AtomicUInt : public tracer::Resource {
public:
    using Given = AtomicCounter;
    static tracer::Parameter glisk_parameter() { return {tracer::Parameter::Role::counter, tracer::type_of<UInt>()}; }

    AtomicUInt(tracer::Adopt adopted) : Resource(adopted.ref) {}
    AtomicUInt(const AtomicCounter& counter) : Resource(glisk_parameter(), counter) {}
};

// As in GLSL, Increment gives the value before and Decrement the value after.
#define GLISK_DETAIL_COUNTER(name)                                                                                     \
    inline UInt name(const AtomicUInt& counter) {                                                                      \
        return tracer::Adopt{tracer::call(#name, UInt::glisk_shape, {counter.glisk_ref}, tracer::Effect::writes)};     \
    }
GLISK_DETAIL_COUNTER(atomicCounter)
GLISK_DETAIL_COUNTER(atomicCounterIncrement)
GLISK_DETAIL_COUNTER(atomicCounterDecrement)
#undef GLISK_DETAIL_COUNTER

} // namespace glisk::shader
