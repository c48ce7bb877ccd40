#pragma once

// Traced structs and arrays of a fixed length.

#include <glisk/shader/value.hpp>

#include <ranges>
#include <utility>

namespace glisk::tracer {

struct TwinMap {
    template <class T> using Of = shader::Traced<T>;
};

template <class T>
using Twin =
    std::remove_pointer_t<decltype(glisk_twin(static_cast<const T*>(nullptr), static_cast<TwinMap*>(nullptr)))>;

/// Indexing, for what holds elements of the traced type T.
template <class T> struct Elements : Handle {
    T& operator[](const Index& index) { return element_at<T>(glisk_ref, index); }
    const T& operator[](const Index& index) const { return element_at<T>(glisk_ref, index); }

    [[nodiscard]] shader::Int length() const { return Adopt{tracer::length(glisk_ref)}; }
};

} // namespace glisk::tracer

namespace glisk::shader {

/// The traced twin of a struct that GLISK_STRUCT describes. It has the same members, traced.
template <class T> class Struct : public tracer::Handle, public tracer::Twin<T> {
    template <std::size_t... I>
    Struct(tracer::Ref whole, std::index_sequence<I...>)
        : tracer::Handle{whole}, tracer::Twin<T>{tracer::Adopt{tracer::part(whole, int(I))}...} {}

public:
    static tracer::Parameter glisk_parameter() { return {.type = &type_info<T>()}; }

    Struct(tracer::Adopt adopted) : Struct(adopted.ref, std::make_index_sequence<detail::members_of<T>.size()>()) {}
    /// Zero in every member.
    Struct() : Struct(tracer::Adopt{tracer::zero(type_info<T>())}) {}
    Struct(const T& constant) : Struct(tracer::Adopt{tracer::copy(tracer::ref(constant))}) {}
    Struct(const Struct& other) : Struct(tracer::Adopt{tracer::copy(other.glisk_ref)}) {}
    // NOLINTNEXTLINE(performance-noexcept-move-constructor, bugprone-exception-escape): tracing may throw
    Struct(Struct&& other) : Struct(tracer::Adopt{tracer::move(other.glisk_ref)}) {}

    /// From its members, in the order of GLISK_STRUCT.
    template <class... Members>
        requires(sizeof...(Members) == detail::members_of<T>.size() && !(std::is_base_of_v<Struct, Members> || ...))
    explicit(sizeof...(Members) == 1) Struct(const Members&... members)
        : Struct(tracer::Adopt{tracer::construct(type_info<T>(), {tracer::ref(members)...})}) {}

    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it traces as `x = x`
    Struct& operator=(const Struct& other) & {
        tracer::assign(glisk_ref, "=", other.glisk_ref);
        return *this;
    }
};

/// A local array of N elements, or an array in a struct. T is a host or a traced type.
template <class T, std::size_t N> class FixedArray : public tracer::Elements<Traced<T>> {
    using Base = tracer::Elements<Traced<T>>;

public:
    static tracer::Parameter glisk_parameter() { return {.type = &type_info<Host<FixedArray>>()}; }

    FixedArray(tracer::Adopt adopted) : Base{{adopted.ref}} {}
    /// Zeros.
    FixedArray()
        requires(N != std::dynamic_extent)
        : Base{{tracer::zero(*glisk_parameter().type)}} {}
    /// Zeros, as many as a host value says.
    explicit FixedArray(std::size_t count)
        requires(N == std::dynamic_extent)
        : Base{{tracer::zero(tracer::array_type(*tracer::type_of<T>(), count))}} {}
    FixedArray(const FixedArray& other) : Base{{tracer::copy(other.glisk_ref)}} {}
    // NOLINTNEXTLINE(performance-noexcept-move-constructor, bugprone-exception-escape): tracing may throw
    FixedArray(FixedArray&& other) : Base{{tracer::move(other.glisk_ref)}} {}

    template <class... Items>
        requires(sizeof...(Items) == N && (tracer::is_implicit<Items, Traced<T>>() && ...))
    explicit(N == 1) FixedArray(const Items&... items)
        : Base{{tracer::construct(*glisk_parameter().type, {tracer::ref(items)...})}} {}

    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it traces as `x = x`
    FixedArray& operator=(const FixedArray& other) & {
        tracer::assign(this->glisk_ref, "=", other.glisk_ref);
        return *this;
    }
};

// The trace owns what a reference names, but GCC takes it for a part of a temporary argument.
#if __has_cpp_attribute(gnu::no_dangling)
#define GLISK_DETAIL_NOT_DANGLING [[gnu::no_dangling]]
#else
#define GLISK_DETAIL_NOT_DANGLING
#endif

/// Host values as a `const` array in the shader, which a traced value can index.
template <std::ranges::contiguous_range R> GLISK_DETAIL_NOT_DANGLING const auto& constantArray(const R& values) {
    using T = std::ranges::range_value_t<R>;
    return tracer::place<FixedArray<T>>(
        tracer::constant_array(type_info<T>(), std::ranges::data(values), std::ranges::size(values)));
}

} // namespace glisk::shader
