#pragma once

#include <glisk/algorithm/common.hpp>
#include <glisk/algorithm/histogram.hpp>
#include <glisk/algorithm/index.hpp>
#include <glisk/algorithm/map.hpp>
#include <glisk/algorithm/operator.hpp>
#include <glisk/algorithm/reduce.hpp>
#include <glisk/algorithm/scan.hpp>
#include <glisk/algorithm/segmented.hpp>
#include <glisk/algorithm/select.hpp>
#include <glisk/algorithm/sort.hpp>
