#pragma once

#include <glisk/algorithm/common.hpp>
