#include "platform/system.hpp"

#include <cstdlib>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <unistd.h>
#endif

namespace glisk::platform {

#ifdef _WIN32

void* open_library(const char* name, Load load) {
    HMODULE module = nullptr;
    if (load == Load::if_needed) LoadLibraryA(name);
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN, name, &module);
    return module;
}

void* find_symbol(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

std::size_t physical_memory_bytes() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    GlobalMemoryStatusEx(&status);
    return std::size_t(status.ullTotalPhys);
}

#else

void* open_library(const char* name, Load load) {
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE | (load == Load::never ? RTLD_NOLOAD : 0));
}

void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

std::size_t physical_memory_bytes() {
    return std::size_t(sysconf(_SC_PHYS_PAGES)) * std::size_t(sysconf(_SC_PAGESIZE));
}

#endif

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace glisk::platform
