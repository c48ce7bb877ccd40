// What the host writes for each call of an algorithm: its types, how to load and store them, and the tuning.
// The example is for the linter, and shows the form. Type names start with T to stay clear of users' structs.
#pragma once

#ifdef GLISK_GENERATED_JOB
#include <generated_job.glsl>
#else

#define THREADS 128 // Invocations in a workgroup.
#define ROWS 2      // Packs that an invocation takes from a tile.
#define PACK 1      // Consecutive elements that load as whole uvec4s.
// Unrolled by hand, since an array that a loop indexes does not stay in registers.
#define EACH_ROW(code) { const uint row = 0u; code } { const uint row = 1u; code }
#define EACH_SLOT(code) { const uint slot = 0u; code }

// A dispatch covers one piece of the input. Indices count from the piece's start, unless they add `base`.
uniform uint base;

// A TRow has an element of each buffer, and a TItem has what the maps make of them, by the names that a kernel expects.
buffer Data { uint data[]; };
struct TRow { uint leaf0; };
struct TItem { uint term, value, previous, heads, place; bool keep; };
TRow load_row(uint i) { return TRow(data[i]); }
void load_pack(uint i, out TRow pack[PACK]) { pack[0] = load_row(i); }
TItem evaluate(TRow row, uint index) { return TItem(row.leaf0, row.leaf0, 0u, 0u, index, true); }

// The same for an input that is read at any index.
struct TTableItem { uint value; };
TRow table_load_row(uint i) { return load_row(i); }
TTableItem table_evaluate(TRow row, uint index) { return TTableItem(row.leaf0); }

#define TOutput uint
void store(uint i, TOutput value) { data[i] = value; }
void store_pack(uint i, TOutput pack[PACK]) { store(i, pack[0]); }

// The operator's type, and its form as words.
#define TElement uint
#define ELEMENT_WORDS 1
uint element_words[ELEMENT_WORDS];
TElement join_element() { return element_words[0]; }
void split_element(TElement value) { element_words[0] = value; }
TElement element_identity() { return 0u; }

#endif

// Mesa 22.3's zink compiles a uniform that decides a branch into the program, and can go on running that version after
// the uniform has changed. Each such uniform is redefined to pass through this. A dispatch has one row of groups.
#ifdef FOLDS_UNIFORMS
#define UNFOLDED(value) (value | gl_WorkGroupID.y)
#else
#define UNFOLDED(value) value
#endif
#define base UNFOLDED(base)

layout(local_size_x = THREADS) in;
