#pragma once

#include <glisk/atomic_counter.hpp>
#include <glisk/buffer.hpp>
#include <glisk/context.hpp>
#include <glisk/error.hpp>
#include <glisk/header_buffer.hpp>
#include <glisk/image.hpp>
#include <glisk/layout.hpp>
#include <glisk/program.hpp>

#include <glm/glm.hpp>
