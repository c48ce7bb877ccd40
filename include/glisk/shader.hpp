#pragma once

// The language of C++ kernels. <glisk/kernel.hpp> runs them.

#include <glisk/shader/aggregates.hpp>
#include <glisk/shader/builtins.hpp>
#include <glisk/shader/control.hpp>
#include <glisk/shader/debug.hpp>
#include <glisk/shader/function.hpp>
#include <glisk/shader/ids.hpp>
#include <glisk/shader/images.hpp>
#include <glisk/shader/import.hpp>
#include <glisk/shader/memory.hpp>
#include <glisk/shader/operators.hpp>
#include <glisk/shader/random.hpp>
#include <glisk/shader/text.hpp>
#include <glisk/shader/value.hpp>
