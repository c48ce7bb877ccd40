#pragma once

#include <glisk/algorithm/common.hpp>
#include <glisk/algorithm/sort.hpp>
