#pragma once

#include "runtime/interface.hpp"

#include <glisk/device.hpp>

namespace glisk::detail {

// Portable mode's checks. The driver takes more than `limits`, so it would not refuse these itself.

void require_portable(const source::Shader& shader, const std::string& name, const Limits& limits);
void require_portable(const Interface& interface, const Limits& limits);

} // namespace glisk::detail
