#pragma once

#include "runtime/interface.hpp"

namespace glisk::detail {

/// How the C++ side has laid out the bytes that it gives to a block.
struct HostLayout {
    const TypeInfo* type = nullptr;
    const TypeInfo* header = nullptr; ///< If set, one of these comes first, and `type` from `array_offset` on.
    std::size_t array_offset = 0;

    friend bool operator==(const HostLayout&, const HostLayout&) = default;
};

/// Throws, with both numbers and the fix, unless the shader would find each value where C++ put it. Makes no GL call.
void check_layout(const Interface& interface, const Parameter& block, const HostLayout& host);

} // namespace glisk::detail
