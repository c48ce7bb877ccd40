// Folds the windows of RUN neighbouring pixels along one axis in registers, so that each input is read once for all of
// them. Include it after pixels.glsl.
#include <filter/fold.glsl>

#if SYMMETRIC
uniform float weights[WINDOW_WIDTH / 2 + 1]; // Up to the centre, for both axes. Fewer uniforms are faster.
float weightOf(int axis, int tap) { return weights[min(tap, WINDOW_WIDTH - 1 - tap)]; }
#else
uniform float weights[WINDOW_WIDTH + WINDOW_HEIGHT]; // The horizontal ones, then the vertical ones.
float weightOf(int axis, int tap) { return weights[axis * WINDOW_WIDTH + tap]; }
#endif

const int horizontal = 0;
const int vertical = 1;

Pixel run[RUN];
Pixel runTail;

// Folds tap `tap` of an axis into `sum`, which the first tap replaces.
Pixel foldTap(Pixel sum, int axis, int tap, Pixel value) {
#if FOLD_IS_WEIGHTED
    value *= weightOf(axis, tap);
#endif
    return tap == 0 ? value : fold(sum, value);
}

// Adds input `i` to each result that it reaches. Inputs come in order, from the start of the first window.
void addToRun(int axis, int i, Pixel value) {
    int taps = axis == horizontal ? WINDOW_WIDTH : WINDOW_HEIGHT;
    if (FOLD_IS_WEIGHTED || taps < RUN) {
        for (int k = 0; k < RUN; ++k) {
            if (i >= k && i - k < taps) run[k] = foldTap(run[k], axis, clamp(i - k, 0, taps - 1), value);
        }
    } else if (i < RUN) {
        // With no weights, each window is a suffix of the first RUN inputs and a prefix of the others.
        run[min(i, RUN - 1)] = value;
        for (int k = RUN - 2; k >= 0; --k) {
            if (i == RUN - 1) run[k] = fold(run[k], run[k + 1]);
        }
    } else {
        runTail = i == RUN ? value : fold(runTail, value);
        int k = clamp(i - taps + 1, 0, RUN - 1);
        if (i >= taps - 1) run[k] = fold(run[k], runTail);
    }
}
