#pragma once

// printf and assert for traced code. They are macros, since C's own have the plain names.

#include <glisk/shader/control.hpp>

namespace glisk::tracer {

template <class... T> void print(SourceLine where, std::string_view format, const T&... values) {
    add_print(where, format, {ref(values)...});
}

template <class C, class... T>
void assertion(SourceLine where, std::string_view text, const C& holds, std::string_view format = "",
               const T&... values) {
    add_assertion(where, text, condition(holds), format, {ref(values)...});
}

} // namespace glisk::tracer

/// `GLISK_PRINTF("%d: %.2v3f", i, color)`. docs/debugging.md has the formats.
#define GLISK_PRINTF(...) ::glisk::tracer::print(::std::source_location::current(), __VA_ARGS__)

/// `GLISK_ASSERT(i < n)` or `GLISK_ASSERT(i < n, "i is %d", i)`. The dispatch throws if it fails.
#define GLISK_ASSERT(holds, ...)                                                                                       \
    ::glisk::tracer::assertion(::std::source_location::current(), #holds, holds __VA_OPT__(, ) __VA_ARGS__)
