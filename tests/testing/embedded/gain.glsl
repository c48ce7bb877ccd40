#pragma once
const float GAIN = 2.0;
