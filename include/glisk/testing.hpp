#pragma once

// Comparisons for tests in any framework. Each waits for the GPU.

#include <glisk/testing/compare.hpp>
#include <glisk/testing/matchers.hpp>
