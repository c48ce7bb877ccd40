#pragma once

// What the host may give to a parameter of a kernel. Values convert as in braces: never narrowing.

#include <glisk/shader/memory.hpp>

namespace glisk::tracer {

template <class From, class To> constexpr bool keeps_value() {
    if constexpr (std::is_enum_v<From>) {
        return keeps_value<std::underlying_type_t<From>, To>();
    } else if constexpr (std::is_arithmetic_v<From> && std::is_arithmetic_v<To>) {
        return requires(From from) { To{from}; };
    } else if constexpr (std::is_same_v<From, Extent>) {
        return std::is_same_v<To, glm::ivec2> || std::is_same_v<To, glm::ivec3>;
    } else if constexpr (detail::shape_of<From>.components() > 1 && detail::shape_of<To>.components() > 1) {
        return detail::shape_of<From>.rows == detail::shape_of<To>.rows &&
               detail::shape_of<From>.columns == detail::shape_of<To>.columns &&
               keeps_value<typename From::value_type, typename To::value_type>();
    } else {
        return std::is_same_v<From, To>;
    }
}

template <class From, class To>
concept Lossless = keeps_value<From, To>();

/// A pair of types for which only a constant that fits is safe.
template <class From, class To>
concept ConstantOnly = !Lossless<From, To> && std::is_arithmetic_v<From> && std::is_arithmetic_v<To> &&
                       !std::is_same_v<To, bool> && (std::is_integral_v<From> || std::is_floating_point_v<To>);

template <class From, class To>
concept Refused = !Lossless<From, To> && !ConstantOnly<From, To>;

void this_constant_does_not_fit_the_parameter();

template <class T> class GivenValue {
public:
    GivenValue(const T& value) : value_(value) {}
    template <Lossless<T> U> GivenValue(const U& value) : value_(static_cast<T>(value)) {}

    template <ConstantOnly<T> U>
    consteval GivenValue(U cast_it_if_not_a_constant) : value_(T(cast_it_if_not_a_constant)) {
        const auto wanted = static_cast<long double>(cast_it_if_not_a_constant);
        if (std::is_integral_v<U> && static_cast<long double>(value_) != wanted)
            this_constant_does_not_fit_the_parameter();
    }

    // Compilers quote the line of a deleted function.
    template <Refused<T> U> GivenValue(const U&) = delete; // It has another type, or would narrow: cast it.

    [[nodiscard]] const T& value() const { return value_; }

private:
    T value_;
};

template <class P> struct GivenFor {
    using Type = GivenValue<shader::Host<P>>;
};
template <class P>
    requires requires { typename P::Given; }
struct GivenFor<P> {
    using Type = P::Given;
};

template <class P> using Given = GivenFor<std::remove_cvref_t<P>>::Type;

template <class T> Argument to_argument(const T& resource) { return resource; }
template <class T> Argument to_argument(const GivenValue<T>& given) { return given.value(); }

template <class... P> std::array<Argument, sizeof...(P)> to_arguments(const Given<P>&... given) {
    return {to_argument(given)...};
}

/// The same for an argument whose type was deduced, and which is therefore no constant.
template <class P, class T> Argument checked_argument(const T& argument) {
    if constexpr (requires { typename std::remove_cvref_t<P>::Given; }) {
        static_assert(std::is_convertible_v<const T&, const Given<P>&>,
                      "this argument is not the buffer or image that its parameter takes");
        const Given<P>& given = argument;
        return given;
    } else {
        static_assert(Lossless<T, shader::Host<P>>, "this argument has another type than its parameter, or would "
                                                    "narrow: cast it, or write a literal such as 1.f or 1u");
        return static_cast<shader::Host<P>>(argument);
    }
}

} // namespace glisk::tracer
