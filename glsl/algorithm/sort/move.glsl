// Both ends of a kernel that moves the elements of one piece.
#pragma once

#include <algorithm/sort/source.glsl>
#include <algorithm/sort/target.glsl>

#if HAS_VALUES
layout(std430) SOURCE_ACCESS buffer SourceValues { uint source_values[]; };
uniform uint source_values_at;
uniform bool values_are_positions; // Then there are none to read.

bool valuesArePositions() { return unfolded(uint(values_are_positions)) != 0u; }
uint loadValue(uint i) { return valuesArePositions() ? piece_start + i : source_values[source_values_at + i]; }
#endif

void moveElement(uint from, uint to, Key key) {
    storeKey(to, key);
#if HAS_VALUES
    storeValue(to, loadValue(from));
#endif
}
