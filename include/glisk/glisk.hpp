#pragma once

#include <glisk/atomic_counter.hpp>
#include <glisk/buffer.hpp>
#include <glisk/context.hpp>
#include <glisk/error.hpp>
#include <glisk/fence.hpp>
#include <glisk/header_buffer.hpp>
#include <glisk/image.hpp>
#include <glisk/layout.hpp>
#include <glisk/profiler.hpp>
#include <glisk/program.hpp>
#include <glisk/sequence.hpp>
#include <glisk/upload.hpp>

#include <glm/glm.hpp>
