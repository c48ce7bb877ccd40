#pragma once

// Images and samplers. An image's format comes from what it is given at the dispatch.

#include <glisk/shader/memory.hpp>

namespace glisk::tracer {

/// What GLSL's functions take and give for a kind of image.
struct KindSizes {
    int texel;     ///< Components of an integer coordinate.
    int sample;    ///< Components of a coordinate to sample at.
    int size;      ///< Components of the size.
    int direction; ///< Components of an offset or a gradient.
};

constexpr KindSizes sizes_of(ImageKind kind) {
    switch (kind) {
    case ImageKind::d1:
    case ImageKind::buffer: return {1, 1, 1, 1};
    case ImageKind::d1_array: return {2, 2, 2, 1};
    case ImageKind::d3: return {3, 3, 3, 3};
    case ImageKind::d2_array:
    case ImageKind::d2_multisample_array: return {3, 3, 3, 2};
    case ImageKind::cube: return {3, 3, 2, 3};
    case ImageKind::cube_array: return {3, 4, 3, 3};
    default: return {2, 2, 2, 2};
    }
}

constexpr bool is_multisample(ImageKind kind) { return kind >= ImageKind::d2_multisample; }
constexpr bool has_levels(ImageKind kind) { return kind < ImageKind::rectangle; }

/// What a sampler is given: an image, or one with a Sampler.
struct Sampled : Argument {
    Sampled(const ImageView& image) : Argument(image) {}
    Sampled(const SampledImage& image) : Argument(image) {}
};

template <class Result, class... T> Result sample(const char* name, const Handle& sampler, const T&... arguments) {
    return Adopt{call(name, Result::glisk_shape, {sampler.glisk_ref, ref(arguments)...})};
}

} // namespace glisk::tracer

namespace glisk::shader {

/// An image whose texels are read and written as vectors of four S. A copy refers to the same image.
template <ImageKind Kind, class S> class StorageImage : public tracer::Resource {
public:
    using Given = ImageView;
    using Texel = Value<S, 4>;
    using Channel = Value<S>;
    using Position = Value<std::int32_t, tracer::sizes_of(Kind).texel>;
    static tracer::Parameter glisk_parameter() {
        return {tracer::Parameter::Role::image, tracer::type_of<Texel>(), Kind};
    }

    StorageImage(tracer::Adopt adopted) : Resource(adopted.ref) {}
    StorageImage(const ImageView& image) : Resource(glisk_parameter(), image) {}

    /// A position, or its coordinates in braces, with the line that gave it.
    struct Subscript {
        using Line = tracer::SourceLine;
        template <tracer::Numeric T>
        Subscript(const T& position, Line caller = Line::current())
            : value(tracer::ref_as<Position>(position)), where(caller) {}
        Subscript(const Int& x, const Int& y, Line caller = Line::current()) : Subscript(Position(x, y), caller) {}
        Subscript(const Int& x, const Int& y, const Int& z, Line caller = Line::current())
            : Subscript(Position(x, y, z), caller) {}

        tracer::Ref value;
        Line where;
    };

    Texel& operator[](const Subscript& position) const
        requires(!tracer::is_multisample(Kind))
    {
        return tracer::place<Texel>(tracer::texel(glisk_ref, {position.value}, position.where));
    }
    Texel& operator[](const Int& x, const Int& y, tracer::SourceLine caller = tracer::SourceLine::current()) const {
        return (*this)[Subscript(x, y, caller)];
    }
    Texel& operator[](const Int& x, const Int& y, const Int& z,
                      tracer::SourceLine caller = tracer::SourceLine::current()) const {
        return (*this)[Subscript(x, y, z, caller)];
    }
    Texel& at(const Subscript& position, const Int& sample) const
        requires(tracer::is_multisample(Kind))
    {
        return tracer::place<Texel>(tracer::texel(glisk_ref, {position.value, sample.glisk_ref}, position.where));
    }
};

/// A sampled image. A copy refers to the same image.
template <ImageKind Kind, class S, bool IsShadow = false> class Texture : public tracer::Resource {
    static constexpr tracer::KindSizes sizes = tracer::sizes_of(Kind);

public:
    using Given = tracer::Sampled;
    using Result = Value<S, IsShadow ? 1 : 4>;
    using Position = Value<std::int32_t, sizes.texel>;
    using Coordinate = Value<float, sizes.sample>;
    /// The coordinate and, for a shadow sampler, the reference depth after it.
    using Lookup = Value<float, (!IsShadow || sizes.sample == 4 ? sizes.sample
                                 : sizes.sample == 1            ? 3
                                                                : sizes.sample + 1)>;
    using Gradient = Value<float, sizes.direction>;
    /// GLSL wants a constant here, so it is a value on the host.
    using Offset = Host<Value<std::int32_t, sizes.direction>>;
    static tracer::Parameter glisk_parameter() {
        using Role = tracer::Parameter::Role;
        return {IsShadow ? Role::shadow_sampler : Role::sampler, tracer::type_of<Value<S, 4>>(), Kind};
    }

    Texture(tracer::Adopt adopted) : Resource(adopted.ref) {}
    Texture(const ImageView& image) : Resource(glisk_parameter(), image) {}
    Texture(const SampledImage& image) : Resource(glisk_parameter(), image) {}
};

#define GLISK_DETAIL_KIND(Name, kind)                                                                                  \
    using Image##Name = StorageImage<ImageKind::kind, float>;                                                          \
    using IImage##Name = StorageImage<ImageKind::kind, std::int32_t>;                                                  \
    using UImage##Name = StorageImage<ImageKind::kind, std::uint32_t>;                                                 \
    using Sampler##Name = Texture<ImageKind::kind, float>;                                                             \
    using ISampler##Name = Texture<ImageKind::kind, std::int32_t>;                                                     \
    using USampler##Name = Texture<ImageKind::kind, std::uint32_t>;
#define GLISK_DETAIL_DEPTH_KIND(Name, kind)                                                                            \
    GLISK_DETAIL_KIND(Name, kind) using Sampler##Name##Shadow = Texture<ImageKind::kind, float, true>;
GLISK_DETAIL_DEPTH_KIND(1D, d1)
GLISK_DETAIL_DEPTH_KIND(2D, d2)
GLISK_DETAIL_KIND(3D, d3)
GLISK_DETAIL_DEPTH_KIND(1DArray, d1_array)
GLISK_DETAIL_DEPTH_KIND(2DArray, d2_array)
GLISK_DETAIL_DEPTH_KIND(Cube, cube)
GLISK_DETAIL_DEPTH_KIND(CubeArray, cube_array)
GLISK_DETAIL_DEPTH_KIND(2DRect, rectangle)
GLISK_DETAIL_KIND(Buffer, buffer)
GLISK_DETAIL_KIND(2DMS, d2_multisample)
GLISK_DETAIL_KIND(2DMSArray, d2_multisample_array)
#undef GLISK_DETAIL_KIND
#undef GLISK_DETAIL_DEPTH_KIND

template <class T>
concept AnyImage = requires { typename T::Texel; } && tracer::IsTraced<T>;
template <class T>
concept AnySampler = requires { typename T::Lookup; } && tracer::IsTraced<T>;

template <AnyImage I> I::Texel imageLoad(const I& image, const typename I::Subscript& at) { return image[at]; }

template <AnyImage I> void imageStore(const I& image, const typename I::Subscript& at, const typename I::Texel& value) {
    image[at] = value;
}

template <ImageKind Kind, class S> auto imageSize(const StorageImage<Kind, S>& image) {
    return tracer::sample<Value<std::int32_t, tracer::sizes_of(Kind).size>>("imageSize", image);
}

// For r32i and r32ui images.
#define GLISK_DETAIL_IMAGE_ATOMIC(operation)                                                                           \
    template <AnyImage I, class... T>                                                                                  \
    typename I::Channel imageAtomic##operation(const I& image, const typename I::Subscript& at, const T&... values) {  \
        return atomic##operation(image[at].x, values...);                                                              \
    }
GLISK_DETAIL_IMAGE_ATOMIC(Add)
GLISK_DETAIL_IMAGE_ATOMIC(Min)
GLISK_DETAIL_IMAGE_ATOMIC(Max)
GLISK_DETAIL_IMAGE_ATOMIC(And)
GLISK_DETAIL_IMAGE_ATOMIC(Or)
GLISK_DETAIL_IMAGE_ATOMIC(Xor)
GLISK_DETAIL_IMAGE_ATOMIC(Exchange)
GLISK_DETAIL_IMAGE_ATOMIC(CompSwap)
#undef GLISK_DETAIL_IMAGE_ATOMIC

/// `level` is ignored for kinds that have none.
template <ImageKind Kind, class S, bool IsShadow>
auto textureSize(const Texture<Kind, S, IsShadow>& sampler, const Int& level = 0) {
    using Size = Value<std::int32_t, tracer::sizes_of(Kind).size>;
    if constexpr (tracer::has_levels(Kind)) return tracer::sample<Size>("textureSize", sampler, level);
    return tracer::sample<Size>("textureSize", sampler);
}

/// `level` is the sample of a multisample image, and is ignored for other kinds that have no levels.
template <ImageKind Kind, class S>
Value<S, 4> texelFetch(const Texture<Kind, S>& sampler, const typename Texture<Kind, S>::Position& at,
                       const Int& level = 0) {
    if constexpr (tracer::has_levels(Kind) || tracer::is_multisample(Kind))
        return tracer::sample<Value<S, 4>>("texelFetch", sampler, at, level);
    return tracer::sample<Value<S, 4>>("texelFetch", sampler, at);
}

template <AnySampler T> Int textureQueryLevels(const T& sampler) {
    return tracer::sample<Int>("textureQueryLevels", sampler);
}

// Each row gives a function's parameters after the sampler, and their names.
#define GLISK_DETAIL_LIST(...) __VA_ARGS__
#define GLISK_DETAIL_SAMPLING(name, parameters, ...)                                                                   \
    template <AnySampler T> typename T::Result name(const T& sampler, GLISK_DETAIL_LIST parameters) {                  \
        return tracer::sample<typename T::Result>(#name, sampler, __VA_ARGS__);                                        \
    }
#define GLISK_DETAIL_SAMPLING_PAIR(name, parameters, ...)                                                              \
    GLISK_DETAIL_SAMPLING(name, parameters, __VA_ARGS__)                                                               \
    GLISK_DETAIL_SAMPLING(name##Offset, (GLISK_DETAIL_LIST parameters, typename T::Offset offset), __VA_ARGS__, offset)
#define GLISK_DETAIL_GRADIENTS const typename T::Gradient &dx, const typename T::Gradient &dy
GLISK_DETAIL_SAMPLING_PAIR(texture, (const typename T::Lookup& at), at)
GLISK_DETAIL_SAMPLING_PAIR(textureLod, (const typename T::Lookup& at, const Float& level), at, level)
GLISK_DETAIL_SAMPLING_PAIR(textureGrad, (const typename T::Lookup& at, GLISK_DETAIL_GRADIENTS), at, dx, dy)
GLISK_DETAIL_SAMPLING_PAIR(textureProj, (const Vec4& at), at)
GLISK_DETAIL_SAMPLING_PAIR(textureProjLod, (const Vec4& at, const Float& level), at, level)
GLISK_DETAIL_SAMPLING_PAIR(textureProjGrad, (const Vec4& at, GLISK_DETAIL_GRADIENTS), at, dx, dy)
GLISK_DETAIL_SAMPLING(texelFetchOffset, (const typename T::Position& at, const Int& level, typename T::Offset offset),
                      at, level, offset)
#undef GLISK_DETAIL_LIST
#undef GLISK_DETAIL_SAMPLING
#undef GLISK_DETAIL_SAMPLING_PAIR
#undef GLISK_DETAIL_GRADIENTS

inline Float texture(const SamplerCubeArrayShadow& sampler, const Vec4& at, const Float& depth) {
    return tracer::sample<Float>("texture", sampler, at, depth);
}

template <ImageKind Kind, class S>
Value<S, 4> textureGather(const Texture<Kind, S>& sampler, const typename Texture<Kind, S>::Coordinate& at,
                          int component = 0) {
    return tracer::sample<Value<S, 4>>("textureGather", sampler, at, component);
}

template <ImageKind Kind>
Vec4 textureGather(const Texture<Kind, float, true>& sampler, const typename Texture<Kind, float>::Coordinate& at,
                   const Float& depth) {
    return tracer::sample<Vec4>("textureGather", sampler, at, depth);
}

template <ImageKind Kind, class S>
Value<S, 4> textureGatherOffset(const Texture<Kind, S>& sampler, const typename Texture<Kind, S>::Coordinate& at,
                                const IVec2& offset, int component = 0) {
    return tracer::sample<Value<S, 4>>("textureGatherOffset", sampler, at, offset, component);
}

} // namespace glisk::shader
