// What glisk adds to a shader that prints, asserts or is checked.
#include <runtime/faults.glsl>
#ifdef PRINTS
#include <runtime/printing.glsl>
#endif
#ifdef CELL_WORDS
#include <runtime/races.glsl>
#endif
