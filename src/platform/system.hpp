#pragma once

#include <cstddef>
#include <string>

namespace glisk::platform {

enum class Load { if_needed, never };

/// A shared library, or null. It stays loaded for good, since drivers do not survive being unloaded.
void* open_library(const char* name, Load load);
void* find_symbol(void* library, const char* name);

/// Empty if the variable is not set.
std::string environment(const char* name);

std::size_t physical_memory_bytes();

} // namespace glisk::platform
