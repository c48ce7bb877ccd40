#pragma once

// The named parts of a vector: `x` to `w`, `r` to `a`, and a function for each swizzle.

#include <glisk/shader/types.hpp>

namespace glisk::tracer {

template <class S, int N> struct Components : Handle {
    explicit Components(Ref whole) : Handle{whole} {}
};

template <class S> struct Components<S, 2> : Handle {
    explicit Components(Ref whole)
        : Handle{whole}, x(Adopt{part(whole, 0)}), y(Adopt{part(whole, 1)}), r(Adopt{x.glisk_ref}),
          g(Adopt{y.glisk_ref}) {}

    shader::Value<S> x, y, r, g;
};

template <class S> struct Components<S, 3> : Components<S, 2> {
    explicit Components(Ref whole) : Components<S, 2>(whole), z(Adopt{part(whole, 2)}), b(Adopt{z.glisk_ref}) {}

    shader::Value<S> z, b;
};

template <class S> struct Components<S, 4> : Components<S, 3> {
    explicit Components(Ref whole) : Components<S, 3>(whole), w(Adopt{part(whole, 3)}), a(Adopt{w.glisk_ref}) {}

    shader::Value<S> w, a;
};

constexpr int component_lettered(char letter) {
    return letter == 'x' || letter == 'r'   ? 0
           : letter == 'y' || letter == 'g' ? 1
           : letter == 'z' || letter == 'b' ? 2
                                            : 3;
}

/// A bit for each component that is named, and bit 4 if one is named twice.
constexpr unsigned swizzle_mask(const char* letters) {
    unsigned mask = 0;
    for (; *letters != '\0'; ++letters) {
        const unsigned bit = 1U << component_lettered(*letters);
        mask |= (mask & bit) != 0 ? 16U : bit;
    }
    return mask;
}

template <class S, int N, int Size, unsigned Mask, bool IsConst> auto& swizzled(Ref vector, const char* letters) {
    static_assert((Mask & 15U) >> N == 0, "this swizzle names a component that the vector lacks");
    using Result = shader::Value<S, Size>;
    return place<std::conditional_t<IsConst || Mask >= 16, const Result, Result>>(swizzle(vector, letters));
}

#define GLISK_DETAIL_SWIZZLE_AS(letters, qualifier, is_const)                                                          \
    auto& letters() qualifier {                                                                                        \
        return swizzled<S, N, sizeof(#letters) - 1, swizzle_mask(#letters), is_const>(this->glisk_ref, #letters);      \
    }
#define GLISK_DETAIL_SWIZZLE(s) GLISK_DETAIL_SWIZZLE_AS(s, , false) GLISK_DETAIL_SWIZZLE_AS(s, const, true)
// clang-format off
#define GLISK_DETAIL_SWIZZLE_3(s) GLISK_DETAIL_SWIZZLE(s) \
    GLISK_DETAIL_SWIZZLE(s##x) GLISK_DETAIL_SWIZZLE(s##y) GLISK_DETAIL_SWIZZLE(s##z) GLISK_DETAIL_SWIZZLE(s##w)
#define GLISK_DETAIL_SWIZZLE_2(s) GLISK_DETAIL_SWIZZLE(s) \
    GLISK_DETAIL_SWIZZLE_3(s##x) GLISK_DETAIL_SWIZZLE_3(s##y) GLISK_DETAIL_SWIZZLE_3(s##z) GLISK_DETAIL_SWIZZLE_3(s##w)
#define GLISK_DETAIL_SWIZZLE_1(s) \
    GLISK_DETAIL_SWIZZLE_2(s##x) GLISK_DETAIL_SWIZZLE_2(s##y) GLISK_DETAIL_SWIZZLE_2(s##z) GLISK_DETAIL_SWIZZLE_2(s##w)

template <class S, int N> struct Swizzles : Components<S, N> {
    explicit Swizzles(Ref whole) : Components<S, N>(whole) {}

    GLISK_DETAIL_SWIZZLE_1(x) GLISK_DETAIL_SWIZZLE_1(y) GLISK_DETAIL_SWIZZLE_1(z) GLISK_DETAIL_SWIZZLE_1(w)
    GLISK_DETAIL_SWIZZLE(rg) GLISK_DETAIL_SWIZZLE(ba) GLISK_DETAIL_SWIZZLE(rgb) GLISK_DETAIL_SWIZZLE(bgr)
    GLISK_DETAIL_SWIZZLE(rrr) GLISK_DETAIL_SWIZZLE(aaa) GLISK_DETAIL_SWIZZLE(rgba) GLISK_DETAIL_SWIZZLE(bgra)
    GLISK_DETAIL_SWIZZLE(argb) GLISK_DETAIL_SWIZZLE(abgr)
};
// clang-format on

#undef GLISK_DETAIL_SWIZZLE_AS
#undef GLISK_DETAIL_SWIZZLE
#undef GLISK_DETAIL_SWIZZLE_3
#undef GLISK_DETAIL_SWIZZLE_2
#undef GLISK_DETAIL_SWIZZLE_1

template <class S, int Rows, int Columns>
using PartsOf = std::conditional_t<(Rows > 1 && Columns == 1), Swizzles<S, Rows>, Components<S, 1>>;

} // namespace glisk::tracer
