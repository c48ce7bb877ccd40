#pragma once

#include <string_view>

namespace glisk::detail {

template <class T> constexpr const char* signature_with() {
#ifdef _MSC_VER
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

/// The compiler's name for T, cut from a signature at the place where a known type stands in it.
template <class T> constexpr std::string_view type_name() {
    constexpr std::string_view known = "double";
    constexpr std::string_view sample = signature_with<double>();
    constexpr std::string_view signature = signature_with<T>();
    return signature.substr(sample.find(known), signature.size() - (sample.size() - known.size()));
}

} // namespace glisk::detail
