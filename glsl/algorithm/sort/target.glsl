// Where keys go, and with HAS_VALUES their values of one word.
#pragma once

#include <algorithm/sort/keys.glsl>

layout(std430) writeonly buffer TargetKeys { Key target_keys[]; };
uniform uint target_keys_at;

void storeKey(uint i, Key key) { target_keys[target_keys_at + i] = key; }

#if HAS_VALUES
layout(std430) writeonly buffer TargetValues { uint target_values[]; };
uniform uint target_values_at;

void storeValue(uint i, uint value) { target_values[target_values_at + i] = value; }
#endif
