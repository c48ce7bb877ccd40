#pragma once

#include <glisk/filter/blur.hpp>
#include <glisk/filter/colour.hpp>
#include <glisk/filter/common.hpp>
#include <glisk/filter/convolve.hpp>
#include <glisk/filter/edges.hpp>
#include <glisk/filter/geometry.hpp>
#include <glisk/filter/measure.hpp>
#include <glisk/filter/rank.hpp>
