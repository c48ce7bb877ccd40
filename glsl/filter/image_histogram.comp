// Counts a tile in shared memory, then adds that to `counts`.
//   HISTOGRAMS   how many: one of the grey or of `channel`, or one for each channel
//   FOR_LEVELS   1 to count only visible pixels, all of them, over greyRange()
// validate: COLUMNS=64 ROWS=4 DIFFERENCE=0 HISTOGRAMS=4 CAPACITY=1024 FOR_LEVELS=0 MEASURED=0
// validate: COLUMNS=8 ROWS=1 DIFFERENCE=0 HISTOGRAMS=1 CAPACITY=4096 FOR_LEVELS=1 MEASURED=1
#version 430
#include <filter/grey_range.glsl>
#include <filter/walk.glsl>
#include <glisk/colour.glsl>

layout(std430) buffer Counts { uint counts[]; };
uniform int bins;    // In each histogram.
uniform int channel; // For a single histogram without has_colour.
uniform int opacity; // Its channel, or 0.
uniform vec2 range;

shared uint tally[CAPACITY];
float lower;
float binsPerUnit;

void visit(vec4 color) {
    for (int i = 0; i < HISTOGRAMS; ++i) {
        float value = HISTOGRAMS > 1 ? color[i] : has_colour ? luma(color.rgb) : color[channel];
        float place = (value - lower) * binsPerUnit;
#if FOR_LEVELS
        place += 0.5;
        bool counted = !isnan(value) && (opacity == 0 || color[opacity] > 0.0);
#else
        bool counted = value >= lower && value <= range.y;
#endif
        if (counted) atomicAdd(tally[i * bins + int(clamp(place, 0.0, float(bins - 1)))], 1u);
    }
}

void main() {
    vec2 ends = FOR_LEVELS == 1 ? greyRange() : range;
    lower = ends.x;
    binsPerUnit = float(bins - FOR_LEVELS) / (ends.y - ends.x);
    for (int i = int(gl_LocalInvocationIndex); i < HISTOGRAMS * bins; i += COLUMNS * ROWS) tally[i] = 0u;
    barrier();
    walkTile();
    barrier();
    for (int i = int(gl_LocalInvocationIndex); i < HISTOGRAMS * bins; i += COLUMNS * ROWS)
        if (tally[i] != 0u) atomicAdd(counts[i], tally[i]);
}
