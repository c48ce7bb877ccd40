// How the pixels of a window are combined. FOLD is a filter::Fold.

#define FOLD_IS_WEIGHTED (FOLD == 0)

#if FOLD == 2
Pixel fold(Pixel a, Pixel b) { return min(a, b); }
#elif FOLD == 3
Pixel fold(Pixel a, Pixel b) { return max(a, b); }
#else
Pixel fold(Pixel a, Pixel b) { return a + b; }
#endif
