// The keys of one piece: a run that fits a storage block.
#pragma once

#include <algorithm/sort/count.glsl>
#include <algorithm/sort/keys.glsl>

#ifndef SOURCE_ACCESS
#define SOURCE_ACCESS restrict readonly
#endif

layout(std430) SOURCE_ACCESS buffer SourceKeys { Key source_keys[]; };
uniform uint source_keys_at;
uniform uint piece_start; // In the whole input.
uniform uint piece_size;

uint keyCount() { return countedPart(piece_start, piece_size); }
Key loadKey(uint i) { return source_keys[source_keys_at + i]; }
